#pragma once

#include <string>

namespace ttt {

/// A number that is rounded once and for all: `units` / 10^`places`.
/// A double could not tell 1 - 10^-18 from 1.
struct Decimal {
  __int128_t units = 0;
  int places = 0;

  /// Both round a half away from zero.
  static Decimal of(double value, int places);
  static Decimal of_ratio(__uint128_t numerator, __uint128_t denominator, int places);

  [[nodiscard]] Decimal operator-() const { return {-units, places}; }
  /// 1 minus this.
  [[nodiscard]] Decimal complement() const;
  [[nodiscard]] double value() const;
  [[nodiscard]] std::string text() const;
  /// Needs two places or more.
  [[nodiscard]] std::string percent() const { return Decimal{units, places - 2}.text() + "%"; }
};

/// The fewest places that show two digits of `uncertainty`, which must be above 0.
int places_for(double uncertainty);

}  // namespace ttt
