#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "game/grid.hpp"
#include "ttt/game.hpp"

namespace ttt {

/// The windows of so many different cells in a row, along which each coordinate goes up by one,
/// goes down by one, or stays. Its members are those of `Shape`.
class StraightLines {
 public:
  StraightLines(const Grid& grid, int in_a_row)
      : grid_(grid), axes_(grid.size.axes()), in_a_row_(in_a_row) {}

  [[nodiscard]] bool makes_line(std::span<const Mark> marks, int cell, Mark mark) const;
  [[nodiscard]] std::array<bool, 2> have_lines(std::span<const Mark> marks) const;
  void for_each_path(const std::function<void(Path)>& visit) const;

 private:
  struct Walker;

  void visit_paths_along(const Point& direction, std::vector<Cell>& path,
                         const std::function<void(Path)>& visit) const;
  [[nodiscard]] std::span<const Point> directions() const;
  [[nodiscard]] bool may_be_in_line(std::span<const Mark> marks, int cell, Mark mark,
                                    const Point& direction) const;
  [[nodiscard]] int longest_run(const Point& direction) const;
  [[nodiscard]] bool is_repeat(const Point& direction) const;
  [[nodiscard]] bool is_endless(const Point& direction) const;
  [[nodiscard]] std::array<bool, 2> have_lines_by_rows(std::span<const Mark> marks) const;

  const Grid& grid_;
  int axes_;
  int in_a_row_;
};

}  // namespace ttt
