// The kernel for players on a very small board, or late in a game. move_graph-inl.hpp walks the
// graph in vectors.

#include "play/moves/move_graph_kernel.hpp"

namespace ttt {
namespace {

class MoveGraphKernel final : public Kernel {
 public:
  MoveGraphKernel(const KernelContext& context, MoveGraph::Walker walker)
      : Kernel(context, "move_graph"), walker_(walker) {
    if (context.empty_numbers > MoveGraph::most_numbers) return;
    shared_.emplace(context.rules, context.empty);
    demand_ = graphs_.demand_for(*shared_);
  }

  void expect(double games) const override {
    if (shared_) *demand_ += games;
  }

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    if (load.start.empty_cells > MoveGraph::most_moves) return std::nullopt;
    const double numbers = Positions::numbers_for(context_.empty, load.start);
    if (numbers > MoveGraph::most_numbers && !shared_) return std::nullopt;
    const double move_ns =
        walker_.move_ns + (context_.rules.have_careless_player() ? walker_.careless_ns : 0);
    return Cost{.game_ns = move_ns * load.start.empty_cells + waiting_ns(numbers),
                .task_ns = 300 + share_of_building_ns(load, numbers),
                .fewest_games = 256};
  }

  void play(std::span<const Task> tasks, const OnProgress& on_progress) const override {
    const Rules& rules = context_.rules;
    if (shared_) return graphs_.of(*shared_)->walk(tasks, rules, walker_);
    for (const Task& task : tasks) {
      graphs_.of({rules, context_.board_of(task.start)})->walk({&task, 1}, rules, walker_);
      on_progress(task.range.size());
    }
  }

 private:
  static double building_ns(double numbers) { return 5000 + 20 * numbers; }

  // For each game. Past twelve empty cells, a graph outgrows the caches.
  [[nodiscard]] double waiting_ns(double numbers) const {
    return std::max(numbers - 1'000'000, 0.0) / 7500 / walker_.overlap;
  }

  // Building a graph is spread over the games that will walk it.
  [[nodiscard]] double share_of_building_ns(const Workload& load, double numbers) const {
    const double tasks_each = load.start.marks == nullptr ? 1 : static_cast<double>(load.tasks);
    const double own_ns = building_ns(std::min(numbers, context_.empty_numbers)) / tasks_each;
    if (!shared_) return own_ns;
    if (graphs_.has(*shared_)) return 0;
    const double share = static_cast<double>(load.games) / (*demand_ + 1);
    return std::min(own_ns, building_ns(context_.empty_numbers) * share);
  }

  MoveGraph::Walker walker_;
  MoveGraphs& graphs_ = context_.caches.move_graphs;
  std::optional<MoveGraph::Key> shared_;  // If one graph serves all starts.
  std::shared_ptr<std::atomic<double>> demand_;
};

}  // namespace

void add_move_graph_kernel(const KernelContext& context, Kernels& kernels,
                           MoveGraph::Walker walker) {
  if (!context.rules.are_plain())
    kernels.push_back(std::make_unique<MoveGraphKernel>(context, walker));
}

}  // namespace ttt
