#include "experiment/evaluation/census.hpp"

#include <exception>

#include "experiment/evaluation/start_maker.hpp"
#include "run/pipeline.hpp"

namespace ttt {

void Census::add(Start start) {
  ++starts;
  if (start.is_over()) return;
  fewest_empty_cells = std::min(fewest_empty_cells, start.empty_cells);
  most_empty_cells = std::max(most_empty_cells, start.empty_cells);
}

void Census::add(const Census& other) {
  starts += other.starts;
  fewest_empty_cells = std::min(fewest_empty_cells, other.fewest_empty_cells);
  most_empty_cells = std::max(most_empty_cells, other.most_empty_cells);
}

Census take_census(const BoardTasks& boards, Threads& threads, const Control& control) {
  struct Stretch {
    Range tasks;
    Census census{};
    std::exception_ptr fault{};  // It waits its turn, since an earlier one may still be found.
  };
  const std::size_t tasks_each = 1 + 100'000 / (boards.cells + 20);
  Range rest = boards.all();
  Census all;

  const auto cut = [&] {
    const Range tasks{rest.first, std::min(rest.first + tasks_each, rest.end)};
    rest.first = tasks.end;
    return Stretch{tasks};
  };
  const auto count = [&](Stretch& some) {
    try {
      look_at(boards, some.tasks,
              [&](Start start, std::size_t, std::size_t) { some.census.add(start); });
    } catch (const Error&) {
      some.fault = std::current_exception();
    }
  };
  const auto add = [&](const Stretch& some) {
    if (some.fault) std::rethrow_exception(some.fault);
    all.add(some.census);
    control->throw_if_cancelled();
  };
  Pipeline(threads).run(cut, [&] { return rest.size() == 0; }, count, add);
  return all;
}

}  // namespace ttt
