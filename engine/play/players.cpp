#include "play/players.hpp"

#include <functional>

#include "game/solver.hpp"
#include "random/stream.hpp"

namespace ttt {
namespace {

class Players final : public Deck {
 public:
  Players(Game game, std::uint64_t seed) : game_(std::move(game)), stream_(seed) {
    if (game_->has(Aim::best) && !game_->start.is_over()) solver_ = Solver::of(game_->start);
  }

  void start(std::uint64_t game) override {
    board_ = game_->start;
    index_ = Choices::words_per_move * game * board_.empty_count();
    words_ = stream_.from(index_);
  }

  int next_cell() override {
    const Player& player = game_->player_at(game_->start.empty_count() - board_.empty_count());
    const std::uint32_t first = words_();
    const std::uint32_t second = words_();
    const bool takes_care =
        std::cmp_less(stream_.pick(second, index_ + 1, Player::full_care), player.care);
    const std::vector<int> moves = takes_care ? picked_out(*player.rule) : board_.legal_moves();
    const int cell = moves[stream_.pick(first, index_, static_cast<std::uint32_t>(moves.size()))];
    index_ += Choices::words_per_move;
    board_.play(cell);
    return cell;
  }

 private:
  [[nodiscard]] std::vector<int> picked_out(const Rule& rule) const {
    for (const Aim aim : rule.aims) {
      if (std::vector<int> moves = meeting(aim); !moves.empty()) return moves;
    }
    return board_.legal_moves();
  }

  [[nodiscard]] std::vector<int> meeting(Aim aim) const {
    std::vector<int> moves = board_.legal_moves();
    const auto keep_if = [&](const auto& meets) { std::erase_if(moves, std::not_fn(meets)); };
    switch (aim) {
      case Aim::win:
        keep_if([&](int cell) { return board_.makes_line(cell, board_.mover()); });
        break;
      case Aim::block:
        keep_if([&](int cell) { return board_.makes_line(cell, opponent(board_.mover())); });
        break;
      case Aim::best:
        const Positions& positions = solver_->positions();
        const Positions::Cells best = solver_->best_moves(positions.node_of(board_));
        keep_if([&](int cell) { return (best >> positions.bit_of(cell) & 1) != 0; });
    }
    return moves;
  }

  Game game_;
  Stream stream_;
  std::shared_ptr<const Solver> solver_;
  Board board_;
  std::uint64_t index_ = 0;  // Of the next move's first word.
  pcg32 words_;
};

}  // namespace

std::unique_ptr<Deck> deck_of_players(const Game& game, std::uint64_t seed) {
  return std::make_unique<Players>(game, seed);
}

}  // namespace ttt
