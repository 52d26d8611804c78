#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/decimal.hpp"
#include "base/text.hpp"
#include "game/tally.hpp"
#include "game/variant.hpp"

namespace ttt {

/// A number that is already written out, so that every format shows the same digits.
struct Number {
  std::string digits;
  bool is_finite = true;  ///< If not, JSON cannot write it, and a record holds null.

  static Number fixed(double value, int places);
  static Number significant(double value, int digits);
};

inline constexpr PerOutcome<std::string_view> outcome_keys{"x_wins", "o_wins", "draws"};

/// Named values in order: an object in JSON, a row in CSV.
class Record {
 public:
  Record& add(std::string_view name, std::nullopt_t) { return add(name, Type::null, ""); }
  Record& add(std::string_view name, std::string_view text) {
    return add(name, Type::text, std::string(text));
  }
  Record& add(std::string_view name, const Number& number) {
    return number.is_finite ? add(name, Type::number, number.digits) : add(name, std::nullopt);
  }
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
  /// Such as "-1/3". It is a text in JSON, but needs no guard in CSV.
  Record& add_fraction(std::string_view name, const std::optional<std::string>& text) {
    return add(name, text ? Type::fraction : Type::null, text.value_or(""));
  }
  /// Numbers in a list. In CSV they share a cell, with spaces between them.
  template <class Numbers>
  Record& add_list(std::string_view name, const Numbers& numbers) {
    return add(name, Type::numbers, join(numbers, ", "));
  }
  /// The same for texts, which have no line break.
  Record& add_texts(std::string_view name, const std::vector<std::string>& texts) {
    return add(name, Type::texts, join(texts, "\n"));
  }
  /// In CSV, their cell holds their JSON.
  Record& add_records(std::string_view name, const std::vector<Record>& records);
  /// The attributes that format `version` has. Rows of one table must agree on that.
  Record& add_game(const Game& game, int version, bool is_for_chances = false);
  /// Only those that shape the chances: for exact ones, and their like.
  Record& add_rules(const Game& game, int version) { return add_game(game, version, true); }
  Record& add_all(const Record& other);

  [[nodiscard]] bool has(std::string_view name) const;
  /// The fields alone, without braces round them.
  [[nodiscard]] std::string json(std::string_view separator = ", ") const;
  [[nodiscard]] std::string csv_header() const;
  [[nodiscard]] std::string csv_row() const;

 private:
  enum class Type : std::uint8_t { null, text, number, fraction, numbers, texts, records };

  struct Field {
    std::string name;
    Type type;
    std::string value;  // Texts have a line break between them, and numbers a comma and a space.

    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string cell() const;
  };

  Record& add(std::string_view name, Type type, std::string value);

  std::vector<Field> fields_;
};

}  // namespace ttt
