#include "run/runner.hpp"

#include <utility>

#include "run/cpus.hpp"

namespace ttt {

double Work::games() const {
  double sum = 0;
  for (std::size_t i = 0; i < tasks; ++i) sum += static_cast<double>(task(i).range.size());
  return sum;
}

int Setup::thread_count() const { return threads ? *threads : usable_cpus(); }

std::vector<Tally> Runner::play(const std::vector<Task>& tasks, std::function<void(double)> tick) {
  std::vector<Tally> tallies(tasks.size());
  run({tasks.size(), [&](std::size_t i) { return tasks[i]; }},
      {[&](std::size_t i, const Tally& tally, bool) { tallies[i] += tally; }, std::move(tick)});
  return tallies;
}

}  // namespace ttt
