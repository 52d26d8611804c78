#include "game/straight_lines.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstring>
#include <numeric>
#include <vector>

namespace ttt {
namespace {

constexpr int directions_among(int axes) {
  int steps = 1;
  for (int axis = 0; axis < axes; ++axis) steps *= 3;
  return steps / 2;
}

// The numbers 1, 2, 3, ... in balanced ternary. So none is another's opposite, and those that move
// along the first axes alone come first.
constexpr auto all_directions = [] {
  std::array<Point, directions_among(Size::most_axes)> all{};
  for (int number = 1; Point & direction : all) {
    int rest = number++;
    for (int& step : direction) {
      step = (rest + 1) % 3 - 1;
      rest = (rest - step) / 3;
    }
  }
  return all;
}();

// A byte for each, the first lowest, and 0 past the board's end.
std::uint64_t eight_marks_from(std::span<const Mark> marks, std::size_t first) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t eight = 0;
  if (first + 8 <= marks.size()) {
    std::memcpy(&eight, &marks[first], sizeof eight);
    return eight;
  }
  for (std::size_t cell = marks.size(); cell > first; --cell)
    eight = eight << 8 | static_cast<std::uint64_t>(marks[cell - 1]);
  return eight;
}

// One product gathers them in its top byte.
std::uint64_t lowest_bits_of_bytes(std::uint64_t bytes) {
  return (bytes & 0x0101'0101'0101'0101) * 0x0102'0408'1020'4080 >> 56;
}

}  // namespace

// Goes from cell to cell.
struct StraightLines::Walker {
  // One step along the direction for a `sense` of 1, or against it for -1. False at an edge.
  bool step(const Point& direction, int sense) {
    for (int axis = 0, stride = 1; axis < lines.axes_; ++axis) {
      const int side = lines.grid_.size.side(axis);
      int place = point[axis] + sense * direction[axis];
      if (place < 0 || place == side) {
        if (!lines.grid_.wraps_along(axis)) return false;
        place = place < 0 ? side - 1 : 0;
      }
      cell += (place - point[axis]) * stride;
      point[axis] = place;
      stride *= side;
    }
    return true;
  }

