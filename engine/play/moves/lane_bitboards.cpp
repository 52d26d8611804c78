// The file kernel's plan and cost. lane_bitboards-inl.hpp plays its games.

#include "play/kernel.hpp"

namespace ttt {
namespace {

class LaneBitboardKernel final : public Kernel {
 public:
  explicit LaneBitboardKernel(const KernelContext& context) : Kernel(context, "lane_bitboards") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    if (files_.length > FilePlan::most_places && !stays_low(piece.start)) return std::nullopt;
    const std::uint64_t games = context_.routines->vector_bytes / 2;
    const double step_ns = (has_aims_ ? 70 : 30) + files_.count * file_ns_;
    const double moves = context_.moves(piece.start);
    return Cost{.game_ns = step_ns * (moves + 1) / static_cast<double>(games),
                .start_ns = 500 + step_ns * moves,  // While the last games end, most lanes idle.
                .smallest_piece = 32 * games};
  }

  [[nodiscard]] Tally play(const Piece& piece, const OnProgress& on_progress) const override {
    std::vector<std::uint64_t> wins(piece.start.empty_count() + 1);
    const std::vector<std::uint64_t> left = context_.routines->play_lane_bitboards(
        {context_.rules, piece.start}, Stream(piece.seed), piece.range, wins);
    Tally tally = tally_of_wins(wins, piece.range.size() - left.size());
    for (const std::uint64_t game : left)
      tally += for_high_games_->play({piece.start, piece.seed, {game, game + 1}}, on_progress);
    return tally;
  }

 private:
  // Whether its marks, and nearly all games from there, keep to the places that a lane has.
  [[nodiscard]] bool stays_low(const Board& start) const {
    const auto upper_cells = (files_.length - FilePlan::most_places / 2) * files_.count;
    return context_.mean_length < 8 * files_.count &&
           std::ranges::count(std::span(start.marks()).first(upper_cells), Mark::none) ==
               upper_cells;
  }

  Strips files_{context_.empty};
  bool has_aims_ = context_.rules.have_aims();
  double file_ns_ = has_aims_ ? 3.5 * context_.rules.in_a_row : 3;
  std::unique_ptr<Kernel> for_high_games_ = scalar_bitboard_kernel(context_);
};

}  // namespace

FilePlan::FilePlan(const Rules& rules, const Board& start)
    : files(start),
      in_a_row(start.in_a_row()),
      moves(start.empty_count()),
      players{rules.player_at(start, 0), rules.player_at(start, 1)} {
  for (const int side : {0, 1}) {
    const Mark mark = start.mover_at(side + 1);
    for (std::size_t file = 0; std::cmp_less(file, files.count); ++file) {
      unsigned bits = 0;
      for (std::size_t place = std::min(files.length, most_places); place-- > 0;)
        bits = 2 * bits + (start.at(files.cell_at({file, place})) == mark ? 1 : 0);
      marked[side][file] = static_cast<Bits>(bits);
    }
  }
}

std::unique_ptr<Kernel> lane_bitboard_kernel(const KernelContext& context) {
  const Rules& rules = context.rules;
  const bool knows = rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                    &Rules::o_player, &Rules::gravity>() &&
                     rules.aim_only_at_lines();
  const bool fits = (rules.gravity || rules.board.width <= FilePlan::most_places) &&
                    rules.in_a_row > 1 && rules.in_a_row <= FilePlan::most_places &&
                    context.routines->play_lane_bitboards != nullptr;
  return knows && !rules.are_plain() && fits ? std::make_unique<LaneBitboardKernel>(context)
                                             : nullptr;
}

}  // namespace ttt
