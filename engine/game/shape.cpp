#include "game/shape.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "game/straight_lines.hpp"
#include "game/symmetries.hpp"

namespace ttt {
namespace {

bool is_all(const LineList::Set& set, std::span<const Mark> marks, Mark mark, int but_for = -1) {
  return std::ranges::all_of(set,
                             [&](Cell cell) { return cell == but_for || marks[cell] == mark; });
}

// A set that goes on from the last one, by all but one cell, shares its path. So the windows of a
// grid make its rows again, and are searched as fast.
void for_each_listed_path(std::span<const LineList::Set> sets,
                          const std::function<void(Path)>& visit) {
  std::multimap<LineList::Set, Cell> last_cell_by_rest;
  for (const LineList::Set& set : sets) {
    last_cell_by_rest.emplace(LineList::Set(set.begin(), set.end() - 1), set.back());
  }
  while (!last_cell_by_rest.empty()) {
    std::vector<Cell> path = last_cell_by_rest.begin()->first;
    const std::ptrdiff_t rest = std::ssize(path);
    for (auto next = last_cell_by_rest.begin(); next != last_cell_by_rest.end();) {
      path.push_back(next->second);
      last_cell_by_rest.erase(next);
      next = last_cell_by_rest.find({path.end() - rest, path.end()});
    }
    visit({path, static_cast<int>(rest) + 1});
  }
}

}  // namespace

Shape::Shape(Size size, int in_a_row, bool has_gravity, bool wraps)
    : grid_{size, has_gravity, wraps}, in_a_row_(in_a_row) {
  int longest = 0;
  for (int axis = 0; axis < size.axes(); ++axis) longest = std::max(longest, size.side(axis));
  if (in_a_row < 1 || in_a_row > longest) {
    throw bad_input("{} in a row does not fit a {} board; choose from 1 to {}", in_a_row,
                    size_text(size), longest);
  }
}

Shape::Shape(Size size, LineList lines, bool has_gravity)
    : grid_{size, has_gravity}, in_a_row_(0), listed_(std::move(lines)) {
  if (listed_.highest_cell() >= cells_) {
    throw bad_input(
        "the lines have cell {}, which is off the {} `board`; its cells run from 0 to {}",
        listed_.highest_cell(), size_text(size), cells_ - 1);
  }
}

int Shape::column_of(int cell) const {
  const int layer = cell / (size().width * size().height);
  return layer * size().width + cell % size().width;
}

std::optional<int> Shape::first_floating(std::span<const Mark> marks) const {
  const int width = size().width;
  const int layer_cells = width * size().height;
  for (int layer = 0; layer < cells_; layer += layer_cells) {
    for (int cell = layer; cell + width < layer + layer_cells; ++cell) {
      // One test and not two, since which cells are marked cannot be foreseen.
      const int is_empty = marks[cell] == Mark::none ? 1 : 0;
      const int is_empty_below = marks[cell + width] == Mark::none ? 1 : 0;
      if (is_empty < is_empty_below) return cell;
    }
  }
  return std::nullopt;
}

std::optional<int> Shape::support_of(int cell) const {
  if (!has_gravity() || cells_from(cell) == size().height) return std::nullopt;
  return cell + size().width;
}

std::optional<int> Shape::resting_on(int cell) const {
  if (!has_gravity() || cells_from(cell) == 1) return std::nullopt;
  return cell - size().width;
}

bool Shape::makes_line(std::span<const Mark> marks, int cell, Mark mark) const {
  if (!listed_) return StraightLines(grid_, in_a_row_).makes_line(marks, cell, mark);
  return std::ranges::any_of(listed_.sets_through(cell), [&](int number) {
    return is_all(listed_.sets()[number], marks, mark, cell);
  });
}

std::array<bool, 2> Shape::have_lines(std::span<const Mark> marks) const {
  if (!listed_) return StraightLines(grid_, in_a_row_).have_lines(marks);
  const auto has_line = [&](Mark mark) {
    return std::ranges::any_of(listed_.sets(),
                               [&](const LineList::Set& set) { return is_all(set, marks, mark); });
  };
  return {has_line(Mark::x), has_line(Mark::o)};
}

void Shape::for_each_path(const std::function<void(Path)>& visit) const {
  if (listed_) return for_each_listed_path(listed_.sets(), visit);
  StraightLines(grid_, in_a_row_).for_each_path(visit);
}

void Shape::for_each_window(const std::function<void(Window)>& visit) const {
  for_each_path([&](Path path) {
    for (std::size_t first = 0; first + path.window_length <= path.cells.size(); ++first) {
      visit(path.cells.subspan(first, path.window_length));
    }
  });
}

std::vector<int> Shape::orbits(std::span<const Mark> marks) const {
  if (!listed_) return orbits_on(grid_, marks);
  std::vector<int> each_alone(cells_);  // No symmetry of listed lines is taken for granted.
  std::iota(each_alone.begin(), each_alone.end(), 0);
  return each_alone;
}

}  // namespace ttt
