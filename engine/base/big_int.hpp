#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>

namespace ttt {

/// A whole number of any size: Boost.Multiprecision's, without its headers, which are slow to
/// compile. Copies share their digits.
class BigInt {
 public:
  BigInt(std::uint64_t value = 0);
  /// From decimal digits.
  explicit BigInt(const std::string& digits);

  BigInt operator+(const BigInt& other) const;
  BigInt operator-(const BigInt& other) const;
  BigInt operator*(const BigInt& other) const;
  BigInt operator/(const BigInt& other) const;
  BigInt& operator+=(const BigInt& other) { return *this = *this + other; }
  std::strong_ordering operator<=>(const BigInt& other) const;
  bool operator==(const BigInt& other) const { return std::is_eq(*this <=> other); }
  friend BigInt gcd(const BigInt& a, const BigInt& b);

  explicit operator double() const;
  explicit operator __uint128_t() const;
  [[nodiscard]] std::string text() const;

 private:
  struct Digits;
  explicit BigInt(Digits digits);

  std::shared_ptr<const Digits> digits_;
};

}  // namespace ttt
