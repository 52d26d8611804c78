// A torus with six sides has 189 million symmetries, so they are not listed. A few that generate
// all the others give the same orbits. As in Sims's stabiliser chains, it is enough to have the
// shifts, and one symmetry for each way in which the first axis that does not stay can go.

#include "game/symmetries.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace ttt {
namespace {

// Axis i of the image is axis `source[i]` of the original, mirrored if bit i says so, and shifted.
struct Symmetry {
  Point source{0, 1, 2, 3, 4, 5};
  unsigned mirrored = 0;
  Point shift{};

  [[nodiscard]] bool mirrors(int axis) const { return (mirrored >> axis & 1) != 0; }
};

class OrbitFinder {
 public:
  OrbitFinder(const Grid& grid, std::span<const Mark> marks)
      : grid_(grid), marks_(marks), axes_(grid.size.axes()), lower_(marks.size()) {
    std::iota(lower_.begin(), lower_.end(), 0);
    for (int cell = 0; cell < std::ssize(marks); ++cell) {
      points_.push_back(grid.point_of(cell));
      if (marks[cell] != Mark::none) marked_.push_back(cell);
    }
    // Where one cell goes settles the shift, and it can only go to a cell with the same mark.
    anchor_ = marked_.empty() ? 0 : marked_.front();
    for (int cell = 0; cell < std::ssize(marks); ++cell) {
      if (marks[cell] == marks[anchor_]) anchor_images_.push_back(cell);
    }
  }

  std::vector<int> find() {
    add_shifts();
    add_turns_and_reflections();
    for (int cell = 0; cell < std::ssize(lower_); ++cell) lower_[cell] = lowest(cell);
    return lower_;
  }

 private:
  void add_shifts() {
    for (const int image : anchor_images_) {
      if (lowest(image) != lowest(anchor_)) try_to_add({}, image);
    }
  }

  void add_turns_and_reflections() {
    std::set<std::array<int, 3>> ways_found;
    Symmetry turn;
    do {
      for (turn.mirrored = 0; turn.mirrored < 1U << axes_; ++turn.mirrored) {
        const int axis = first_moved_axis(turn);
        if (axis == axes_ || !fits_grid(turn)) continue;
        const std::array way{axis, turn.source[axis], turn.mirrors(axis) ? 1 : 0};
        if (ways_found.contains(way)) continue;
        const auto works = [&](int image) { return try_to_add(turn, image); };
        if (std::ranges::any_of(anchor_images_, works)) ways_found.insert(way);
      }
    } while (std::next_permutation(turn.source.begin(), turn.source.begin() + axes_));
  }

  [[nodiscard]] int first_moved_axis(const Symmetry& turn) const {
    int axis = 0;
    while (axis < axes_ && turn.source[axis] == axis && !turn.mirrors(axis)) ++axis;
    return axis;
  }

  [[nodiscard]] bool fits_grid(const Symmetry& turn) const {
    for (int axis = 0; axis < axes_; ++axis) {
      const bool stays = turn.source[axis] == axis && !turn.mirrors(axis);
      if (grid_.size.side(turn.source[axis]) != grid_.size.side(axis)) return false;
      if (grid_.falls_along(axis) && !stays) return false;
    }
    return true;
  }

  // Shifts the turn so that the anchor goes to `image`. If that keeps the marks, it joins the
  // orbits.
  bool try_to_add(Symmetry turn, int image) {
    const Point unshifted = image_of(anchor_, turn);
    for (int axis = 0; axis < axes_; ++axis) {
      const int side = grid_.size.side(axis);
      turn.shift[axis] = (points_[image][axis] - unshifted[axis] + side) % side;
      if (turn.shift[axis] != 0 && !grid_.wraps_along(axis)) return false;
    }
    const auto image_cell = [&](int cell) { return grid_.cell_at(image_of(cell, turn)); };
    const auto is_kept = [&](int cell) { return marks_[image_cell(cell)] == marks_[cell]; };
    if (!std::ranges::all_of(marked_, is_kept)) return false;
    for (int cell = 0; cell < std::ssize(marks_); ++cell) join(cell, image_cell(cell));
    return true;
  }

  [[nodiscard]] Point image_of(int cell, const Symmetry& symmetry) const {
    Point image{};
    for (int axis = 0; axis < axes_; ++axis) {
      const int side = grid_.size.side(axis);
      const int place = points_[cell][symmetry.source[axis]];
      image[axis] = (symmetry.mirrors(axis) ? side - 1 - place : place) + symmetry.shift[axis];
      if (image[axis] >= side) image[axis] -= side;
    }
    return image;
  }

  // These two are a union-find, with path halving.
  int lowest(int cell) {
    while (lower_[cell] != cell) {
      lower_[cell] = lower_[lower_[cell]];
      cell = lower_[cell];
    }
    return cell;
  }

  void join(int one, int other) {
    const int a = lowest(one);
    const int b = lowest(other);
    lower_[std::max(a, b)] = std::min(a, b);
  }

  const Grid& grid_;
  std::span<const Mark> marks_;
  int axes_;
  std::vector<int> lower_;  // For each cell: a lower one of its orbit, or itself.
  std::vector<Point> points_;
  std::vector<int> marked_;
  int anchor_ = 0;
  std::vector<int> anchor_images_;
};

}  // namespace

std::vector<int> orbits_on(const Grid& grid, std::span<const Mark> marks) {
  return OrbitFinder(grid, marks).find();
}

}  // namespace ttt
