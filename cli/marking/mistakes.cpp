#include "marking/mistakes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <vector>

#include "analysis/fit.hpp"
#include "base/text.hpp"

namespace ttt::cli {
namespace {

using Shares = PerOutcome<double>;
using Cells = unsigned;  // A bit for each cell, so an octal digit for each row.

constexpr Cells full = 0777;
// In the order in which a program looks at them. A set of lines has a bit for each.
constexpr std::array<Cells, 8> lines{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
constexpr unsigned rows = 0b111;
constexpr unsigned diagonals = 0b1100'0000;

// Who has won if both have a line. That can only be if play goes on.
enum class Both : std::uint8_t { never, x, o, first_found, last_made, neither };

struct Rules {
  std::string_view mistake;
  unsigned unchecked = 0;  // Lines.
  Both both = Both::never;
  bool full_board_is_draw = false;
  bool takes_next_free = false;  // If the cell that it drew is taken.
  Outcome first_player = x_win;
};

constexpr std::string_view plays_on = "playing on after a win";
constexpr auto mistaken = std::to_array<Rules>({
    {.mistake = "a diagonal is not checked", .unchecked = 0b1000'0000},
    {.mistake = "the diagonals are not checked", .unchecked = diagonals},
    {.mistake = "the rows or the columns are not checked", .unchecked = rows},
    {.mistake = "a row or a column is not checked", .unchecked = 0b100},
    {.mistake = "a row or a column is not checked", .unchecked = 0b010},
    {.mistake = "the last row and column are not checked", .unchecked = 0b100'100},
    {.mistake = "a win on the ninth move is counted as a draw", .full_board_is_draw = true},
    {.mistake = plays_on, .both = Both::x},
    {.mistake = plays_on, .both = Both::o},
    {.mistake = plays_on, .both = Both::first_found},
    {.mistake = plays_on, .both = Both::last_made},
    {.mistake = plays_on, .both = Both::neither},
    {.mistake = "taking the next free cell when the drawn one is taken", .takes_next_free = true},
    {.mistake = "O moves first, or the two counts are swapped", .first_player = o_win},
});

struct Stage {
  std::array<Cells, 2> marks{};  // X's and O's.
  Outcome last_line = drawn;     // Whose the latest line is.

  [[nodiscard]] Cells taken() const { return marks[0] | marks[1]; }
  auto operator<=>(const Stage&) const = default;
};

// The checked lines that these cells hold.
unsigned lines_in(Cells cells, const Rules& rules) {
  unsigned held = 0;
  for (std::size_t i = 0; i < lines.size(); ++i)
    held |= (cells & lines[i]) == lines[i] ? 1 << i : 0;
  return held & ~rules.unchecked;
}

// Nothing while the game goes on.
std::optional<Outcome> ending(const Stage& stage, const Rules& rules) {
  const bool is_full = stage.taken() == full;
  if (!is_full && (stage.last_line == drawn || rules.both != Both::never)) return std::nullopt;
  if (is_full && rules.full_board_is_draw) return drawn;
  const unsigned xs = lines_in(stage.marks[x_win], rules);
  const unsigned os = lines_in(stage.marks[o_win], rules);
  if (xs == 0 || os == 0 || rules.both == Both::last_made) return stage.last_line;
  if (rules.both == Both::first_found)
    return std::countr_zero(xs) < std::countr_zero(os) ? x_win : o_win;
  if (rules.both == Both::neither) return drawn;
  return rules.both == Both::x ? x_win : o_win;
}

// The cells that a move picks from, each as often as it is likely.
std::vector<Cells> picks(Cells taken, const Rules& rules) {
  std::vector<Cells> cells;
  for (int drawn_cell = 0; drawn_cell < 9; ++drawn_cell) {
    int cell = drawn_cell;
    while (rules.takes_next_free && (taken >> cell & 1) != 0) cell = (cell + 1) % 9;
    if ((taken >> cell & 1) == 0) cells.push_back(1U << cell);
  }
  return cells;
}

// Passes the chance of each stage on to those that follow it, a move at a time.
Shares chances_under(const Rules& rules) {
  Shares chances{};
  std::map<Stage, double> open{{{}, 1}};
  for (int mover = rules.first_player; !open.empty(); mover = 1 - mover) {
    for (const auto& [stage, chance] : std::exchange(open, {})) {
      const std::vector<Cells> cells = picks(stage.taken(), rules);
      for (const Cells cell : cells) {
        Stage next = stage;
        next.marks[mover] |= cell;
        if (lines_in(next.marks[mover], rules) != lines_in(stage.marks[mover], rules))
          next.last_line = outcomes[mover];
        const std::optional<Outcome> outcome = ending(next, rules);
        (outcome ? chances[*outcome] : open[next]) += chance / static_cast<double>(cells.size());
      }
    }
  }
  return chances;
}

// Pearson's chi-square.
double misfit(const Counts& counts, const Shares& chances) {
  double sum = 0;
  for (const Outcome o : outcomes) {
    const double expected = static_cast<double>(total(counts)) * chances[o];
    const double excess = static_cast<double>(counts[o]) - expected;
    sum += excess * excess / expected;
  }
  return sum;
}

// Whether the counts are those of `period` games that come round and round.
bool fits_cycle(const Sample& sample, std::uint64_t period) {
  const std::uint64_t rounds = sample.games() / period;
  std::uint64_t in_cycle = 0;
  for (const std::uint64_t count : sample.counts) {
    if (count % rounds > count / rounds) return false;  // More than the last, unfinished round has.
    in_cycle += count / rounds;
  }
  return in_cycle == period;
}

}  // namespace

std::string mistake_behind(const Counts& counts) {
  constexpr double least_p_value = 1e-4;
  constexpr double nearly_as_good = 4;  // In chi-square.
  static const std::vector<Shares> chances = [] {
    std::vector<Shares> all(mistaken.size());
    std::ranges::transform(mistaken, all.begin(), chances_under);
    return all;
  }();
  std::multimap<double, std::string_view> by_misfit;
  for (std::size_t i = 0; i < mistaken.size(); ++i)
    by_misfit.emplace(misfit(counts, chances[i]), mistaken[i].mistake);

  std::vector<std::string_view> names;
  for (const auto& [statistic, name] : by_misfit) {
    const bool fits = statistic <= by_misfit.begin()->first + nearly_as_good &&
                      chi_square_tail(statistic, outcomes.size() - 1) >= least_p_value;
    if (fits && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return join(names, ", or else ");
}

// Every game makes the same swaps. If the deck is not sorted in between, the games go round with
// the order of that permutation, which for nine cards is at most 20. Long cycles fit anything
// short.
bool games_repeat(std::span<const Sample> samples) {
  double balance = 0;
  for (const Sample& sample : samples) {
    const std::uint64_t longest = std::min<std::uint64_t>(1 + sample.games() / 500, 20);
    bool repeats = false;
    for (std::uint64_t period = 1; period <= longest; ++period)
      repeats = repeats || fits_cycle(sample, period);
    balance += (repeats ? 1 : -1) * static_cast<double>(sample.games());
  }
  return balance > 0;
}

}  // namespace ttt::cli
