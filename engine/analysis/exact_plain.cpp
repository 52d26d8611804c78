// The exact chances of a plain game, by counting sets of cells.
// A position with no line is a legal game so far in whatever order its marks came. So the chance
// that a game outlasts t moves is the share of line-free positions among all with t new marks.

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <span>
#include <vector>

#include "analysis/exact.hpp"

namespace ttt {
namespace {

using CellSet = std::uint32_t;  // Bit i is the i-th empty cell.

// A set's flag for a line of that side.
constexpr std::uint8_t line_of(Mark side) { return static_cast<std::uint8_t>(side); }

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
  for (const Mark side : {Mark::x, Mark::o}) {
    for (const CellSet set : open_windows(start, side, bit_of)) lines[set] |= line_of(side);
  }
  fold_subsets(std::span(lines), std::bit_or<std::uint8_t>());
  return lines;
}

// Counts the positions with no line. For each set of cells, a table has the line-free sets of the
// `inner` side within it. So the sets of the other side can each look up what their rest holds.
class LineFreePositions {
 public:
  LineFreePositions(const Board& start, Mark inner)
      : cells_(start.empty_count()),
        inner_(inner),
        lines_(lines_in_sets(start)),
        within_(lines_.size()) {}

  /// With so many new marks of each side.
  std::uint64_t count(const std::array<int, 2>& marks) {
    if (marks[side_of(inner_)] != inner_marks_) tabulate(marks[side_of(inner_)]);
    const Mark outer = opponent(inner_);
    const CellSet all = (CellSet{1} << cells_) - 1;
    std::uint64_t positions = 0;
    for_each_set(cells_, marks[side_of(outer)], [&](CellSet set) {
      if (is_line_free(set, outer)) positions += within_[all ^ set];
    });
    return positions;
  }

 private:
  [[nodiscard]] bool is_line_free(CellSet set, Mark side) const {
    return (lines_[set] & line_of(side)) == 0;
  }

  void tabulate(int inner_marks) {
    inner_marks_ = inner_marks;
    std::ranges::fill(within_, 0);
    for_each_set(cells_, inner_marks,
                 [&](CellSet set) { within_[set] = is_line_free(set, inner_) ? 1 : 0; });
    fold_subsets(std::span(within_), std::plus<std::uint32_t>());
  }

  int cells_;
  Mark inner_;
  std::vector<std::uint8_t> lines_;
  std::vector<std::uint32_t> within_;
  int inner_marks_ = -1;  // In the sets that the table counts.
};

// Each of its moves costs a new table.
Mark side_with_fewer_moves(const Board& start) {
  const TurnOrder& order = start.turns().order;
  const int moves_of_x =
      order.moves_of_x(start.shape().cells()) - order.moves_of_x(start.marked_count());
  return 2 * moves_of_x < start.empty_count() ? Mark::x : Mark::o;
}

}  // namespace

Weights weigh_plain_game(const Board& start, const CancelCheck& check_cancel) {
  const int cells = start.empty_count();
  LineFreePositions line_free(start, side_with_fewer_moves(start));
  BigInt orders = 1;  // Of the cells. Each number of positions divides it.
  for (int n = 2; n <= cells; ++n) orders *= n;

  std::vector<BigInt> wins_by_move{0};
  BigInt open = orders;
  std::array<int, 2> marks{};
  std::uint64_t positions = 1;  // With those marks.
  for (int move = 0; move < cells && open > 0; ++move) {
    check_cancel();
    int& movers_marks = marks[side_of(start.mover(move))];
    ++movers_marks;
    positions = positions * (cells - move) / movers_marks;
    const BigInt still_open = orders * line_free.count(marks) / positions;
    wins_by_move.push_back(open - still_open);
    open = still_open;
  }
  return {wins_by_move, open};
}

}  // namespace ttt
