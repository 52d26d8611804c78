#pragma once

#include <cstdint>
#include <string_view>

#include "analysis/decimal.hpp"
#include "ttt/results.hpp"

namespace ttt {

/// The standard errors to either side that hold 95% of a normal distribution. Written out, so that
/// no maths library can change an interval's bytes.
inline constexpr double z_95 = 1.959963984540054;

/// A figure and its 95% interval, with as many digits as the interval deserves.
struct Estimate {
  Decimal value;
  Decimal low;
  Decimal high;
  Interval unrounded;
};

/// A share of games, with the modified Wilson interval. `games` must be above 0. If they are not
/// independent, it takes `overlap` of them to tell as much as one that is.
Estimate estimate(std::uint64_t count, std::uint64_t games, double overlap = 1);

/// One share less another of the same games, with Bonett and Price's interval.
Estimate difference(std::uint64_t count, std::uint64_t other, std::uint64_t games);

/// Reads a percentage such as `0.1%`, as a share.
double parse_margin(std::string_view text);

/// The fewest games after which no interval reaches further than `margin` from its centre, however
/// they end. Throws if that is more than `most_games`.
std::uint64_t games_for_margin(double margin, std::uint64_t most_games);

}  // namespace ttt
