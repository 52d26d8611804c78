#include "marking/wrong_rules.hpp"

#include <array>
#include <bit>
#include <optional>
#include <unordered_map>
#include <utility>

namespace ttt::cli {
namespace {

using Cells = std::uint16_t;  // A bit for each cell, so an octal digit for each row.

constexpr Cells all_cells = 0777;

struct Stage {
  std::array<Cells, 2> marks{};  // X's and O's.
  std::uint16_t mover = x_win;
  std::uint16_t last_line = drawn;  // Whose the latest line is, where that matters.

  [[nodiscard]] Cells free() const { return all_cells & ~(marks[0] | marks[1]); }
};

// The checked lines that these cells hold, with the first that a program looks at lowest.
unsigned lines_in(Cells cells, const WrongRules& rules) {
  static constexpr auto table = [] {
    constexpr std::array<Cells, 8> lines{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    std::array<unsigned, all_cells + 1> held{};
    for (std::size_t set = 0; set < held.size(); ++set) {
      for (std::size_t i = 0; i < lines.size(); ++i)
        held[set] |= (set & lines[i]) == lines[i] ? 1 << i : 0;
    }
    return held;
  }();
  return table[cells] & ~rules.unchecked;
}

// Of a stage in which some line has been found.
Outcome winner_of(const Stage& stage, unsigned xs, unsigned os, WrongRules::Both both) {
  using enum WrongRules::Both;
  if (both == mover_always) return outcomes[stage.mover];
  if (xs == 0 || os == 0 || both == first_found)
    return std::countr_zero(xs) < std::countr_zero(os) ? x_win : o_win;
  if (both == last_made) return outcomes[stage.last_line];
  if (both == neither) return drawn;
  return both == x ? x_win : o_win;
}

// After the mover has made move number `move`, counted from 1. Nothing while the game goes on.
std::optional<Outcome> ending(const Stage& stage, int move, const WrongRules& rules) {
  using enum WrongRules::Check;
  using enum WrongRules::EmptyLine;
  const bool is_last = rules.goes_on_until_full ? stage.free() == 0 : move == 9;
  if (is_last && rules.last_win_is_draw) return drawn;
  if (!is_last && rules.check != always &&
      rules.check != (stage.mover == x_win ? after_x : after_o))
    return std::nullopt;

  const unsigned xs = lines_in(stage.marks[x_win], rules);
  const unsigned os = lines_in(stage.marks[o_win], rules);
  const unsigned empty = rules.empty_line == is_no_line ? 0 : lines_in(stage.free(), rules);
  if (std::countr_zero(xs | os) < std::countr_zero(empty))
    return winner_of(stage, xs, os, rules.both);
  if (empty != 0 && move >= 5 && rules.empty_line != hides_later_lines)
    return rules.empty_line == draws ? drawn : outcomes[stage.mover];
  return is_last ? std::optional(drawn) : std::nullopt;
}

Cells drawable_in(const Stage& stage, const WrongRules& rules) {
  using enum WrongRules::Taken;
  if (rules.taken == is_redrawn) return stage.free();
  return rules.taken == is_stolen ? all_cells ^ stage.marks[stage.mover] : all_cells;
}

// The mover has drawn `cell`.
Stage after_drawing(Stage stage, Cells cell, const WrongRules& rules) {
  using enum WrongRules::Taken;
  while (rules.taken == moves_on && (cell & stage.free()) == 0)
    cell = static_cast<Cells>(cell * 2 % all_cells);
  if (rules.taken != is_overwritten && rules.taken != is_stolen) cell &= stage.free();
  const unsigned lines_before = lines_in(stage.marks[stage.mover], rules);
  stage.marks[stage.mover] |= cell;
  stage.marks[1 - stage.mover] &= ~cell;
  if (rules.both == WrongRules::Both::last_made &&
      lines_in(stage.marks[stage.mover], rules) != lines_before)
    stage.last_line = stage.mover;
  return stage;
}

}  // namespace

PerOutcome<double> chances_under(const WrongRules& rules) {
  using enum WrongRules::Taken;
  // A game that goes on until the board is full may never end.
  constexpr double negligible = 1e-10;
  const auto key = [](const Stage& stage) { return std::bit_cast<std::uint64_t>(stage); };
  PerOutcome<double> chances{};
  std::unordered_map<std::uint64_t, double> open{{key({.mover = x_win}), rules.x_starts},
                                                 {key({.mover = o_win}), 1 - rules.x_starts}};
  for (int move = 1; !open.empty(); ++move) {
    for (const auto& [bits, chance] : std::exchange(open, {})) {
      const auto stage = std::bit_cast<Stage>(bits);
      const Cells drawable = drawable_in(stage, rules);
      for (Cells cell = 1; cell < all_cells && chance > negligible; cell *= 2) {
        if ((cell & drawable) == 0) continue;
        Stage next = after_drawing(stage, cell, rules);
        const std::optional<Outcome> outcome = ending(next, move, rules);
        if (rules.taken != costs_move || next.marks != stage.marks) next.mover ^= 1;
        (outcome ? chances[*outcome] : open[key(next)]) += chance / std::popcount(drawable);
      }
    }
  }
  return chances;
}

}  // namespace ttt::cli
