#include "play/task.hpp"

namespace ttt {

std::vector<Mark> empty_marks(std::size_t count) { return std::vector<Mark>(count); }

TaskList::TaskList(const Rules& rules, std::size_t capacity, int most_empty_cells,
                   Counting counting)
    : rules_(rules),
      cells_(rules.shape.cells()),
      counting_(counting),
      counters_each_(counting.counters_for(most_empty_cells)),
      marks_(capacity * cells_ + padding(rules)),
      counters_(capacity * counters_each_) {
  open_.reserve(capacity);
}

std::size_t TaskList::bytes_each(const Rules& rules, int most_empty_cells, Counting counting) {
  return sizeof(Task) + rules.shape.cells() +
         sizeof(std::uint64_t) * counting.counters_for(most_empty_cells);
}

double TaskList::games() const {
  __uint128_t games = 0;
  for_each([&](const Task& task) { games += task.range.size(); });
  return static_cast<double>(games);
}

void TaskList::add_over(const Task& task) {
  if (task.start.winner != Mark::none) task.count_lines(0, task.range.size());
  over_.reserve(open_.capacity());
  over_.push_back(task);
}

}  // namespace ttt
