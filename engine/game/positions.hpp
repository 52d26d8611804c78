#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "game/definition.hpp"

namespace ttt {

/// Numbers the positions that can follow a start, so that an array can hold something for each.
///
/// The start's empty cells form stacks: its columns with gravity, and single cells without. A stack
/// of h cells has 2^(h+1) - 1 states, counted in bijective base 2: from the bottom up, the digit 1
/// for a mark of side 0 and 2 for one of side 1. A position's number has a digit for each stack.
/// Side 0 is the player who moves first from the start.
class Positions {
 public:
  /// A set of the start's empty cells, stack by stack. Legal moves come in the order of their bits.
  using Cells = std::uint32_t;

  struct Node {
    std::uint32_t number = 0;
    Cells legal = 0;
    Cells own = 0;    ///< The mover's marks,
    Cells other = 0;  ///< and the opponent's.
    int side = 0;     ///< The mover's.
  };

  /// 3^16: 16 empty cells, or 5x4 with gravity.
  static constexpr double most_numbers = 43'046'721;
  /// How many numbers a start needs. Most of them are no position that a game can reach.
  static double numbers_for(const Board& start) { return numbers_for(start, start.view()); }
  /// The same for a start on that board. If it has no marks, the most for so many empty cells.
  static double numbers_for(const Board& board, Start start);
  /// Whether the positions, the solver and the exact chances that build on them know these rules.
  static bool know(const Rules& rules);
  /// Throws, naming the `user`, if they do not, or if the start needs too many numbers.
  static void check(const Rules& rules, const Board& start, std::string_view user,
                    std::string_view advice = "");

  /// Its game must be open.
  explicit Positions(const Board& start);

  [[nodiscard]] Node start() const { return start_; }
  [[nodiscard]] int cell_of(int bit) const { return cells_[bit]; }
  [[nodiscard]] int bit_of(int cell) const { return bits_[cell]; }
  /// It must have all the marks of the start.
  [[nodiscard]] Node node_of(Start later) const;

  [[nodiscard]] Node after(const Node& node, int bit) const {
    const Cells cell = Cells{1} << bit;
    const Cells above = cell << 1 & ~start_.legal & all_;
    return {node.number + (weights_[bit] << node.side), (node.legal ^ cell) | above, node.other,
            node.own | cell, node.side ^ 1};
  }

  /// The legal moves that make a line,
  [[nodiscard]] Cells wins(const Node& node) const {
    return node.legal & threats(node.own, node.side);
  }
  /// and those on which the opponent would make one.
  [[nodiscard]] Cells blocks(const Node& node) const {
    return node.legal & threats(node.other, node.side ^ 1);
  }

 private:
  [[nodiscard]] Cells threats(Cells marks, int side) const {
    Cells cells = 0;
    for (const Cells window : windows_[side]) {
      const Cells missing = window & ~marks;
      cells |= (missing & (missing - 1)) == 0 ? missing : 0;
    }
    return cells;
  }

  Node start_;
  Mark first_mover_;
  Cells all_ = 0;
  std::vector<int> cells_;                     // By bit.
  std::vector<int> bits_;                      // By cell; -1 for a marked one.
  std::vector<std::uint32_t> weights_;         // By bit: what a mark of side 0 adds to the number.
  std::array<std::vector<Cells>, 2> windows_;  // The empty cells of those that a side can fill.
};

/// Calls `visit` with each bit of a set, lowest first.
template <class Visit>
void for_each_bit(Positions::Cells cells, const Visit& visit) {
  for (; cells != 0; cells &= cells - 1) visit(std::countr_zero(cells));
}

}  // namespace ttt
