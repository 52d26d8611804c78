// Only +, -, *, / and the square root: IEEE 754 makes those the same on every CPU.

#include "analysis/interval.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace ttt {
namespace {

constexpr double z_squared = z_95 * z_95;

}  // namespace

Estimate estimate(std::uint64_t count, std::uint64_t games) {
  if (count > games - count) {  // Doubles are dense near 0, and not near 1.
    const Estimate rest = estimate(games - count, games);
    return {rest.value.complement(), rest.high.complement(), rest.low.complement()};
  }
  const auto k = static_cast<double>(count);
  const auto n = static_cast<double>(games);
  const double centre = (k + z_squared / 2) / (n + z_squared);
  const double reach = z_95 * std::sqrt(k * (n - k) / n + z_squared / 4) / (n + z_squared);
  const int places = places_for(reach);
  return {Decimal::of_ratio(count, games, places),
          Decimal::of(std::max(centre - reach, 0.0), places), Decimal::of(centre + reach, places)};
}

// An interval is widest at a share of one half, where it reaches z / (2 sqrt(n + z^2)).
std::uint64_t games_for_margin(double margin, std::uint64_t most_games) {
  const double games = std::max(std::ceil(z_squared / (4 * margin * margin) - z_squared), 1.0);
  if (games > static_cast<double>(most_games)) {
    throw bad_input("that margin needs {:.3g} games, but a job on this board has at most {}", games,
                    most_games);
  }
  return static_cast<std::uint64_t>(games);
}

}  // namespace ttt
