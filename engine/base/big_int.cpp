#include "base/big_int.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace ttt {

struct BigInt::Digits {
  using Int = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;
  Int value;
};

BigInt::BigInt(Digits digits) : digits_(std::make_shared<const Digits>(std::move(digits))) {}
BigInt::BigInt(std::uint64_t value) : BigInt(Digits{value}) {}
BigInt::BigInt(const std::string& digits) : BigInt(Digits{Digits::Int(digits)}) {}

BigInt BigInt::operator+(const BigInt& other) const {
  return BigInt(Digits{digits_->value + other.digits_->value});
}

BigInt BigInt::operator-(const BigInt& other) const {
  return BigInt(Digits{digits_->value - other.digits_->value});
}

BigInt BigInt::operator*(const BigInt& other) const {
  return BigInt(Digits{digits_->value * other.digits_->value});
}

BigInt BigInt::operator/(const BigInt& other) const {
  return BigInt(Digits{digits_->value / other.digits_->value});
}

std::strong_ordering BigInt::operator<=>(const BigInt& other) const {
  return digits_->value.compare(other.digits_->value) <=> 0;
}

BigInt gcd(const BigInt& a, const BigInt& b) {
  return BigInt(BigInt::Digits{gcd(a.digits_->value, b.digits_->value)});
}

BigInt::operator double() const { return digits_->value.convert_to<double>(); }
BigInt::operator __uint128_t() const { return digits_->value.convert_to<__uint128_t>(); }
std::string BigInt::text() const { return digits_->value.str(); }

}  // namespace ttt
