#include "marking/mistakes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/fit.hpp"
#include "base/text.hpp"

namespace ttt::cli {
namespace {

// The lab's game as a faulty program plays it. The defaults are the right rules.
struct WrongRules {
  // What a cell does that is drawn though it is taken. `moves_on` goes to the next free one, and
  // after `costs_move` the same player tries again. `is_stolen` overwrites only the opponent's.
  enum class Taken : std::uint8_t {
    is_redrawn,
    moves_on,
    is_overwritten,
    is_stolen,
    costs_turn,
    costs_move
  };
  // When the program looks for lines, besides after the last move.
  enum class Check : std::uint8_t { always, after_x, after_o, at_end };
  // What three empty cells do. They end the game only from the fifth move on: a program that
  // looks earlier ends every game alike.
  enum class EmptyLine : std::uint8_t { is_no_line, hides_later_lines, wins_for_mover, draws };
  // Who has won if both have a line. `mover_always` holds even if only the opponent has one.
  enum class Both : std::uint8_t { first_found, x, o, last_made, neither, mover_always };

  unsigned unchecked = 0;  // A bit for each line: the rows, the columns, and then the diagonals.
  Taken taken = Taken::is_redrawn;
  bool goes_on_until_full = false;  // And not for nine moves.
  Check check = Check::always;
  EmptyLine empty_line = EmptyLine::is_no_line;
  Both both = Both::first_found;
  bool last_win_is_draw = false;
  double x_starts = 1;  // The share of the games.
};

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

// Worked out to about six digits, by passing each position's chance on to those that follow it.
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

struct Mistake {
  std::string_view name;
  PerOutcome<double> chances;
};

std::vector<Mistake> usual_mistakes() {
  using enum WrongRules::Taken;
  using enum WrongRules::Check;
  using enum WrongRules::EmptyLine;
  using Both = WrongRules::Both;
  const PerOutcome<double> fair = chances_under({});
  std::vector<Mistake> all;
  const auto add = [&](std::string_view name, std::initializer_list<WrongRules> forms) {
    for (const WrongRules& rules : forms) {
      const PerOutcome<double> chances = chances_under(rules);
      if (std::abs(chances[x_win] - fair[x_win]) + std::abs(chances[drawn] - fair[drawn]) > 1e-6)
        all.push_back({name, chances});  // Some forms of a mistake do no harm.
    }
  };
  add("a diagonal is not checked", {{.unchecked = 0b1000'0000}});
  add("the diagonals are not checked", {{.unchecked = 0b1100'0000}});
  add("the rows or the columns are not checked", {{.unchecked = 0b111}});
  add("a row or a column is not checked", {{.unchecked = 0b100}, {.unchecked = 0b010}});
  add("the last row and column are not checked", {{.unchecked = 0b100'100}});
  add("a win on the ninth move is counted as a draw", {{.last_win_is_draw = true}});
  add("taking the next free cell when the drawn one is taken", {{.taken = moves_on}});
  add("a taken cell is overwritten", {{.taken = is_overwritten},
                                      {.taken = is_overwritten, .goes_on_until_full = true},
                                      {.taken = is_stolen}});
  add("a taken cell costs the turn",
      {{.taken = costs_turn}, {.taken = costs_turn, .goes_on_until_full = true}});
  add("a taken cell costs one of the nine moves", {{.taken = costs_move}});
  add("O moves first, or the two counts are swapped", {{.x_starts = 0}});
  add("the player who starts alternates or is random, or the turn is kept from the last game",
      {{.x_starts = 0.5}});
  add("three empty cells count as a line",
      {{.empty_line = hides_later_lines},
       {.empty_line = hides_later_lines, .both = Both::mover_always},
       {.empty_line = wins_for_mover},
       {.empty_line = draws}});
  for (const Both both : {Both::x, Both::o, Both::first_found, Both::last_made, Both::neither}) {
    add("playing on after a win", {{.check = at_end, .both = both}});
    add("wins are checked only once a round",
        {{.check = after_x, .both = both}, {.check = after_o, .both = both}});
  }
  add("wins are checked only once a round",
      {{.check = after_o, .both = Both::mover_always},
       {.check = after_o, .both = Both::o, .last_win_is_draw = true},
       {.check = after_o, .both = Both::first_found, .last_win_is_draw = true}});
  return all;
}

// Pearson's chi-square.
double misfit(const Counts& counts, const PerOutcome<double>& chances) {
  double sum = 0;
  for (const Outcome o : outcomes) {
    const double expected = static_cast<double>(total(counts)) * chances[o];
    const double excess = static_cast<double>(counts[o]) - expected;
    sum += excess * excess / std::max(expected, 1e-9);
  }
  return sum;
}

}  // namespace

std::string mistake_behind(const Counts& counts) {
  constexpr double least_p_value = 1e-4;
  constexpr double nearly_as_good = 4;  // In chi-square.
  static const std::vector<Mistake> mistakes = usual_mistakes();
  std::multimap<double, std::string_view> by_misfit;
  for (const auto& [name, chances] : mistakes) by_misfit.emplace(misfit(counts, chances), name);

  std::vector<std::string_view> names;
  for (const auto& [statistic, name] : by_misfit) {
    const bool fits = statistic <= by_misfit.begin()->first + nearly_as_good &&
                      chi_square_tail(statistic, outcomes.size() - 1) >= least_p_value;
    if (fits && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return join(names, ", or else ");
}

}  // namespace ttt::cli
