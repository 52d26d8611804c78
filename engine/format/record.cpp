#include "format/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace ttt {
namespace {

// A spreadsheet takes a cell that starts with a sign for a formula, even after blanks or quotes.
// Many also start a new cell at a semicolon or a tab, whatever our quotes say.
std::string without_formulas(std::string_view text) {
  constexpr std::string_view signs = "=+-@";
  constexpr std::string_view cell_breaks = ";\t\r\n";
  const auto starts_formula = [&](std::size_t at) {
    const std::size_t first = text.find_first_not_of(" \t\r\n\"", at);
    return first != std::string_view::npos && signs.find(text[first]) != std::string_view::npos;
  };
  std::string guarded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool may_start_cell = at == 0 || cell_breaks.find(text[at - 1]) != std::string_view::npos;
    if (may_start_cell && starts_formula(at)) guarded += '\'';
    guarded += text[at];
  }
  return guarded;
}

}  // namespace

// to_chars rounds as printf does, and is several times as fast as fmt 9.
Number Number::fixed(double value, int places) {
  std::array<char, 400> buffer;  // The largest double has 309 digits before its point.
  const std::string_view digits(
      buffer.data(),
      std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed, places).ptr);
  const bool is_minus_zero =
      digits.starts_with('-') && digits.find_first_not_of("-0.") == std::string::npos;
  return {std::string(digits.substr(is_minus_zero ? 1 : 0)), std::isfinite(value)};
}

Number Number::significant(double value, int digits) {
  return {fmt::format("{:.{}g}", value, digits), std::isfinite(value)};
}

Record& Record::add(std::string_view name, Type type, std::string value) {
  if (fields_.empty()) fields_.reserve(12);
  fields_.push_back({std::string(name), type, std::move(value)});
  return *this;
}

Record& Record::add_game(const Game& game, int version, bool is_for_chances) {
  for (const Attribute& attribute : all_attributes()) {
    if (attribute.version > version || (is_for_chances && !attribute.shapes_chances)) continue;
    const std::string value = game->text_of(attribute);
    const Type type = attribute.type == Attribute::Type::text ? Type::text : Type::number;
    add(attribute.name, value.empty() ? Type::null : type, value);
  }
  return *this;
}

Record& Record::add_records(std::string_view name, const std::vector<Record>& records) {
  const auto object_of = [](const Record& one) { return '{' + one.json() + '}'; };
  return add(name, Type::records, '[' + join(mapped(records, object_of), ", ") + ']');
}

Record& Record::add_all(const Record& other) {
  fields_.insert(fields_.end(), other.fields_.begin(), other.fields_.end());
  return *this;
}

bool Record::has(std::string_view name) const {
  return std::ranges::find(fields_, name, &Field::name) != fields_.end();
}

std::string Record::json(std::string_view separator) const {
  std::string text;
  text.reserve(32 * fields_.size());
  for (std::string_view before; const Field& field : fields_) {
    text.append(std::exchange(before, separator)).append("\"").append(field.name);
    text.append("\": ").append(field.json());
  }
  return text;
}

std::string Record::csv_header() const { return join(mapped(fields_, &Field::name), ",") + "\r\n"; }

std::string Record::csv_row() const { return join(mapped(fields_, &Field::cell), ",") + "\r\n"; }

std::string Record::Field::json() const {
  using Json = nlohmann::json;
  const auto needs_escape = [](unsigned char c) {
    return c < ' ' || c > '~' || c == '"' || c == '\\';
  };
  if (type == Type::text && std::ranges::none_of(value, needs_escape)) return '"' + value + '"';
  if (type == Type::text) return Json(value).dump(-1, ' ', false, Json::error_handler_t::replace);
  if (type == Type::fraction) return '"' + value + '"';
  if (type == Type::numbers) return '[' + value + ']';
  if (type == Type::texts) return value.empty() ? "[]" : Json(split(value, '\n')).dump();
  return type == Type::null ? "null" : value;
}

std::string Record::Field::cell() const {
  std::string cell = value;
  if (type == Type::texts) std::ranges::replace(cell, '\n', ' ');
  if (type == Type::numbers) std::erase(cell, ',');
  if (type == Type::numbers || type == Type::number || type == Type::fraction) return cell;
  cell = without_formulas(cell);
  if (cell.find_first_of(",\"\r\n") == std::string::npos) return cell;
  return '"' + join(split(cell, '"'), "\"\"") + '"';
}

}  // namespace ttt
