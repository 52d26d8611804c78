#include "suggestion.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace ttt::cli {
namespace {

// The fewest letters to add, drop or change.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t changed = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> suggestion(std::string_view typed,
                                           std::span<const std::string_view> names) {
  const std::string lower = lower_case(typed);
  if (lower.size() < 3) return std::nullopt;
  const auto distance = [&](std::string_view name) -> std::size_t {
    if (name.starts_with(lower) ||
        (lower.starts_with(name) && lower.find('.') == std::string::npos)) {
      return name == lower ? 0 : 1;
    }
    return edit_distance(lower, name);
  };
  const std::string_view nearest = std::ranges::min(names, {}, distance);
  return distance(nearest) <= 2 ? std::optional(nearest) : std::nullopt;
}

}  // namespace ttt::cli
