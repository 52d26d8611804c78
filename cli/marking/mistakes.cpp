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
constexpr std::array<Cells, 8> lab_lines{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
constexpr unsigned all_rows = 0b111;
constexpr unsigned both_diagonals = 0b1100'0000;

// Who has won if both have a line. That can only be if play goes on.
enum class Both : std::uint8_t { never, x, o, first_found, last_made, neither };

struct Mistake {
  std::string_view name;
  unsigned unchecked = 0;  // Lines.
  Both both = Both::never;
  bool full_board_is_draw = false;
  bool takes_next_free = false;  // If the cell that it drew is taken.
  Outcome first_player = x_win;
};

constexpr std::string_view plays_on = "playing on after a win";
constexpr auto usual_mistakes = std::to_array<Mistake>({
    {.name = "a diagonal is not checked", .unchecked = 0b1000'0000},
    {.name = "the diagonals are not checked", .unchecked = both_diagonals},
    {.name = "the rows or the columns are not checked", .unchecked = all_rows},
    {.name = "a row or a column is not checked", .unchecked = 0b100},
    {.name = "a row or a column is not checked", .unchecked = 0b010},
    {.name = "the last row and column are not checked", .unchecked = 0b100'100},
    {.name = "a win on the ninth move is counted as a draw", .full_board_is_draw = true},
    {.name = plays_on, .both = Both::x},
    {.name = plays_on, .both = Both::o},
    {.name = plays_on, .both = Both::first_found},
    {.name = plays_on, .both = Both::last_made},
    {.name = plays_on, .both = Both::neither},
    {.name = "taking the next free cell when the drawn one is taken", .takes_next_free = true},
    {.name = "O moves first, or the two counts are swapped", .first_player = o_win},
});

struct Stage {
  std::array<Cells, 2> marks{};  // X's and O's.
  Outcome last_line = drawn;     // Whose the latest line is.

  [[nodiscard]] Cells taken() const { return marks[0] | marks[1]; }
  auto operator<=>(const Stage&) const = default;
};

// The checked lines that these cells hold.
unsigned lines_in(Cells cells, const Mistake& mistake) {
  unsigned held = 0;
  for (std::size_t i = 0; i < lab_lines.size(); ++i)
    held |= (cells & lab_lines[i]) == lab_lines[i] ? 1 << i : 0;
  return held & ~mistake.unchecked;
}

// Nothing while the game goes on.
std::optional<Outcome> ending(const Stage& stage, const Mistake& mistake) {
  const bool is_full = stage.taken() == full;
  if (!is_full && (stage.last_line == drawn || mistake.both != Both::never)) return std::nullopt;
  if (is_full && mistake.full_board_is_draw) return drawn;
  const unsigned xs = lines_in(stage.marks[x_win], mistake);
  const unsigned os = lines_in(stage.marks[o_win], mistake);
  if (xs == 0 || os == 0 || mistake.both == Both::last_made) return stage.last_line;
  if (mistake.both == Both::first_found)
    return std::countr_zero(xs) < std::countr_zero(os) ? x_win : o_win;
  if (mistake.both == Both::neither) return drawn;
  return mistake.both == Both::x ? x_win : o_win;
}

// The cells that a move picks from, each as often as it is likely.
std::vector<Cells> picks(Cells taken, const Mistake& mistake) {
  std::vector<Cells> cells;
  for (int drawn_cell = 0; drawn_cell < 9; ++drawn_cell) {
    int cell = drawn_cell;
    while (mistake.takes_next_free && (taken >> cell & 1) != 0) cell = (cell + 1) % 9;
    if ((taken >> cell & 1) == 0) cells.push_back(1U << cell);
  }
  return cells;
}

// Passes the chance of each stage on to those that follow it, a move at a time.
Shares chances_under(const Mistake& mistake) {
  Shares chances{};
  std::map<Stage, double> open{{{}, 1}};
  for (int mover = mistake.first_player; !open.empty(); mover = 1 - mover) {
    for (const auto& [stage, chance] : std::exchange(open, {})) {
      const std::vector<Cells> cells = picks(stage.taken(), mistake);
      for (const Cells cell : cells) {
        Stage next = stage;
        next.marks[mover] |= cell;
        if (lines_in(next.marks[mover], mistake) != lines_in(stage.marks[mover], mistake))
          next.last_line = outcomes[mover];
        const std::optional<Outcome> outcome = ending(next, mistake);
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
    std::vector<Shares> all(usual_mistakes.size());
    std::ranges::transform(usual_mistakes, all.begin(), chances_under);
    return all;
  }();
  std::multimap<double, std::string_view> by_misfit;
  for (std::size_t i = 0; i < usual_mistakes.size(); ++i)
    by_misfit.emplace(misfit(counts, chances[i]), usual_mistakes[i].name);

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
