#include "run/chunker.hpp"

#include <algorithm>

namespace ttt {
namespace {

constexpr Range all_games{0, UINT64_MAX};
// A task that takes longer is worth a look of its own.
constexpr double long_task_seconds = 50e-6;
// To make a task and to report it.
constexpr double handling_ns = 40;

}  // namespace

void Chunk::fill(const Work& work) {
  games = 0;
  for (Part& part : parts) {
    part.list = {*part.rules, part.tasks.size(), part.most_empty_cells, work.counting};
    work.add_to(part.tasks, part.list);
    if (const std::span open = part.list.open(); !open.empty()) {
      open.front().range.first = std::max(open.front().range.first, part.games.first);
      open.back().range.end = std::min(open.back().range.end, part.games.end);
    }
    games += part.list.games();
  }
}

Chunk Chunker::next(const ChunkLimits& limits) {
  const double fair_games = games_left_ * limits.share;
  Chunk chunk;
  const auto has_room = [&] {
    return chunk.seconds < limits.seconds && chunk.bytes < limits.most_bytes &&
           chunk.games < limits.most_games &&
           (chunk.games < fair_games || chunk.seconds < limits.least_seconds);
  };
  const auto games_that_fit = [&](double seconds_each) {
    const auto games_by = [&](double time) { return (time - chunk.seconds) / seconds_each; };
    return std::max(0.0,
                    std::min({games_by(limits.seconds), limits.most_games - chunk.games,
                              std::max(fair_games - chunk.games, games_by(limits.least_seconds))}));
  };

  while (!is_empty() && has_room()) {
    look_ahead(limits);
    const Cost& cost = choice_.cost;
    if (!rest_) {
      const Workload& load = series_.load;
      const auto games = static_cast<double>(std::max<std::uint64_t>(load.games, 1));
      const double each = 1e-9 * (cost.task_ns + handling_ns) / games + 1e-9 * cost.game_ns;
      const double tasks = std::min(games_that_fit(each) / games,
                                    (limits.most_bytes - chunk.bytes) / bytes_each(load.start));
      add_to(chunk, std::min(1 + static_cast<std::size_t>(tasks), series_end_ - next_task_),
             load.games, all_games);
      continue;
    }
    const auto units =
        static_cast<std::uint64_t>(games_that_fit(1e-9 * cost.game_ns)) / cost.fewest_games;
    const std::uint64_t games =
        std::min(rest_->size(), std::max<std::uint64_t>(units, 1) * cost.fewest_games);
    // A long task that cannot be cut would hold back the reports of those before it.
    if (!chunk.parts.empty() && cost.seconds(games) > limits.seconds) break;
    add_to(chunk, 1, games, games > 0 ? Range{rest_->first, rest_->first + games} : all_games);
    if (rest_) break;
  }
  games_left_ -= chunk.games;
  return chunk;
}

// Settles the next task's series and kernel, and if it is long its range.
void Chunker::look_ahead(const ChunkLimits& limits) {
  if (next_task_ == series_end_) {
    series_ = work_.series({next_task_, work_.tasks.end});
    series_end_ = next_task_ + series_.load.tasks;
    const double games =
        static_cast<double>(series_.load.games) * static_cast<double>(series_.load.tasks);
    if (games > 0) kernels_ = kernel_cache_.of(*series_.rules, games);
    Workload each_call = series_.load;
    each_call.tasks =
        std::min(each_call.tasks,
                 1 + static_cast<std::size_t>(limits.most_bytes / bytes_each(each_call.start)));
    choose_kernel(each_call);
    is_long_ =
        choice_.cost.seconds(series_.load.games) - 1e-9 * choice_.cost.call_ns > long_task_seconds;
  }
  if (!is_long_ || rest_) return;
  const Series alone = work_.series({next_task_, next_task_ + 1});
  if (series_.load.start.marks == nullptr) choose_kernel(alone.load);
  rest_ = alone.load.games > 0 ? alone.first : Range();
}

void Chunker::choose_kernel(const Workload& load) {
  chosen_for_ = load.start;
  if (load.games == 0) {
    choice_ = {nullptr, {.game_ns = 1}};
  } else if (cost_of_ != nullptr) {
    choice_ = {nullptr, cost_of_(kernels_->context(), load.start)};
  } else {
    choice_ = kernels_->cheapest(load);
  }
}

// Adds the next tasks, each with up to so many games, and moves on past those games.
void Chunker::add_to(Chunk& chunk, std::size_t tasks, std::uint64_t games, Range bounds) {
  const Start start = chosen_for_;
  Chunk::Part* last = chunk.parts.empty() ? nullptr : &chunk.parts.back();
  if (last == nullptr || last->kernel.get() != choice_.kernel || *last->rules != *series_.rules) {
    last = &chunk.parts.emplace_back(
        Chunk::Part{{next_task_}, bounds, series_.rules, 0, {kernels_, choice_.kernel}});
  }
  last->tasks.end = next_task_ + tasks;
  last->games.end = bounds.end;
  last->most_empty_cells = std::max(last->most_empty_cells, start.empty_cells);

  const auto count = static_cast<double>(tasks);
  chunk.games += count * static_cast<double>(games);
  chunk.bytes += count * bytes_each(start);
  chunk.seconds += choice_.cost.seconds(games, tasks) + 1e-9 * handling_ns * count;
  if (games > 0)
    chunk.moves += count * static_cast<double>(games) * kernels_->context().moves(start);

  if (rest_) rest_->first += games;
  if (rest_ && rest_->size() > 0) return;
  rest_.reset();
  next_task_ += tasks;
}

}  // namespace ttt
