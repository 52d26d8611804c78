// The exact chances of a plain game, by counting sets of cells.
// A position with no line is a legal game so far in whatever order its marks came. So the chance
// that a game outlasts t moves is the share of line-free positions among all with t new marks.

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <vector>

#include "analysis/exact.hpp"

namespace ttt {
namespace {

using CellSet = std::uint32_t;  // Bit i is the i-th empty cell.

constexpr std::uint8_t movers_line = 1;
constexpr std::uint8_t opponents_line = 2;

// Folds the values of all its subsets into each set's value: Yates's zeta transform.
template <class T, class Combine>
void fold_subsets(std::span<T> values, Combine combine) {
  constexpr std::size_t fits_cache = 1 << 13;
  const auto fold = [&](std::size_t first, std::size_t end, std::size_t bit) {
    for (std::size_t set = first; set < end; ++set) {
      values[set + bit] = combine(values[set + bit], values[set]);
    }
  };
  if (values.size() <= fits_cache) {
    for (std::size_t bit = 1; bit < values.size(); bit *= 2) {
      for (std::size_t set = 0; set < values.size(); set += 2 * bit) fold(set, set + bit, bit);
    }
    return;
  }
  const std::size_t half = values.size() / 2;
  tbb::parallel_invoke([&] { fold_subsets(values.first(half), combine); },
                       [&] { fold_subsets(values.last(half), combine); });
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, half, fits_cache),
                    [&](const auto& sets) { fold(sets.begin(), sets.end(), half); });
}

template <class Visit>
void for_each_set(int cells, int size, const Visit& visit) {
  for (CellSet set = (CellSet{1} << size) - 1; set < CellSet{1} << cells;) {
    visit(set);
    if (set == 0) return;
    const CellSet carried = set + (set & -set);  // Gosper's step to the next with as many ones.
    set = carried | (set ^ carried) >> (2 + std::countr_zero(set));
  }
}

// For each set of empty cells: who would have a line after marking them.
std::vector<std::uint8_t> lines_in_sets(const Board& start) {
  std::vector<int> bit_of(start.size().cells());
  for (int bit = 0; const int cell : start.empty_cells()) bit_of[cell] = bit++;
  std::vector<std::uint8_t> lines(std::size_t{1} << start.empty_count());
  for (const CellSet set : open_windows(start, start.mover(), bit_of)) lines[set] |= movers_line;
  for (const CellSet set : open_windows(start, opponent(start.mover()), bit_of))
    lines[set] |= opponents_line;
  fold_subsets(std::span(lines), std::bit_or<std::uint8_t>());
  return lines;
}

}  // namespace

Weights weigh_plain_game(const Board& start, const CancelCheck& check_cancel) {
  const int cells = start.empty_count();
  const CellSet all = (CellSet{1} << cells) - 1;
  const std::vector<std::uint8_t> lines = lines_in_sets(start);
  std::vector<std::uint32_t> replies(lines.size());  // The opponent's line-free sets within a set.
  BigInt orders = 1;  // Of the cells. Each number of positions divides it.
  for (int n = 2; n <= cells; ++n) orders *= n;
  Weights weights{{}, orders};  // Its draws are the games that are still open.
  std::uint64_t positions = 1;
  for (int moves = 0; moves <= cells; ++moves) {
    check_cancel();
    const int movers_marks = (moves + 1) / 2;
    if (moves > 0) positions = positions * (cells - moves + 1) / movers_marks;
    if (moves % 2 == 0) {
      std::ranges::fill(replies, 0);
      for_each_set(cells, moves / 2,
                   [&](CellSet set) { replies[set] = (lines[set] & opponents_line) == 0 ? 1 : 0; });
      fold_subsets(std::span(replies), std::plus<std::uint32_t>());
    }
    std::uint64_t line_free = 0;
    for_each_set(cells, movers_marks, [&](CellSet set) {
      if ((lines[set] & movers_line) == 0) line_free += replies[all ^ set];
    });
    const BigInt open = orders * line_free / positions;
    weights.wins_by_move.push_back(std::exchange(weights.draws, open) - open);
  }
  return weights;
}

}  // namespace ttt
