// The plain kernel. It reads like the rules, and every other is tested against it.

#include "base/error.hpp"
#include "game/job.hpp"
#include "play/kernel.hpp"
#include "play/players.hpp"

namespace ttt {
namespace {

std::unique_ptr<Deck> deck_of(const Game& game, std::uint64_t seed) {
  if (!game->is_plain) return deck_of_players(game, seed);
  return game->definition.rng->make_deck(seed, game->start.empty_cells());
}

class Plain final : public Lister {
 public:
  explicit Plain(const Brief& brief) : game_(brief.game) {
    const double move_ns = game_->is_plain ? 40 : 100 + 20 * game_->start.size().cells();
    cost_ = {.game_ns = game_->start.is_over() ? 1e-12 : (brief.moves() + 5) * move_ns,
             .smallest_piece = game_->definition.rng->is_sequential ? Cost::whole_job : 1};
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& pulse) const override {
    if (!game_->start.is_over()) return Lister::play(seed, range, pulse);
    Tally tally;
    tally.add_games(game_->start, game_->start, range.size());
    return tally;
  }

  void list(std::uint64_t seed, Range range, const Pulse& pulse,
            const Visit& visit) const override {
    const std::unique_ptr<Deck> deck = deck_of(game_, seed);
    Board board;
    std::vector<int> cells;
    for_each_game(*game_->definition.rng, *deck, range, pulse, [&] {
      cells.clear();
      for (board = game_->start; !board.is_over();)
        board.play(cells.emplace_back(deck->next_cell()));
      visit(cells, board.winner() != Mark::none);
    });
  }

 private:
  Game game_;
};

}  // namespace

std::unique_ptr<Kernel> plain_kernel(const Brief& brief) { return std::make_unique<Plain>(brief); }

Replay replay(const Game& game, std::uint64_t seed, std::uint64_t index) {
  if (index >= game->most_games) {
    throw bad_input("`index`: {} is too large; games on this board run from 0 to {}", index,
                    game->most_games - 1);
  }
  check_job({seed, index, game});
  Replay played;
  Plain({game, {}})
      .list(
          seed, {index, index + 1}, [](std::uint64_t) {},
          [&](std::span<const int> cells, bool is_won) {
            played = {{cells.begin(), cells.end()}, game->start.winner_after(cells.size(), is_won)};
          });
  return played;
}

}  // namespace ttt
