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

class BitboardKernel final : public Kernel {
 public:
  explicit BitboardKernel(const Brief& brief) : Kernel(brief, "bitboards") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    const std::uint64_t games = brief_.routines->vector_bytes / 4;
    return Cost{.game_ns = move_ns_ * brief_.moves(piece.start) / static_cast<double>(games),
                .start_ns = 1500,
                .at_once = games,
                .smallest_piece = 512};
  }

  [[nodiscard]] Tally play(const Piece& piece, const Pulse& /*pulse*/) const override {
    return brief_.routines->play_bitboards({brief_.rules, piece.start}, Stream(piece.seed),
                                           piece.range);
  }

 private:
  double move_ns_ = (brief_.rules.have(Aim::win) ? 40 : 20) + (brief_.rules.gravity ? 0 : 10);
};

}  // namespace

BitboardPlan::BitboardPlan(const Rules& rules, const Board& start)
    : in_a_row(start.in_a_row()),
      moves(start.empty_count()),
      first_move_to_win(2 * in_a_row - 2 - (start.size().cells() - moves)),
      cells_per_byte(laid_out(start).width),
      has_gravity(start.has_gravity()),
      players{rules.player_at(start, 0), rules.player_at(start, 1)} {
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
  const Rules& rules = brief.rules;
  const bool knows = rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                    &Rules::o_player, &Rules::gravity>() &&
                     std::ranges::all_of(rules.x_player.rule->aims, is_found_by_shifts) &&
                     std::ranges::all_of(rules.o_player.rule->aims, is_found_by_shifts);
  const auto [cells_in_byte, bytes] = laid_out(brief.empty);
  const bool fits = cells_in_byte <= 7 && bytes <= 8 && brief.routines->play_bitboards != nullptr;
  return knows && !rules.are_plain() && fits ? std::make_unique<BitboardKernel>(brief) : nullptr;
}

}  // namespace ttt
