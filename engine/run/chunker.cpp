#include "run/chunker.hpp"

#include <algorithm>

namespace ttt {
namespace {

// A task that takes longer is worth a look of its own.
constexpr double long_task_seconds = 50e-6;

}  // namespace

Chunk Chunker::next(const ChunkLimits& limits) {
  ChunkBuilder builder(limits, games_left_);
  while (!is_empty() && builder.has_room()) {
    if (series_.tasks.size() == 0) series_ = next_series(limits);
    if (!series_.are_long) {
      series_.tasks.first += builder.gather(series_.assignment, series_.tasks, series_.games_each);
    } else if (!cut_long_task(builder)) {
      break;
    }
  }
  Chunk chunk = std::move(builder).finish();
  games_left_ -= chunk.games;
  return chunk;
}

bool Chunker::cut_long_task(ChunkBuilder& builder) {
  const std::size_t task = series_.tasks.first;
  if (!long_task_) long_task_ = next_long_task();
  auto& [games, assignment] = *long_task_;
  if (games.size() == 0) {
    builder.gather(assignment, {task, task + 1}, 0);
  } else {
    games.first += builder.cut(assignment, task, games);
    if (games.size() > 0) return false;
  }
  long_task_.reset();
  ++series_.tasks.first;
  return true;
}

Chunker::SeriesLeft Chunker::next_series(const ChunkLimits& limits) const {
  const std::size_t first = series_.tasks.end;
  const auto [rules, load, games_of_first] = work_.series({first, work_.tasks.end});
  SeriesLeft series{.tasks = {first, first + load.tasks},
                    .games_each = load.games,
                    .share_start = load.start.marks != nullptr};
  const double games = static_cast<double>(load.games) * static_cast<double>(load.tasks);
  if (games > 0) series.kernels = kernel_cache_.of(*rules, games);

  // One call of a kernel gets no more tasks than a chunk holds.
  const std::size_t bytes_each =
      TaskList::bytes_each(*rules, load.start.empty_cells, work_.counting);
  Workload each_call = load;
  each_call.tasks =
      std::min(load.tasks, 1 + static_cast<std::size_t>(limits.most_bytes) / bytes_each);
  series.assignment = assign(*rules, each_call, series.kernels);

  const Cost& cost = series.assignment.cost;
  series.are_long = cost.seconds(load.games) - 1e-9 * cost.call_ns > long_task_seconds;
  return series;
}

Chunker::TaskLeft Chunker::next_long_task() const {
  const std::size_t task = series_.tasks.first;
  const auto [rules, load, games] = work_.series({task, task + 1});
  return {load.games > 0 ? games : Range(),
          series_.share_start ? series_.assignment : assign(*rules, load, series_.kernels)};
}

Assignment Chunker::assign(const Rules& rules, const Workload& load,
                           const std::shared_ptr<const KernelSet>& kernels) const {
  const int empty_cells = load.start.empty_cells;
  const std::size_t bytes_each = TaskList::bytes_each(rules, empty_cells, work_.counting);
  Assignment assignment{.rules = &rules,
                        .most_empty_cells = empty_cells,
                        .bytes_each = static_cast<double>(bytes_each)};
  if (load.games == 0) return assignment;
  assignment.moves_each_game = kernels->context().moves(load.start);
  if (cost_of_ != nullptr) {
    assignment.cost = cost_of_(kernels->context(), load.start);
    return assignment;
  }
  const KernelChoice choice = kernels->cheapest(load);
  assignment.kernel = {kernels, choice.kernel};  // It keeps its set alive.
  assignment.cost = choice.cost;
  return assignment;
}

}  // namespace ttt
