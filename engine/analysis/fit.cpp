#include "analysis/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace ttt {
namespace {

namespace math = boost::math;

// A long double has another size on each kind of CPU.
using InDoubles = math::policies::policy<math::policies::promote_double<false>>;

}  // namespace

// In whole numbers first, since both may be near 10^18.
double excess(std::uint64_t count, std::uint64_t games, const Ratio& chance) {
  return Ratio{chance.denominator * count - chance.numerator * games, chance.denominator}.value();
}

std::optional<double> z_score(std::uint64_t count, std::uint64_t games, const Ratio& chance) {
  const Ratio against{chance.denominator - chance.numerator, chance.denominator};
  const double variance = static_cast<double>(games) * chance.value() * against.value();
  if (variance == 0) return std::nullopt;
  return excess(count, games, chance) / std::sqrt(variance);
}

double two_sided_tail(std::uint64_t count, std::uint64_t games, const Ratio& chance) {
  const std::optional<double> z = z_score(count, games, chance);
  if (!z) return excess(count, games, chance) == 0 ? 1 : 0;

  // With so large a variance the normal curve is as good, and the exact sum is slow.
  const auto n = static_cast<double>(games);
  if (n * chance.value() * (1 - chance.value()) > 1e8) {
    return 2 * cdf(math::normal_distribution<double, InDoubles>(), -std::abs(*z));
  }
  const auto k = static_cast<double>(count);
  const math::binomial_distribution<double, InDoubles> counts(n, chance.value());
  return std::min(1.0, 2 * (*z > 0 ? cdf(complement(counts, k - 1)) : cdf(counts, k)));
}

std::optional<std::string> implausibility(const Counts& counts, const Chances& chances,
                                          double risk) {
  constexpr PerOutcome<std::string_view> names{"X wins", "O wins", "draws"};
  const std::uint64_t games = total(counts);
  const auto tail = [&](Outcome o) { return two_sided_tail(counts[o], games, chances->of(o)); };
  const Outcome worst = std::ranges::min(outcomes, {}, tail);
  if (tail(worst) >= risk / outcomes.size()) return std::nullopt;
  return fmt::format("{} {} in {} games are implausible: fair play gives about {:.0f} (z = {:.1f})",
                     counts[worst], names[worst], games,
                     static_cast<double>(games) * chances->of(worst).value(),
                     z_score(counts[worst], games, chances->of(worst)).value_or(0));
}

double chi_square_tail(double statistic, std::size_t degrees_of_freedom) {
  const math::chi_squared_distribution<double, InDoubles> fair(
      static_cast<double>(degrees_of_freedom));
  return cdf(complement(fair, statistic));
}

std::optional<ChiSquare> chi_square(std::span<const std::uint64_t> counts,
                                    std::span<const BigInt> weights) {
  const std::uint64_t games = std::reduce(counts.begin(), counts.end());
  const BigInt total = std::reduce(weights.begin(), weights.end());
  const auto is_enough = [&](const BigInt& weight) { return weight * games >= total * 5; };

  struct Bin {
    std::uint64_t count = 0;
    BigInt weight;
  };
  std::vector<Bin> bins(1);
  BigInt weight_left = total;
  for (std::size_t i = 0; i < std::max(counts.size(), weights.size()); ++i) {
    if (is_enough(bins.back().weight) && is_enough(weight_left)) bins.emplace_back();
    if (i < counts.size()) bins.back().count += counts[i];
    if (i < weights.size()) {
      bins.back().weight += weights[i];
      weight_left -= weights[i];
    }
  }
  if (bins.size() < 2) return std::nullopt;

  ChiSquare test{.degrees_of_freedom = static_cast<int>(bins.size()) - 1};
  for (const auto& [count, weight] : bins) {
    const double difference = excess(count, games, {weight, total});
    test.statistic +=
        difference * difference / (static_cast<double>(games) * Ratio{weight, total}.value());
  }
  test.p_value = chi_square_tail(test.statistic, bins.size() - 1);
  return test;
}

}  // namespace ttt
