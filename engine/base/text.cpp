#include "base/text.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "base/error.hpp"

namespace ttt {
namespace {

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

bool is_among(std::string_view words, std::string_view word) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (lead < 0xc2 || lead > 0xf4 || length > text.size()) return 0;
  return std::ranges::all_of(text.substr(1, length - 1), is_continuation) ? length : 0;
}

// fmt would escape quotes and backslashes too, and then a file's name would not be its own.
std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of("\"\\", start), text.size());
    const std::string quoted = fmt::format("{:?}", text.substr(start, end - start));
    shown.append(quoted, 1, quoted.size() - 2).append(text.substr(end, 1));
  }
  return shown;
}

std::string quote(std::string_view text, std::size_t fault) {
  const std::size_t longest = std::max<std::size_t>(40, fault + 16);
  if (text.size() <= longest) return "'" + printable(text) + "'";
  std::size_t cut = longest;
  while (cut > longest - 3 && is_continuation(text[cut])) --cut;
  return "'" + printable(text.substr(0, cut)) + "...'";
}

std::size_t choice_among(std::span<const std::string_view> names, std::string_view text) {
  const auto found = std::ranges::find(names, lower_case(text));
  if (found != names.end()) return found - names.begin();
  throw bad_input("{} is unknown; choose from {}", quote(text), join(names, ", "));
}

// Wagner and Fischer's table, of which three rows are kept.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t changed = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({changed, above[j] + 1, row[j - 1] + 1});
      const bool are_swapped =
          i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (are_swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

std::string plural(__uint128_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string rounded_count(double count) {
  if (count < 999'500) return fmt::format("{:.0f}", count);
  double scaled = count / 1e6;
  for (const char* name : {"million", "billion", "trillion"}) {
    if (scaled < 999.5) return fmt::format("{:.3g} {}", scaled, name);
    scaled /= 1000;
  }
  return fmt::format("{:.3g}", count);
}

}  // namespace ttt
