#include "support/kernels.hpp"

#include "support/catch.hpp"

namespace ttt::test {

std::shared_ptr<const Lineup> tuned_lineup(const Game& game, Target target) {
  static std::map<std::string_view, Lineups> by_target;
  return by_target.try_emplace(target.name, target).first->second.of(game->rules(), 1000);
}

std::set<std::string_view> kernels_for(const Game& game, Target target) {
  std::set<std::string_view> names;
  for (const auto lineup = tuned_lineup(game, target);
       const auto& kernel : lineup->kernels().subspan(1)) {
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
      tuned_lineup(game, find_target("reference"))->play({game->start, seed, range, winners});
  REQUIRE(expected.games() == range.size());
  for (const Target target : available_targets()) {
    if (target.routines == nullptr) continue;
    const std::shared_ptr<const Lineup> lineup = tuned_lineup(game, target);
    const std::set<std::string_view> names = kernels_for(game, target);
    CAPTURE(target.name);
    CHECK(lineup->play(piece) == expected);
    for (const auto& kernel : lineup->kernels()) {
      if (!names.contains(kernel->name)) continue;
      CAPTURE(kernel->name);
      std::vector<Mark> told(kernel->detail == Detail::tally ? 0 : range.size());
      CHECK(kernel->play({game->start, seed, range, told}, no_pulse) == expected);
      CHECK((told.empty() || told == winners));
    }
  }
  return expected;
}

}  // namespace ttt::test