  const StraightLines& lines;
  int cell;
  Point point = lines.grid_.point_of(cell);
};

bool StraightLines::makes_line(std::span<const Mark> marks, int cell, Mark mark) const {
  const Walker start{*this, cell};
  return std::ranges::any_of(directions(), [&](const Point& direction) {
    if (!grid_.wraps && !may_be_in_line(marks, cell, mark, direction)) return false;
    int run = 1;
    for (const int sense : {1, -1}) {
      Walker walker = start;
      while (run < in_a_row_ && walker.step(direction, sense) && marks[walker.cell] == mark) ++run;
    }
    return run == in_a_row_ && longest_run(direction) >= in_a_row_;
  });
}

std::array<bool, 2> StraightLines::have_lines(std::span<const Mark> marks) const {
  if (axes_ == 2 && !grid_.wraps) return have_lines_by_rows(marks);
  std::array<bool, 2> have{};
  for (int cell = 0; const Mark mark : marks) {
    bool& has = have[mark == Mark::x ? 0 : 1];
    if (mark != Mark::none && !has) has = makes_line(marks, cell, mark);
    ++cell;
  }
  return have;
}

void StraightLines::for_each_path(const std::function<void(Path)>& visit) const {
  std::vector<Cell> path;
  if (in_a_row_ == 1) {  // Every cell is a window, whatever their order.
    path.resize(grid_.size.cells());
    std::iota(path.begin(), path.end(), 0);
    return visit({path, 1});
  }
  path.reserve(std::size_t{2} * Size::longest_side);
  for (const Point& direction : directions()) {
    if (longest_run(direction) >= in_a_row_ && !is_repeat(direction))
      visit_paths_along(direction, path, visit);
  }
}

// `path` is room for each in turn.
void StraightLines::visit_paths_along(const Point& direction, std::vector<Cell>& path,
                                      const std::function<void(Path)>& visit) const {
  const bool is_ring = is_endless(direction);
  std::bitset<Size::most_cells> is_taken;
  for (int first = 0, cells = grid_.size.cells(); first < cells; ++first) {
    if (is_taken[first]) continue;
    const bool starts_further_back = !is_ring && Walker{*this, first}.step(direction, -1);
    if (starts_further_back) continue;
    path.clear();
    Walker walker{*this, first};
    do {
      path.push_back(static_cast<Cell>(walker.cell));
      is_taken[walker.cell] = true;
    } while (walker.step(direction, 1) && walker.cell != first);

    // A ring goes on into its own start, for the windows that cross the seam.
    const bool has_seam = is_ring && std::ssize(path) > in_a_row_;
    for (int i = 0; has_seam && i + 1 < in_a_row_; ++i) path.push_back(path[i]);
    if (std::ssize(path) >= in_a_row_) visit({path, in_a_row_});
  }
}

// A quick test for a board with edges. It overlooks those, and so passes some runs that are no
// line.
bool StraightLines::may_be_in_line(std::span<const Mark> marks, int cell, Mark mark,
                                   const Point& direction) const {
  int step = direction[0] + direction[1] * grid_.size.width;
  for (int axis = 2, stride = grid_.size.width; axis < axes_; ++axis) {
    stride *= grid_.size.side(axis - 1);
    step += direction[axis] * stride;
  }
  const auto has_mark = [&](std::size_t other) {
    return other < marks.size() && marks[other] == mark;
  };
  int run = 1;
  for (int next = cell + step; run < in_a_row_ && has_mark(next); next += step) ++run;
  for (int next = cell - step; run < in_a_row_ && has_mark(next); next -= step) ++run;
  return run == in_a_row_;
}

std::span<const Point> StraightLines::directions() const {
  return std::span(all_directions).first(directions_among(axes_));
}

// The most different cells in a row: until the first edge, or else until the first comes again.
int StraightLines::longest_run(const Point& direction) const {
  int to_edge = Size::most_cells;
  int round = 1;
  for (int axis = 0; axis < axes_; ++axis) {
    if (direction[axis] == 0) continue;
    if (grid_.wraps_along(axis)) {
      round = std::lcm(round, grid_.size.side(axis));
    } else {
      to_edge = std::min(to_edge, grid_.size.side(axis));
    }
  }
  return is_endless(direction) ? round : to_edge;
}

// Round a side of 2, a step back is a step on, and round a side of 1 it is no step.
bool StraightLines::is_repeat(const Point& direction) const {
  int last_step = 1;  // Along the last axis on which the two senses differ.
  for (int axis = 0; axis < axes_; ++axis) {
    const int step = direction[axis];
    const int side = grid_.size.side(axis);
    const bool is_short_ring = grid_.wraps_along(axis) && side <= 2;
    if (is_short_ring && (step < 0 || step >= side)) return true;
    if (!is_short_ring && step != 0) last_step = step;
  }
  return last_step < 0;
}

bool StraightLines::is_endless(const Point& direction) const {
  for (int axis = 0; axis < axes_; ++axis) {
    if (direction[axis] != 0 && !grid_.wraps_along(axis)) return false;
  }
  return true;
}

// A flat grid is judged a row at a time, with a bit for each column.
std::array<bool, 2> StraightLines::have_lines_by_rows(std::span<const Mark> marks) const {
  static_assert(static_cast<int>(Mark::x) == 1 && static_cast<int>(Mark::o) == 2);
  using Both = std::array<std::uint64_t, 2>;  // X's and O's.
  const int width = grid_.size.width;
  const int height = grid_.size.height;
  const std::uint64_t in_row = ~std::uint64_t{0} >> (64 - width);
  std::array<Both, Size::longest_side> rows;
  for (int row = 0; row < height; ++row) {
    Both bits{};
    for (int column = 0; column < width; column += 8) {
      const std::uint64_t eight = eight_marks_from(marks, row * width + column);
      for (const int side : {0, 1}) bits[side] |= lowest_bits_of_bytes(eight >> side) << column;
    }
    rows[row] = {bits[0] & in_row, bits[1] & in_row};
  }
  Both lines{};
  for (int row = 0; row < height; ++row) {
    for (const int side : {0, 1}) {
      const std::uint64_t bits = rows[row][side];
      std::uint64_t along = bits;
      for (int i = 1; i < in_a_row_; ++i) along &= along >> 1;
      lines[side] |= along;
      if (row + in_a_row_ > height) continue;
      std::array ends{bits, bits, bits};
      for (int i = 1; i < in_a_row_; ++i) {
        const std::uint64_t next = rows[row + i][side];
        ends = {ends[0] << 1 & next, ends[1] & next, ends[2] >> 1 & next};
      }
      lines[side] |= ends[0] | ends[1] | ends[2];
    }
  }
  return {lines[0] != 0, lines[1] != 0};
}

}  // namespace ttt
