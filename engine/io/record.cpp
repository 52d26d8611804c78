#include "io/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/text.hpp"
#include "game/notation.hpp"

namespace ttt {
namespace {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string csv_text(std::string_view text) {
  // A spreadsheet would take text that starts with one of these for a formula.
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  cell += text;
  if (cell.find_first_of(",\"\r\n") == std::string::npos) return cell;
  return '"' + join(split(cell, '"'), "\"\"") + '"';
}

}  // namespace

Number Number::fixed(double value, int places) {
  const std::string digits = fmt::format("{:.{}f}", value, places);
  const bool is_zero = digits.find_first_not_of("-0.") == std::string::npos;
  return {is_zero && digits.starts_with('-') ? digits.substr(1) : digits};
}

Number Number::significant(double value, int digits) {
  return {fmt::format("{:.{}g}", value, digits)};
}

Record& Record::add(std::string_view name, std::nullopt_t) { return add_field(name, "null", ""); }

Record& Record::add(std::string_view name, std::string_view text) {
  return add_field(name, json_string(text), csv_text(text));
}

Record& Record::add(std::string_view name, const Number& number) {
  return add_field(name, number.digits, number.digits);
}

Record& Record::add_list(std::string_view name, const std::vector<std::string>& digits) {
  return add_field(name, '[' + join(digits, ", ") + ']', join(digits, " "));
}

Record& Record::add_list(std::string_view name, std::span<const std::uint64_t> numbers) {
  return add_field(name, '[' + join(numbers, ", ") + ']', join(numbers, " "));
}

Record& Record::add_words(std::string_view name, const std::vector<std::string>& words) {
  return add_field(name, nlohmann::json(words).dump(), csv_text(join(words, " ")));
}

Record& Record::add_board(const Board& board) {
  add("board", size_text(board.size())).add("in_a_row", board.in_a_row());
  return board.is_empty() ? add("position", std::nullopt) : add("position", position_text(board));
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
  for (std::string_view before; const Field& field : fields_) {
    text.append(std::exchange(before, separator)).append("\"").append(field.name);
    text.append("\": ").append(field.json);
  }
  return text;
}

std::string Record::csv_header() const {
  std::vector<std::string_view> names(fields_.size());
  std::ranges::transform(fields_, names.begin(), &Field::name);
  return join(names, ",") + "\r\n";
}

std::string Record::csv_row() const {
  std::vector<std::string_view> cells(fields_.size());
  std::ranges::transform(fields_, cells.begin(), &Field::cell);
  return join(cells, ",") + "\r\n";
}

Record& Record::add_field(std::string_view name, std::string json, std::string cell) {
  if (fields_.empty()) fields_.reserve(12);
  fields_.push_back({std::string(name), std::move(json), std::move(cell)});
  return *this;
}

}  // namespace ttt
