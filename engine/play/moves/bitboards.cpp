// The bitboard kernel's plan and cost. bitboard_game-inl.hpp plays its games.

#include "play/kernel.hpp"

namespace ttt {
namespace {

class BitboardKernel final : public Kernel {
 public:
  explicit BitboardKernel(const KernelContext& context) : Kernel(context, "bitboards") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    const std::uint64_t games = context_.routines->vector_bytes / 4;
    return Cost{.game_ns = move_ns_ * context_.moves(piece.start) / static_cast<double>(games),
                .start_ns = 1500,
                .at_once = games,
                .smallest_piece = 512};
  }

  [[nodiscard]] Tally play(const Piece& piece, const OnProgress& /*on_progress*/) const override {
    return context_.routines->play_bitboards({context_.rules, piece.start}, Stream(piece.seed),
                                             piece.range);
  }

 private:
  double move_ns_ = (context_.rules.have(Aim::win) ? 40 : 20) + (context_.rules.gravity ? 0 : 10);
};

}  // namespace

BitboardPlan::BitboardPlan(const Rules& rules, const Board& start)
    : in_a_row(start.in_a_row()),
      moves(start.empty_count()),
      first_move_to_win(2 * in_a_row - 2 - (start.size().cells() - moves)),
      cells_per_byte(start.has_gravity() ? start.size().height : start.size().width),
      has_gravity(start.has_gravity()),
      players{rules.player_at(start, 0), rules.player_at(start, 1)} {
  const int width = start.size().width;
  const int height = start.size().height;
  const Mark mover = start.mover();
  for (int row = 0, cell = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column, ++cell) {
      const int bit = has_gravity ? 8 * column + height - 1 - row : 8 * row + column;
      cells |= Bits{1} << bit;
      marked[0] |= Bits{start.at(cell) == mover} << bit;
      marked[1] |= Bits{start.at(cell) == opponent(mover)} << bit;
    }
  }
}

std::unique_ptr<Kernel> bitboard_kernel(const KernelContext& context) {
  const Rules& rules = context.rules;
  const bool knows = rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                    &Rules::o_player, &Rules::gravity>() &&
                     rules.aim_only_at_lines();
  const bool fits = BitboardPlan::fits(rules) && context.routines->play_bitboards != nullptr;
  return knows && !rules.are_plain() && fits ? std::make_unique<BitboardKernel>(context) : nullptr;
}

}  // namespace ttt
