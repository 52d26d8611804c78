#include "support/kernels.hpp"

#include "play/shuffle/label_kernel.hpp"
#include "support/catch.hpp"

namespace ttt::test {
namespace {

using ListedGame = std::pair<std::vector<Cell>, bool>;

std::vector<ListedGame> listed_by(const Kernel& kernel, Task task) {
  constexpr std::uint64_t most_games = 70;
  task.range.end = std::min(task.range.end, task.range.first + most_games);
  std::vector<ListedGame> games;
  kernel.list(task, ignore_progress, [&](std::span<const Cell> cells, bool has_line) {
    games.emplace_back(std::vector(cells.begin(), cells.end()), has_line);
  });
  return games;
}

}  // namespace

std::shared_ptr<const KernelSet> tuned_kernels(const Game& game, Target target) {
  static std::map<std::string_view, KernelCache> by_target;
  return by_target.try_emplace(target.name, target).first->second.of(game->rules, 1000);
}

std::set<std::string_view> kernels_for(const Game& game, Target target) {
  std::set<std::string_view> names;
  for (const auto kernel_set = tuned_kernels(game, target);
       const auto& kernel : kernel_set->kernels().subspan(1)) {
    if (!game->start.is_over() && kernel->cost({game->start.view(), 1})) names.insert(kernel->name);
  }
  return names;
}

std::vector<Tally> check_kernels(std::span<const JobRange> tasks) {
  const auto& [job, range] = tasks.front();
  CAPTURE(describe(job), range.first, tasks.size());
  const TaskList expected = list_of(tasks);
  const std::span open = expected.open();
  if (open.empty()) return tallies_in(expected);
  const auto reference = tuned_kernels(job.game, find_target("reference"));
  reference->kernels().front()->play(open, ignore_progress);
  const std::vector<ListedGame> first_games =
      listed_by(*reference->kernels().front(), open.front());
  const Workload load{
      open.size() == 1 ? open[0].start : Start{.empty_cells = most_empty_cells(open)}, 1,
      open.size()};
  for (const Target target : available_targets()) {
    for (const auto kernel_set = tuned_kernels(job.game, target);
         const auto& kernel : kernel_set->kernels().subspan(1)) {
      if (!kernel->cost(load)) continue;
      CAPTURE(target.name, kernel->name);
      const TaskList list = list_of(tasks);
      kernel->play(list.open(), ignore_progress);
      CHECK((tallies_in(list) == tallies_in(expected)));
      if (kernel->detail == Detail::moves) CHECK((listed_by(*kernel, open.front()) == first_games));
    }
  }
  return tallies_in(expected);
}

Tally check_kernels(const Game& game, std::uint64_t seed, Range range) {
  return check_kernels(std::array{JobRange{{seed, range.end, game}, range}}).at(0);
}

}  // namespace ttt::test
