#include "analysis/decimal.hpp"

#include <fmt/format.h>

namespace ttt {
namespace {

__int128_t power_of_ten(int exponent) {
  __int128_t power = 1;
  for (int i = 0; i < exponent; ++i) power *= 10;
  return power;
}

}  // namespace

Decimal Decimal::of(double value, int places) {
  if (value < 0) return -of(-value, places);
  const auto halves =
      static_cast<__int128_t>(2 * value * static_cast<double>(power_of_ten(places)));
  return {(halves + 1) / 2, places};
}

Decimal Decimal::of_ratio(__uint128_t numerator, __uint128_t denominator, int places) {
  return {
      static_cast<__int128_t>((numerator * power_of_ten(places) + denominator / 2) / denominator),
      places};
}

Decimal Decimal::complement() const { return {power_of_ten(places) - units, places}; }

double Decimal::value() const {
  return static_cast<double>(units) / static_cast<double>(power_of_ten(places));
}

std::string Decimal::text() const {
  if (units < 0) return '-' + (-*this).text();
  std::string digits = fmt::format("{:0{}}", units, places + 1);
  if (places > 0) digits.insert(digits.size() - places, 1, '.');
  return digits;
}

int places_for(double uncertainty) {
  int places = 0;
  while (uncertainty * static_cast<double>(power_of_ten(places)) < 10) ++places;
  return places;
}

}  // namespace ttt
