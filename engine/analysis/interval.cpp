// Only +, -, *, / and the square root: IEEE 754 makes those the same on every CPU.

#include "analysis/interval.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

constexpr double z_squared = z_95 * z_95;

// Wilson's lower bound is too high after very few events. Brown, Cai and DasGupta (2001) put the
// one-sided Poisson bound in its place: the mean at which so many events have a chance of 5%.
std::optional<Decimal> poisson_bound(double events, double games, int least_places) {
  constexpr std::array means{0.05129329438755053, 0.3553615106986621, 0.8176914471639533};
  if (events == 0 || events > (games > 50 ? 3 : 2)) return std::nullopt;
  const double whole = std::ceil(events);  // Pooled games may tell of a part of an event.
  const double bound = means.at(static_cast<std::size_t>(whole) - 1) * (events / whole) / games;
  // It is small against the interval, whose digits could round it up to twice its size.
  return Decimal::of(bound, std::max(places_for(bound), least_places));
}

}  // namespace

Estimate estimate(std::uint64_t count, std::uint64_t games, double overlap) {
  if (count > games - count) {  // Doubles are dense near 0, and not near 1.
    const Estimate rest = estimate(games - count, games, overlap);
    return {rest.value.complement(), rest.high.complement(), rest.low.complement()};
  }
  const auto k = static_cast<double>(count) / overlap;
  const auto n = static_cast<double>(games) / overlap;
  const double centre = (k + z_squared / 2) / (n + z_squared);
  const double reach = z_95 * std::sqrt(k * (n - k) / n + z_squared / 4) / (n + z_squared);
  const int places = places_for(reach);
  Estimate share{Decimal::of_ratio(count, games, places),
                 Decimal::of(std::max(centre - reach, 0.0), places),
                 Decimal::of(centre + reach, places)};
  if (const auto low = poisson_bound(k, n, places)) share.low = *low;
  if (const auto low = poisson_bound(n - k, n, places)) share.high = low->complement();
  return share;
}

// Wald's interval, after one more game for each side. That keeps it honest for few games.
Estimate difference(std::uint64_t count, std::uint64_t other, std::uint64_t games) {
  if (count < other) {
    const Estimate mirror = difference(other, count, games);
    return {-mirror.value, -mirror.high, -mirror.low};
  }
  constexpr int most_places = 14;
  const double n = static_cast<double>(games) + 2;
  const double first = (static_cast<double>(count) + 1) / n;
  const double second = (static_cast<double>(other) + 1) / n;
  const double neither = static_cast<double>(games - count - other) / n;
  const double centre = static_cast<double>(count - other) / n;
  const double reach = z_95 * std::sqrt(((first + second) * neither + 4 * first * second) / n);
  const int places = std::clamp(places_for(reach), 2, most_places);
  return {Decimal::of_ratio(count - other, games, places),
          Decimal::of(std::max(centre - reach, -1.0), places),
          Decimal::of(std::min(centre + reach, 1.0), places)};
}

double parse_margin(std::string_view text) {
  if (!text.ends_with('%')) throw bad_input("{} needs a % sign, as in 0.01%", quote(text));
  const double percent = parse_positive(trim(text.substr(0, text.size() - 1)), "the percentage");
  if (percent >= 100) throw bad_input("{} must be below 100%", quote(text));
  return percent / 100;
}

// An interval is widest at a share of one half, where it reaches z / (2 sqrt(n + z^2)).
std::uint64_t games_for_margin(double margin, std::uint64_t most_games) {
  const double games = std::max(std::ceil(z_squared / (4 * margin * margin) - z_squared), 1.0);
  if (games > static_cast<double>(most_games)) {
    throw bad_input("that margin needs {:.3g} games, but a job has at most {}", games, most_games);
  }
  return static_cast<std::uint64_t>(games);
}

}  // namespace ttt
