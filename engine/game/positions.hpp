#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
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
    std::array<Cells, 2> marked{};  ///< By side.
    int side = 0;                   ///< Whose move it is.
  };

  /// 3^16: 16 empty cells, or 5x4 with gravity.
  static constexpr double most_numbers = 43'046'721;
  /// How many numbers a start needs. Most of them are no position that a game can reach.
  static double numbers_for(const Board& start);
  /// Throws, naming the `user`, if that is too many.
  static void check_size(const Board& start, std::string_view user);

  /// Its game must be open.
  explicit Positions(const Board& start);

  [[nodiscard]] Node start() const { return start_; }
  [[nodiscard]] int cell_of(int bit) const { return cells_[bit]; }
  [[nodiscard]] int bit_of(int cell) const { return bits_[cell]; }
  /// `board` must follow from the start.
  [[nodiscard]] Node node_of(const Board& board) const;

  [[nodiscard]] Node after(Node node, int bit) const {
    const Cells cell = Cells{1} << bit;
    node.number += weights_[bit] << node.side;
    node.legal ^= cell | (cell << 1 & ~start_.legal & all_);
    node.marked[node.side] |= cell;
    node.side ^= 1;
    return node;
  }

  /// The legal moves on which a mark of `side` would make a line.
  [[nodiscard]] Cells winning(const Node& node, int side) const {
    Cells cells = 0;
    for (const Cells window : windows_[side]) {
      const Cells missing = window & ~node.marked[side];
      cells |= (missing & (missing - 1)) == 0 ? missing : 0;
    }
    return cells & node.legal;
  }

 private:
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
