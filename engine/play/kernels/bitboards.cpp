// The bitboard kernel's plan and cost. bitboard_game-inl.hpp plays its games.

#include "play/kernel.hpp"

namespace ttt {
namespace {

// The cells in a byte, and the bytes.
Size laid_out(const Board& board) {
  const auto [width, height] = board.size();
  return board.has_gravity() ? Size{height, width} : Size{width, height};
}

bool is_found_by_shifts(Aim aim) {
  switch (aim) {
    case Aim::win:
    case Aim::block:
      return true;
    case Aim::best:
      break;
  }
  return false;
}

class Bitboards final : public Kernel {
 public:
  explicit Bitboards(const Brief& brief) : routines_(*brief.target.routines), plan_(brief.game) {
    const std::uint64_t games = routines_.vector_bytes / 4;
    const double move_ns = (plan_.has_aims() ? 40 : 20) + (plan_.has_gravity ? 0 : 10);
    cost_ = {.game_ns = move_ns * brief.moves() / static_cast<double>(games),
             .start_ns = 1500,
             .at_once = games,
             .smallest_piece = 512};
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& /*pulse*/) const override {
    return routines_.play_bitboards(plan_, Stream(seed), range);
  }

 private:
  const Routines& routines_;
  BitboardPlan plan_;
};

}  // namespace

bool BitboardPlan::fits(const Game& game) {
  const auto [cells_in_byte, bytes] = laid_out(game->start);
  return cells_in_byte <= 7 && bytes <= 8 &&
         std::ranges::all_of(game->player_at(0).rule->aims, is_found_by_shifts) &&
         std::ranges::all_of(game->player_at(1).rule->aims, is_found_by_shifts);
}

BitboardPlan::BitboardPlan(const Game& game)
    : in_a_row(game->start.in_a_row()),
      moves(game->start.empty_count()),
      first_move_to_win(2 * in_a_row - 2 - (game->start.size().cells() - moves)),
      cells_per_byte(laid_out(game->start).width),
      has_gravity(game->start.has_gravity()),
      players{game->player_at(0), game->player_at(1)} {
  const Board& start = game->start;
  const int width = start.size().width;
  const int height = start.size().height;
  for (int cell = 0; cell < width * height; ++cell) {
    const int row = cell / width;
    const int column = cell % width;
    const Bits bit = Bits{1} << (has_gravity ? 8 * column + height - 1 - row : 8 * row + column);
    cells |= bit;
    if (start.at(cell) != Mark::none) marked[start.at(cell) == start.mover() ? 0 : 1] |= bit;
  }
}

std::unique_ptr<Kernel> bitboard_kernel(const Brief& brief) {
  const bool can_play = brief.wants_choices() && brief.target.routines->play_bitboards != nullptr &&
                        BitboardPlan::fits(brief.game);
  return can_play ? std::make_unique<Bitboards>(brief) : nullptr;
}

}  // namespace ttt
