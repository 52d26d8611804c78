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

class Plain final : public Kernel {
 public:
  explicit Plain(const Brief& brief) : game_(brief.game) {
    const double move_ns = game_->is_plain ? 40 : 100 + 20 * game_->start.size().cells();
    cost_ = {.game_ns = game_->start.is_over() ? 1e-12 : (brief.moves() + 5) * move_ns,
             .smallest_piece = game_->definition.rng->is_sequential ? Cost::whole_job : 1};
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& pulse) const override {
    const Board& start = game_->start;
    Tally tally;
    if (start.is_over()) {
      tally.add_games(start, start, range.size());
      return tally;
    }
    const std::unique_ptr<Deck> deck = deck_of(game_, seed);
    Board board = start;
    for_each_game(*game_->definition.rng, *deck, range, pulse, [&] {
      for (board = start; !board.is_over();) board.play(deck->next_cell());
      tally.add_games(start, board);
    });
    return tally;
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
  const std::unique_ptr<Deck> deck = deck_of(game, seed);
  deck->start(index);
  std::vector<int> cells;
  Board board = game->start;
  while (!board.is_over()) board.play(cells.emplace_back(deck->next_cell()));
  return {cells, board.winner()};
}

}  // namespace ttt
