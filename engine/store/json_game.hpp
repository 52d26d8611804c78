#pragma once

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "game/variant.hpp"

namespace ttt {

/// The game that a JSON object states, as `Record::add_game` wrote it.
inline Attributes attributes_in(const nlohmann::json& object) {
  Attributes attributes;
  for (const Attribute& attribute : all_attributes()) {
    const auto value = object.find(attribute.name);
    if (value == object.end() || value->is_null()) continue;
    const auto require = [&](Attribute::Type type, bool is_so, std::string_view kind) {
      if (attribute.type == type && !is_so)
        throw bad_input("\"{}\" must be {}", attribute.name, kind);
    };
    require(Attribute::Type::text, value->is_string(), "a string");
    require(Attribute::Type::number, value->is_number_unsigned(), "a whole number");
    require(Attribute::Type::flag, value->is_boolean(), "true or false");
    attributes.emplace(attribute.name,
                       value->is_string() ? value->get<std::string>() : value->dump());
  }
  return attributes;
}

}  // namespace ttt
