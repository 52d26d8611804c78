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
std::optional<double> poisson_bound(double events, double games) {
  constexpr std::array means{0.05129329438755053, 0.3553615106986621, 0.8176914471639533};
  if (events == 0 || events > (games > 50 ? 3 : 2)) return std::nullopt;
  const double whole = std::ceil(events);  // Pooled games may tell of a part of an event.
  return means.at(static_cast<std::size_t>(whole) - 1) * (events / whole) / games;
}

// Of the same games, for all that did not happen.
Estimate complement(const Estimate& share) {
  const auto [value, low, high] = share.unrounded;
  return {share.value.complement(),
          share.high.complement(),
          share.low.complement(),
          {1 - value, 1 - high, 1 - low}};
}

Estimate negative(const Estimate& figure) {
  const auto [value, low, high] = figure.unrounded;
  return {-figure.value, -figure.high, -figure.low, {-value, -high, -low}};
}

double ratio(std::uint64_t count, std::uint64_t games) {
  return static_cast<double>(count) / static_cast<double>(games);
}

}  // namespace

Estimate estimate(std::uint64_t count, std::uint64_t games, double overlap) {
  if (count > games - count) {  // Doubles are dense near 0, and not near 1.
    Estimate share = complement(estimate(games - count, games, overlap));
    share.unrounded.value = ratio(count, games);
    return share;
  }
  const auto k = static_cast<double>(count) / overlap;
  const auto n = static_cast<double>(games) / overlap;
  const double centre = (k + z_squared / 2) / (n + z_squared);
  const double reach = z_95 * std::sqrt(k * (n - k) / n + z_squared / 4) / (n + z_squared);
  const int places = places_for(reach);
  const Interval wilson{ratio(count, games), count == 0 ? 0 : centre - reach, centre + reach};
  Estimate share{Decimal::of_ratio(count, games, places), Decimal::of(wilson.low, places),
                 Decimal::of(wilson.high, places), wilson};

  // Such a bound is small against the interval, whose digits could round it to twice its size.
  const auto rounded = [&](double bound) {
    return Decimal::of(bound, std::max(places_for(bound), places));
  };
  if (const std::optional<double> bound = poisson_bound(k, n)) {
    share.low = rounded(*bound);
    share.unrounded.low = *bound;
  }
  if (const std::optional<double> bound = poisson_bound(n - k, n)) {
    share.high = rounded(*bound).complement();
    share.unrounded.high = 1 - *bound;
  }
  return share;
}

// Wald's interval, after one more game for each side. That keeps it honest for few games.
Estimate difference(std::uint64_t count, std::uint64_t other, std::uint64_t games) {
  if (count < other) return negative(difference(other, count, games));
  constexpr int most_places = 14;
  const double n = static_cast<double>(games) + 2;
  const double first = (static_cast<double>(count) + 1) / n;
  const double second = (static_cast<double>(other) + 1) / n;
  const double neither = static_cast<double>(games - count - other) / n;
  const double centre = static_cast<double>(count - other) / n;
  const double reach = z_95 * std::sqrt(((first + second) * neither + 4 * first * second) / n);
  const int places = std::clamp(places_for(reach), 2, most_places);
  const Interval lead{ratio(count - other, games), std::max(centre - reach, -1.0),
                      std::min(centre + reach, 1.0)};
  return {Decimal::of_ratio(count - other, games, places), Decimal::of(lead.low, places),
          Decimal::of(lead.high, places), lead};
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
