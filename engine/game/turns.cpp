#include "game/turns.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {

// In the letters x and o.
struct TurnOrder::Pattern {
  std::string opening;
  std::string cycle;

  auto operator<=>(const Pattern&) const = default;
};

namespace {

void check_letters(std::string_view text, std::string_view lower) {
  const auto colons = static_cast<std::size_t>(std::ranges::count(text, ':'));
  if (const std::size_t other = lower.find_first_not_of("xo:"); other != std::string_view::npos) {
    throw bad_input("the turns {} may have only the letters X and O, as in XOOX or X:XO",
                    quote(text, other));
  }
  if (colons > 1) throw bad_input("the turns {} have more than one colon", quote(text));
  if (text.empty() || text.starts_with(':') || text.ends_with(':')) {
    throw bad_input("the turns {} have nothing {} the colon; write them as XOOX or X:XO",
                    quote(text), text.starts_with(':') ? "before" : "after");
  }
  if (text.size() - colons > TurnOrder::most_letters) {
    throw bad_input("the turns have {} letters, which is too many; the limit is {}",
                    text.size() - colons, TurnOrder::most_letters);
  }
}

// A cycle turns up again in its own double after its shortest period.
std::string shortest_cycle(const std::string& cycle) {
  return cycle.substr(0, (cycle + cycle).find(cycle, 1));
}

}  // namespace

TurnOrder::TurnOrder(std::string_view text) {
  const std::string lower = lower_case(text);
  check_letters(text, lower);
  const std::vector<std::string_view> parts = split(lower, ':');
  std::string opening(parts.size() == 2 ? parts.front() : "");
  std::string cycle = shortest_cycle(std::string(parts.back()));
  while (opening.ends_with(cycle.back())) {  // The cycle may as well begin a move sooner.
    opening.pop_back();
    std::ranges::rotate(cycle, cycle.end() - 1);
  }
  if (opening.empty() && cycle == "xo") return;
  pattern_ = std::make_shared<const Pattern>(Pattern{std::move(opening), std::move(cycle)});
}

Mark TurnOrder::mover_in_pattern(int marks) const {
  const auto& [opening, cycle] = *pattern_;
  const int after_opening = marks - static_cast<int>(opening.size());
  const char letter =
      after_opening < 0 ? opening[marks] : cycle[after_opening % static_cast<int>(cycle.size())];
  return letter == 'x' ? Mark::x : Mark::o;
}

int TurnOrder::moves_of_x(int moves) const {
  if (!pattern_) return (moves + 1) / 2;
  const auto among_first = [](std::string_view letters, std::size_t count) {
    return static_cast<int>(std::ranges::count(letters.substr(0, count), 'x'));
  };
  const auto& [opening, cycle] = *pattern_;
  const int period = static_cast<int>(cycle.size());
  const int later = std::max(moves - static_cast<int>(opening.size()), 0);
  return among_first(opening, moves) + later / period * among_first(cycle, period) +
         among_first(cycle, later % period);
}

std::string TurnOrder::text() const {
  if (!pattern_) return "XO";
  const auto& [opening, cycle] = *pattern_;
  std::string letters = opening.empty() ? cycle : opening + ':' + cycle;
  std::ranges::replace(letters, 'x', 'X');
  std::ranges::replace(letters, 'o', 'O');
  return letters;
}

std::strong_ordering TurnOrder::operator<=>(const TurnOrder& other) const {
  if (pattern_ == other.pattern_) return std::strong_ordering::equal;
  if (!pattern_ || !other.pattern_)
    return is_usual() ? std::strong_ordering::less : std::strong_ordering::greater;
  return *pattern_ <=> *other.pattern_;
}

}  // namespace ttt
