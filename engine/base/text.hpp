#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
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

/// What follows the last dot of a file's name, in lower case.
std::string extension_of(std::string_view path);

std::vector<std::string_view> split(std::string_view text, char separator);

/// Strings or numbers, with `separator` between them.
template <class Items>
std::string join(const Items& items, std::string_view separator) {
  std::string text;
  for (std::string_view before; const auto& item : items) {
    text += std::exchange(before, separator);
    if constexpr (std::is_integral_v<std::remove_cvref_t<decltype(item)>>) {
      text += std::to_string(item);
    } else {
      text += item;
    }
  }
  return text;
}

/// The bytes in the UTF-8 character that starts `text`, or 0 if none does.
std::size_t utf8_length(std::string_view text);

/// `text` on one line and safe for a terminal: control characters and stray bytes are escaped.
std::string printable(std::string_view text);

/// Users' text for a message: printable, shortened and in quotes.
std::string quote(std::string_view text);

/// "1 game", "2 games".
std::string plural(__uint128_t count, std::string_view noun);

/// "950", "1.25 million", "40 billion".
std::string rounded_count(double count);

}  // namespace ttt
