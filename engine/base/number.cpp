#include "base/number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>
#include <string>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

// A number as written. Its value is digits * 10^scale.
struct Numeral {
  std::string digits;
  int scale = 0;
  bool negative = false;
  bool real = false;       // has a point or an exponent, so it may have been through a double
  bool ambiguous = false;  // its one mark may be a decimal point or may group thousands
};

bool take(std::string_view& text, std::string_view marks) {
  if (text.empty() || marks.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

bool starts_with_group(std::string_view text, char mark) {
  return text.starts_with(mark) && take(text, {&mark, 1}) && take_digits(text).size() == 3;
}

// Takes the groups of three that follow a number's first digits. Returns their mark, or 0.
char take_groups(std::string_view& text, std::string& digits) {
  if (digits.empty() || digits.size() > 3 || digits.front() == '0') return 0;
  for (const char mark : {',', '.', '_', '\'', ' '}) {
    if (!starts_with_group(text, mark)) continue;
    std::string_view rest = text.substr(4);
    if (take(rest, "eE")) return 0;  // 1.234e5 has a fraction, not a group
    while (starts_with_group(text, mark)) {
      digits += text.substr(1, 3);
      text.remove_prefix(4);
    }
    return mark;
  }
  return 0;
}

std::optional<int> take_exponent(std::string_view& text) {
  constexpr int beyond_any_line = 1'000'000;
  const bool negative = text.starts_with('-');
  take(text, "+-");
  const std::string_view digits = take_digits(text);
  if (digits.empty()) return std::nullopt;
  int exponent = 0;
  for (const char c : digits) exponent = std::min(exponent * 10 + (c - '0'), beyond_any_line);
  return negative ? -exponent : exponent;
}

std::optional<Numeral> scan(std::string_view text, Comma comma) {
  const std::string_view points = comma == Comma::either ? ".," : ".";
  Numeral numeral;
  numeral.negative = text.starts_with('-');
  take(text, "+-");
  numeral.digits = take_digits(text);
  const char mark = take_groups(text, numeral.digits);
  numeral.ambiguous =
      points.find(mark) != std::string_view::npos && numeral.digits.size() <= 6 && text.empty();
  if (!text.starts_with(mark) && take(text, points)) {
    const std::string_view fraction = take_digits(text);
    numeral.digits += fraction;
    numeral.scale = -static_cast<int>(fraction.size());
    numeral.real = true;
  }
  if (take(text, "eE")) {
    const std::optional<int> exponent = take_exponent(text);
    if (!exponent) return std::nullopt;
    numeral.scale += *exponent;
    numeral.real = true;
  }
  if (numeral.digits.empty() || !text.empty()) return std::nullopt;
  return numeral;
}

Numeral scan_whole(std::string_view text, std::string_view name, Comma comma) {
  const auto refuse = [&](std::string_view why) {
    return bad_input("{} {} {}", name, quote(text), why);
  };
  if (text.empty()) throw bad_input("{} is missing", name);
  std::optional<Numeral> numeral = scan(text, comma);
  if (!numeral) throw refuse("is not a number; write it in digits, such as 1000");
  if (numeral->negative) throw refuse("is negative; it must be a whole number without a sign");
  if (numeral->ambiguous) {
    throw refuse("is ambiguous (a decimal mark, or thousands?); write it in digits alone");
  }
  for (; numeral->scale < 0 && !numeral->digits.empty(); ++numeral->scale) {
    if (numeral->digits.back() != '0') throw refuse("is not a whole number");
    numeral->digits.pop_back();
  }
  return *std::move(numeral);
}

std::uint64_t value_of(const Numeral& whole, std::string_view text, std::string_view name,
                       Bounds bounds) {
  __uint128_t value = 0;
  for (const char c : whole.digits) {
    if (value <= bounds.most) value = value * 10 + static_cast<unsigned>(c - '0');
  }
  for (int i = 0; i < whole.scale && value > 0 && value <= bounds.most; ++i) value *= 10;
  if (value < bounds.least || value > bounds.most) {
    throw bad_input("{} {} is too {}; it must be from {} to {}", name, quote(text),
                    value < bounds.least ? "small" : "large", bounds.least, bounds.most);
  }
  return static_cast<std::uint64_t>(value);
}

template <class Number>
std::optional<Number> read_as(std::string_view text) {
  Number value = 0;
  const char* const end = std::to_address(text.end());
  const auto result = std::from_chars(std::to_address(text.begin()), end, value);
  return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> plain_value(std::string_view text, Bounds bounds) {
  const auto value = read_as<std::uint64_t>(text);
  return value >= bounds.least && value <= bounds.most ? value : std::nullopt;
}

std::uint64_t parse_whole(std::string_view text, std::string_view name, Bounds bounds,
                          Comma comma) {
  if (const auto value = plain_value(text, bounds)) return *value;
  return value_of(scan_whole(text, name, comma), text, name, bounds);
}

std::uint64_t parse_seed(std::string_view text, Comma comma) {
  constexpr std::uint64_t first_inexact_double = std::uint64_t{1} << 53;
  if (const auto value = plain_value(text)) return *value;
  const Numeral whole = scan_whole(text, "the seed", comma);
  const std::uint64_t seed = value_of(whole, text, "the seed", {});
  if (whole.scale > 0 || (whole.real && seed >= first_inexact_double)) {
    throw bad_input(
        "the seed {} may have been rounded; write all its digits, with no point or exponent "
        "(in R, set options(scipen = 99); in a spreadsheet, format the column as text)",
        quote(text));
  }
  return seed;
}

bool is_numeral(std::string_view text, Comma comma) { return scan(text, comma).has_value(); }

bool parse_yes_or_no(std::string_view text, std::string_view name) {
  const std::string word = lower_case(text);
  // pandas writes a column of 1 and 0 with decimals once it has a gap.
  if (word == "yes" || word == "true" || word == "1" || word == "1.0") return true;
  if (word == "no" || word == "false" || word == "0" || word == "0.0") return false;
  throw bad_input("{} must be yes or no, true or false, or 1 or 0, and not {}", name, quote(text));
}

double parse_positive(std::string_view text, std::string_view name) {
  const double value = read_as<double>(text.substr(text.starts_with('+') ? 1 : 0)).value_or(0);
  if (!std::isfinite(value) || value <= 0) {
    throw bad_input("{} {} must be a number above 0, such as 0.5", name, quote(text));
  }
  return value;
}

}  // namespace ttt
