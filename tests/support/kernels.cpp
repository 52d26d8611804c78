#include "support/kernels.hpp"

#include "support/catch.hpp"

namespace ttt::test {

std::shared_ptr<const KernelSet> tuned_kernels(const Game& game, Target target) {
  static std::map<std::string_view, KernelCache> by_target;
  return by_target.try_emplace(target.name, target).first->second.of(game->rules(), 1000);
}

std::set<std::string_view> kernels_for(const Game& game, Target target) {
  std::set<std::string_view> names;
  for (const auto kernel_set = tuned_kernels(game, target);
       const auto& kernel : kernel_set->kernels().subspan(1)) {
    if (!game->start.is_over() && kernel->cost({game->start, 0, {0, 1}}))
      names.insert(kernel->name);
  }
  return names;
}

Tally check_kernels(const Game& game, std::uint64_t seed, Range range) {
  CAPTURE(describe(game), seed, range.first, range.end);
  const Piece piece{game->start, seed, range};
  std::vector<Mark> winners(range.size());
  Tally expected =
      tuned_kernels(game, find_target("reference"))->play({game->start, seed, range, winners});
  REQUIRE(expected.games() == range.size());
  for (const Target target : available_targets()) {
    if (target.routines == nullptr) continue;
    const std::shared_ptr<const KernelSet> kernel_set = tuned_kernels(game, target);
    const std::set<std::string_view> names = kernels_for(game, target);
    CAPTURE(target.name);
    CHECK(kernel_set->play(piece) == expected);
    for (const auto& kernel : kernel_set->kernels()) {
      if (!names.contains(kernel->name)) continue;
      CAPTURE(kernel->name);
      std::vector<Mark> told(kernel->detail == Detail::tally ? 0 : range.size());
      CHECK(kernel->play({game->start, seed, range, told}, ignore_progress) == expected);
      CHECK((told.empty() || told == winners));
    }
  }
  return expected;
}

}  // namespace ttt::test
