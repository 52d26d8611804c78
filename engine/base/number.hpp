#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

// The one number parser, for job files and options alike.
namespace ttt {

/// What a comma inside a number can mean.
enum class Comma : std::uint8_t {
  thousands,
  either,  ///< Between semicolons, where it may as well be a decimal comma.
};

struct Bounds {
  std::uint64_t least = 0;
  std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
};

/// None unless it is written in digits alone, as nearly all numbers are, and is within `bounds`.
std::optional<std::uint64_t> plain_value(std::string_view text, Bounds bounds = {});

/// Reads `+5`, `0617`, `100.0`, `2.5E+06`, `1_000_000` and the like, exactly.
/// Throws, calling the number `name`, unless it is whole, unambiguous and within `bounds`.
std::uint64_t parse_whole(std::string_view text, std::string_view name, Bounds bounds = {},
                          Comma comma = Comma::thousands);

/// As `parse_whole`, but also refuses forms in which a seed may have lost digits.
std::uint64_t parse_seed(std::string_view text, Comma comma = Comma::thousands);

/// Whether `text` is written as a number, whatever its value.
bool is_numeral(std::string_view text, Comma comma);

/// Reads yes or no, true or false, or 1 or 0, in any letter case.
bool parse_yes_or_no(std::string_view text, std::string_view name);

/// Reads a finite number above zero, for the few options that take fractions.
double parse_positive(std::string_view text, std::string_view name);

}  // namespace ttt
