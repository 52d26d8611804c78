#include "analysis/plausibility.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/fit.hpp"

namespace ttt {

std::optional<std::string> implausibility(const Counts& counts, const Tally& chances,
                                          const Board& start, double risk) {
  constexpr PerOutcome<std::string_view> names{"X wins", "O wins", "draws"};
  const std::uint64_t games = total(counts);
  const PerOutcome<Fraction> exact = outcome_chances(chances, start);
  const auto tail = [&](Outcome o) { return two_sided_tail(counts[o], games, exact[o]); };
  const Outcome worst = std::ranges::min(outcomes, {}, tail);
  if (tail(worst) >= risk / outcomes.size()) return std::nullopt;
  return fmt::format("{} {} in {} games are implausible: fair play gives about {:.0f} (z = {:.1f})",
                     counts[worst], names[worst], games,
                     static_cast<double>(games) * exact[worst].value(),
                     z_score(counts[worst], games, exact[worst]).value_or(0));
}

}  // namespace ttt
