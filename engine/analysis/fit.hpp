#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "analysis/exact.hpp"

// How well counts fit exact chances.
namespace ttt {

/// The count less the expected count.
double excess(std::uint64_t count, std::uint64_t games, const Ratio& chance);

/// In standard errors. None if there are no games, or the outcome is impossible or certain.
std::optional<double> z_score(std::uint64_t count, std::uint64_t games, const Ratio& chance);

/// A fair player's chance of a count so far out, on either side. The true chance is no higher.
double two_sided_tail(std::uint64_t count, std::uint64_t games, const Ratio& chance);

/// Says which count is too far from the game's exact `chances`, if one is. That happens to fair
/// play with a chance of `risk` at most.
std::optional<std::string> implausibility(const Counts& counts, const Chances& chances,
                                          double risk);

/// The chance of a chi-square statistic as large or larger.
double chi_square_tail(double statistic, std::size_t degrees_of_freedom);

struct ChiSquare {
  double statistic = 0;
  int degrees_of_freedom = 0;
  double p_value = 1;
};

/// Pearson's test of counts against weights. Neighbouring bins are joined until each expects five
/// games or more. None if that leaves only one.
std::optional<ChiSquare> chi_square(std::span<const std::uint64_t> counts,
                                    std::span<const BigInt> weights);

}  // namespace ttt
