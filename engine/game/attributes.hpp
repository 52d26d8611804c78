#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "game/definition.hpp"

namespace ttt {

/// One setting of a variant, as text. Options, columns, keys, the checksum and MPI's messages all
/// follow from the table of these.
struct Attribute {
  enum class Type : std::uint8_t { text, number, flag };

  std::string_view name;
  std::string_view form;  ///< How help shows its value. Nothing for a flag.
  std::string_view meaning;
  void (*read)(Definition& stated, std::string_view text);
  /// Its one spelling, or nothing if it has no value.
  std::string (*write)(const Rules& rules, const Board& start);
  Type type = Type::text;
  bool shapes_chances = true;
  int version = 1;  ///< The first format that has it. Older ones leave it at its default.

  /// What the text says by itself. Throws if it is no value of this attribute.
  [[nodiscard]] Definition meaning_of(std::string_view text) const;
  void check(std::string_view text) const { std::ignore = meaning_of(text); }
};

/// In the order in which results list them.
std::span<const Attribute> all_attributes();
/// Null if there is none of that name.
const Attribute* find_attribute(std::string_view name);
/// Throws instead.
const Attribute& attribute_named(std::string_view name);

/// Throws at an unknown name or a bad value.
Definition read_attributes(const Attributes& attributes);

/// The oldest format that can state a variant with those rules.
int version_of(const Rules& rules);

}  // namespace ttt
