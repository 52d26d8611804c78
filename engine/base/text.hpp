#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Text helpers that no locale can change.
namespace ttt {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

/// Whether `word` is one of the `words`, which have a space between them.
bool is_among(std::string_view words, std::string_view word);

template <class Items>
std::string join(const Items& items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

/// What `function` makes of each item.
template <class Items, class Function>
auto mapped(const Items& items, const Function& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *items.begin()))>> all;
  all.reserve(items.size());
  for (const auto& item : items) all.push_back(std::invoke(function, item));
  return all;
}

/// The bytes in the UTF-8 character that starts `text`, or 0 if none does.
std::size_t utf8_length(std::string_view text);

/// `text` on one line and safe for a terminal: control characters and stray bytes are escaped.
std::string printable(std::string_view text);

/// Users' text for a message: printable, in quotes, and shortened to a little past byte `fault`.
std::string quote(std::string_view text, std::size_t fault = 0);

/// The place of `text` among the names, in any letter case. Throws, listing them, if it is none.
std::size_t choice_among(std::span<const std::string_view> names, std::string_view text);

/// The fewest letters to add, drop, change, or swap with a neighbour, to make one text the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// "1 game", "2 games".
std::string plural(__uint128_t count, std::string_view noun);

/// "950", "1.25 million", "40 billion".
std::string rounded_count(double count);

}  // namespace ttt
