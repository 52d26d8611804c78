#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/decimal.hpp"
#include "game/board.hpp"
#include "play/tally.hpp"

namespace ttt {

/// A number that is already written out, so that every format shows the same digits.
struct Number {
  std::string digits;

  static Number fixed(double value, int places);
  static Number significant(double value, int digits);
};

inline constexpr PerOutcome<std::string_view> outcome_keys{"x_wins", "o_wins", "draws"};

/// Named values in order: an object in JSON, a row in CSV.
class Record {
 public:
  Record& add(std::string_view name, std::nullopt_t);
  Record& add(std::string_view name, std::string_view text);
  Record& add(std::string_view name, const Number& number);
  Record& add(std::string_view name, const Decimal& number) {
    return add(name, Number{number.text()});
  }
  template <std::integral T>
  Record& add(std::string_view name, T value) {
    if constexpr (std::same_as<T, bool>) return add(name, Number{value ? "true" : "false"});
    return add(name, Number{std::to_string(value)});
  }
  template <class T>
  Record& add(std::string_view name, const std::optional<T>& value) {
    return value ? add(name, *value) : add(name, std::nullopt);
  }
  /// Numbers in a list. In CSV they share a cell, with spaces between them.
  Record& add_list(std::string_view name, const std::vector<std::string>& digits);
  Record& add_list(std::string_view name, std::span<const std::uint64_t> numbers);
  /// Texts without spaces in a list.
  Record& add_words(std::string_view name, const std::vector<std::string>& words);
  /// `board`, `in_a_row` and `position`.
  Record& add_board(const Board& board);
  Record& add_all(const Record& other);

  [[nodiscard]] bool has(std::string_view name) const;
  /// The fields alone, without braces round them.
  [[nodiscard]] std::string json(std::string_view separator = ", ") const;
  [[nodiscard]] std::string csv_header() const;
  [[nodiscard]] std::string csv_row() const;

 private:
  struct Field {
    std::string name;
    std::string json;
    std::string cell;
  };

  Record& add_field(std::string_view name, std::string json, std::string cell);

  std::vector<Field> fields_;
};

}  // namespace ttt
