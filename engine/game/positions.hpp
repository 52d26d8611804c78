#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "game/board.hpp"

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
    int moves = 0;    ///< Since the start.
  };

  /// 3^16: 16 empty cells, or 5x4 with gravity.
  static constexpr double most_numbers = 43'046'721;
  /// How many numbers a start needs. Most of them are no position that a game can reach.
  static double numbers_for(const Board& start) { return numbers_for(start, start.view()); }
  /// The same for a start on that board. If it has no marks, the most for so many empty cells.
  static double numbers_for(const Board& board, Start start);
  /// Throws, naming the `user`, if the start needs too many numbers.
  static void check(const Board& start, std::string_view user, std::string_view advice = "");

  /// Its game must be open.
  explicit Positions(const Board& start);

  [[nodiscard]] Node start() const { return start_; }
  [[nodiscard]] int cell_of(int bit) const { return cells_[bit]; }
  [[nodiscard]] int bit_of(int cell) const { return bits_[cell]; }
  /// It must have all the marks of the start.
  [[nodiscard]] Node node_of(Start later) const;

  /// Whether the mover at `node` also makes the move after this one.
  [[nodiscard]] bool moves_again(const Node& node) const {
    return side_at(node.moves + 1) == side_at(node.moves);
  }

  [[nodiscard]] Node after(const Node& node, int bit) const {
    const Cells cell = Cells{1} << bit;
    const Cells above = cell << 1 & ~start_.legal & all_;
    Node next{node.number + (weights_[bit] << side_at(node.moves)), (node.legal ^ cell) | above,
              node.own | cell, node.other, node.moves + 1};
    if (!moves_again(node)) std::swap(next.own, next.other);
    return next;
  }

  /// The legal moves that make a line,
  [[nodiscard]] Cells own_lines(const Node& node) const {
    return node.legal & threats(node.own, side_at(node.moves));
  }
  /// and those on which the opponent would make one.
  [[nodiscard]] Cells other_lines(const Node& node) const {
    return node.legal & threats(node.other, side_at(node.moves) ^ 1);
  }

 private:
  [[nodiscard]] int side_at(int moves) const { return static_cast<int>(sides_ >> moves & 1); }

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
  std::uint64_t sides_ = 0;  // A bit for each move from the start: the side that makes it.
  std::vector<int> cells_;   // By bit.
  std::vector<int> bits_;    // By cell; -1 for a marked one.
  std::vector<std::uint32_t> weights_;         // By bit: what a mark of side 0 adds to the number.
  std::array<std::vector<Cells>, 2> windows_;  // The empty cells of those that a side can fill.
};

/// Calls `visit` with each bit of a set, lowest first.
template <class Visit>
void for_each_bit(Positions::Cells cells, const Visit& visit) {
  for (; cells != 0; cells &= cells - 1) visit(std::countr_zero(cells));
}

}  // namespace ttt
