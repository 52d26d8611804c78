// The three kernels that label each cell with the move that marks it, and then look once for the
// first line: their costs. Their games are played in the -inl.hpp files of their names.

#include <algorithm>
#include <bit>

#include "play/kernel.hpp"

namespace ttt {
namespace {

class LabelKernel : public Kernel {
 protected:
  LabelKernel(const KernelContext& context, std::string_view called) : Kernel(context, called) {
    empty_.lay_out(context.empty, stretches_, context.empty.view());
  }

  // Plans each start in turn, unless it is the one before.
  template <class Play, class Horizon>
  void play_with_plans(const Play& play, std::span<const Task> tasks,
                       const Horizon& horizon) const {
    LabelPlan plan;
    const Mark* planned = nullptr;
    const auto plan_for = [&](Start start) -> const LabelPlan& {
      if (start.empty_cells == empty_.cells) return empty_;
      if (std::exchange(planned, start.marks) == start.marks) return plan;
      plan.lay_out(context_.empty, stretches_, start);
      plan.horizon = horizon(start);
      return plan;
    };
    play(std::ref(plan_for), tasks);
  }
  [[nodiscard]] double planning_ns(const Workload& load) const {
    if (load.starts_empty(context_.rules)) return 0;
    return 22.0 * empty_.cells / static_cast<double>(load.start.marks == nullptr ? 1 : load.tasks);
  }

  [[nodiscard]] std::uint64_t lanes(int slots) const {
    return routines_.vector_bytes / (slots <= LabelPlan::most_byte_cells ? 1 : 2);
  }
  // Of one vector of games, for their first lines.
  [[nodiscard]] double search_ns() const { return 1.5 * static_cast<double>(empty_.track.size()); }
  // A guess at how many of the board's windows are still open.
  [[nodiscard]] double open_share(Start start) const {
    return static_cast<double>(start.empty_cells) / empty_.cells;
  }

  const SimdRoutines& routines_ = *context_.routines;
  const std::vector<Window> stretches_ = stretches(context_.rules.board, context_.rules.in_a_row);
  LabelPlan empty_;
};

class MixedLabelKernel final : public LabelKernel {
 public:
  explicit MixedLabelKernel(const KernelContext& context) : LabelKernel(context, "mixed_labels") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const double vector_ns =
        search_ns() + 4 * empty_.cells +
        0.6 * load.start.empty_cells * static_cast<double>(lanes(empty_.cells));
    // Each number of empty cells leaves a vector partly filled.
    const auto numbers = static_cast<double>(
        std::min<std::size_t>(load.start.empty_cells - load.fewest_empty_cells + 1, load.tasks));
    return Cost{.game_ns = 4 + vector_ns / static_cast<double>(lanes(empty_.cells)),
                .task_ns = 5 + 0.4 * empty_.cells,
                .call_ns = 100 + (1 + numbers) / 2 * vector_ns,
                .fewest_games = lanes(empty_.cells)};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    routines_.play_mixed_labels(empty_, tasks);
  }
};

class LaneLabelKernel final : public LabelKernel {
 public:
  explicit LaneLabelKernel(const KernelContext& context) : LabelKernel(context, "lane_labels") {
    empty_.horizon = best_horizon(context.empty.view()).second;
  }

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const std::uint64_t games = lanes(load.start.empty_cells);
    return Cost{.game_ns = best_horizon(load.start).first,
                .task_ns = 100 + planning_ns(load),
                .at_once = games,
                .fewest_games = 4 * games};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    play_with_plans(routines_.play_lane_labels, tasks,
                    [&](Start start) { return best_horizon(start).second; });
  }

 private:
  // A game's nanoseconds, and the horizon that makes them fewest. The sample's games that outlast
  // the start's marks stand in for its own.
  [[nodiscard]] std::pair<double, int> best_horizon(Start start) const {
    const int cells = start.empty_cells;
    const double own_search_ns =
        search_ns() * open_share(start) / static_cast<double>(lanes(cells));
    // A short deck is swept whole, in vectors, so stopping early would save next to nothing.
    if (cells <= routines_.vector_bytes) return {own_search_ns + 0.6 * cells, cells};

    constexpr double move_ns = 0.9;
    const double full_ns = own_search_ns + cells * move_ns;
    std::pair best(full_ns, cells);
    const int marks = empty_.cells - cells;
    const std::span longer(std::ranges::upper_bound(context_.lengths, marks),
                           context_.lengths.end());
    // One more is taken to be open than was seen: longer games than any in the sample do happen.
    auto open = static_cast<double>(longer.size());
    const double second_try_ns = full_ns / std::max(open, 1.0);
    for (const int length : longer) {
      const int horizon = length - marks;
      best = std::min(best, {own_search_ns + horizon * move_ns + open-- * second_try_ns, horizon});
    }
    return best;
  }
};

class BitSlicedLabelKernel final : public LabelKernel {
 public:
  explicit BitSlicedLabelKernel(const KernelContext& context)
      : LabelKernel(context, "bit_sliced_labels") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const int cells = load.start.empty_cells;
    if (cells > LabelPlan::most_bit_sliced_cells) return std::nullopt;
    const std::uint64_t games = 8 * routines_.vector_bytes;
    const double bits = std::bit_width<unsigned>(cells - 1);
    const double block_ns =
        bits * (0.15 * cells * cells + 0.2 * window_cells_ * open_share(load.start));
    return Cost{.game_ns = 0.25 * cells + block_ns / static_cast<double>(games),
                .task_ns = 500 + 0.4 * cells * static_cast<double>(games) + planning_ns(load),
                .at_once = games,
                .fewest_games = 4 * games};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    play_with_plans(routines_.play_bit_sliced_labels, tasks,
                    [](Start start) { return start.empty_cells; });
  }

 private:
  double window_cells_ =
      static_cast<double>(windows(context_.rules.board, context_.rules.in_a_row).size()) *
      context_.rules.in_a_row;
};

}  // namespace

// They wait for tuning, so that a few games on a large board do not pay for its plan.
void add_label_kernels(const KernelContext& context, Kernels& kernels) {
  const bool knows =
      context.rules.use_only<&Rules::board, &Rules::in_a_row>() && context.rules.in_a_row > 1;
  if (!knows || !context.routines->has_vectors() || context.lengths.empty()) return;
  kernels.push_back(std::make_unique<MixedLabelKernel>(context));
  kernels.push_back(std::make_unique<LaneLabelKernel>(context));
  kernels.push_back(std::make_unique<BitSlicedLabelKernel>(context));
}

}  // namespace ttt
