// The cost of the vector kernel for players and gravity. lane_bitboards-inl.hpp plays its games.

#include "play/kernel.hpp"

namespace ttt {
namespace {

class LaneBitboardKernel final : public Kernel {
 public:
  explicit LaneBitboardKernel(const KernelContext& context) : Kernel(context, "lane_bitboards") {
    if (strips_.length > Strips::most_places) add_scalar_bitboard_kernel(context, for_high_games_);
  }

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    // Nearly all games must keep to the places that a lane has.
    if (strips_.length > Strips::most_places && context_.mean_length >= 8 * strips_.count)
      return std::nullopt;
    const std::uint64_t lanes = context_.routines->vector_bytes / (strips_.fit_bytes() ? 1 : 2);
    const double moves = context_.moves(load.start) + 2;  // A lane waits for its stage to end.
    return Cost{.game_ns = step_ns_ * moves / static_cast<double>(lanes),
                .task_ns = 10 + 2.0 * strips_.count,
                .call_ns = 100 + step_ns_ * moves,  // While the last games end, most lanes idle.
                .fewest_games = 32 * lanes};
  }

  void play(std::span<const Task> tasks, const OnProgress& on_progress) const override {
    context_.routines->play_lane_bitboards(context_.rules, strips_, tasks, [&](const Task& task) {
      for_high_games_.front()->play({&task, 1}, on_progress);
    });
  }

 private:
  Strips strips_{context_.empty};
  // One move in all lanes.
  double step_ns_ = context_.rules.have_aims() ? 45 + 1.8 * strips_.count * context_.rules.in_a_row
                                               : 18 + 2.0 * strips_.count;
  Kernels for_high_games_;
};

}  // namespace

void add_lane_bitboard_kernel(const KernelContext& context, Kernels& kernels) {
  const Rules& rules = context.rules;
  const bool knows = rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                    &Rules::o_player, &Rules::gravity>() &&
                     rules.aim_only_at_lines() && !rules.are_plain();
  const bool fits = (rules.gravity || rules.board.width <= Strips::most_places) &&
                    rules.in_a_row <= Strips::most_places && context.routines->has_vectors();
  if (knows && fits) kernels.push_back(std::make_unique<LaneBitboardKernel>(context));
}

}  // namespace ttt
