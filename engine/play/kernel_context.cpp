#include "play/kernel_context.hpp"

#include <utility>

namespace ttt {

KernelContext::KernelContext(Rules its_rules, PositionCaches& its_caches)
    : rules(std::move(its_rules)),
      caches(its_caches),
      empty(rules.set_up()),
      empty_numbers(Positions::numbers_for(empty)),
      makers(rules.shape.cells() + 1, Mark::x),
      mean_length(rules.shape.cells()) {
  for (int marks = 0; marks < rules.shape.cells(); ++marks)
    makers[marks + 1] = rules.turns.mover(marks);
  if (!rules.shape.is_flat_grid() || rules.avoid_lines())
    windows = std::make_shared<WindowIndex>(rules.shape);
}

void KernelContext::tune(const Tally& sample) {
  for (int move = 0; const std::uint64_t ended : sample.lengths(empty)) {
    lengths.insert(lengths.end(), ended, move++);
  }
  mean_length =
      static_cast<double>(sample.moves(empty.empty_count())) / static_cast<double>(sample.games());
  if (rules.are_plain() && rules.use_stream()) label_plan = std::make_shared<LabelPlan>(empty);
}

std::size_t KernelContext::bytes() const {
  return sizeof *this + 2 * makers.size() + sizeof(int) * lengths.size() +
         rules.shape.listed_lines().bytes() + (windows ? windows->bytes() : 0) +
         (label_plan ? label_plan->bytes() : 0);
}

std::shared_ptr<const Solver> KernelContext::solver_for(Start start) const {
  if (!rules.need_search()) return nullptr;
  return shares_solver() ? caches.solvers.of(empty) : caches.solvers.of(board_of(start));
}

double KernelContext::search_ns(Start start) const {
  if (!rules.need_search() || shares_solver()) return 0;
  return 5000 + std::min(Positions::numbers_for(empty, start), Positions::most_numbers) / 4;
}

}  // namespace ttt
