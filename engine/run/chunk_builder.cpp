#include "run/chunk_builder.hpp"

#include <algorithm>

namespace ttt {
namespace {

constexpr Range all_games{0, UINT64_MAX};
// To make a task and to report it.
constexpr double handling_ns = 40;

}  // namespace

bool ChunkBuilder::has_room() const {
  const bool has_its_share = chunk_.games >= fair_games_ && chunk_.seconds >= limits_.least_seconds;
  return !has_its_share && chunk_.seconds < limits_.seconds && chunk_.bytes < limits_.most_bytes &&
         chunk_.games < limits_.most_games;
}

std::size_t ChunkBuilder::gather(const Assignment& assignment, Range tasks,
                                 std::uint64_t games_each) {
  const Cost& cost = assignment.cost;
  const auto games = static_cast<double>(std::max<std::uint64_t>(games_each, 1));
  const double game_ns = cost.game_ns + (cost.task_ns + handling_ns) / games;
  const double by_time = games_that_fit(1e-9 * game_ns) / games;
  const double by_bytes = (limits_.most_bytes - chunk_.bytes) / assignment.bytes_each;
  const std::size_t taken = std::min<std::size_t>(
      1 + static_cast<std::size_t>(std::min(by_time, by_bytes)), tasks.size());
  add(assignment, {tasks.first, tasks.first + taken}, games_each, all_games);
  return taken;
}

std::uint64_t ChunkBuilder::cut(const Assignment& assignment, std::size_t task, Range games) {
  const Cost& cost = assignment.cost;
  const auto fitting = static_cast<std::uint64_t>(games_that_fit(1e-9 * cost.game_ns));
  const std::uint64_t units = std::max<std::uint64_t>(fitting / cost.fewest_games, 1);
  const std::uint64_t taken = std::min(units * cost.fewest_games, games.size());
  // A long task that cannot be cut would hold back the reports of those before it.
  if (!chunk_.parts.empty() && cost.seconds(taken) > limits_.seconds) return 0;
  add(assignment, {task, task + 1}, taken, {games.first, games.first + taken});
  return taken;
}

double ChunkBuilder::games_that_fit(double seconds_each) const {
  const auto games_until = [&](double time) { return (time - chunk_.seconds) / seconds_each; };
  const double its_share = std::max(fair_games_ - chunk_.games, games_until(limits_.least_seconds));
  const double games =
      std::min({its_share, games_until(limits_.seconds), limits_.most_games - chunk_.games});
  return std::max(games, 0.0);
}

void ChunkBuilder::add(const Assignment& assignment, Range tasks, std::uint64_t games_each,
                       Range bounds) {
  std::vector<Chunk::Part>& parts = chunk_.parts;
  const bool goes_on = !parts.empty() && parts.back().kernel == assignment.kernel &&
                       *parts.back().rules == *assignment.rules;
  if (!goes_on) parts.push_back({tasks, bounds, assignment.rules, 0, assignment.kernel});
  Chunk::Part& part = parts.back();
  part.tasks.end = tasks.end;
  part.games.end = bounds.end;
  part.most_empty_cells = std::max(part.most_empty_cells, assignment.most_empty_cells);

  const auto count = static_cast<double>(tasks.size());
  const double games = count * static_cast<double>(games_each);
  chunk_.games += games;
  chunk_.moves += games * assignment.moves_each_game;
  chunk_.bytes += count * assignment.bytes_each;
  chunk_.seconds += assignment.cost.seconds(games_each, tasks.size()) + 1e-9 * handling_ns * count;
}

}  // namespace ttt
