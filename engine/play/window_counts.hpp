#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "game/shape.hpp"
#include "game/turns.hpp"

namespace ttt {

/// The windows of any shape, numbered, and those through each cell.
class WindowIndex {
 public:
  /// What a side lacks of a window: the number of those cells, and below that the xor of theirs. So
  /// when only one is left, this says which.
  using Lack = std::uint32_t;
  static constexpr Lack one_cell = 1 << 16;

  explicit WindowIndex(const Shape& shape);

  [[nodiscard]] std::span<const std::uint32_t> through(int cell) const {
    return {windows_.data() + starts_[cell], windows_.data() + starts_[cell + 1]};
  }
  /// By window, on the empty board.
  [[nodiscard]] const std::vector<Lack>& lacks() const { return lacks_; }
  [[nodiscard]] double windows_per_cell() const {
    return static_cast<double>(windows_.size()) / static_cast<double>(starts_.size() - 1);
  }
  /// A guess at the time to mark a cell and take it back. Large tables miss the caches.
  [[nodiscard]] double move_ns() const {
    return windows_per_cell() * (bytes() < 2'000'000 ? 1.5 : 8);
  }
  [[nodiscard]] std::size_t bytes() const {
    return sizeof(std::uint32_t) * (starts_.size() + windows_.size() + lacks_.size());
  }

 private:
  std::vector<std::uint32_t> starts_;  // By cell, where its windows begin.
  std::vector<std::uint32_t> windows_;
  std::vector<Lack> lacks_;
};

/// What each side lacks of each window, in a game under way. A move touches only its own side's
/// windows through its cell. Those that the other side has spoilt just never fill.
class WindowCounts {
 public:
  explicit WindowCounts(const WindowIndex& index)
      : index_(index), lacks_{index.lacks(), index.lacks()} {}

  /// Returns whether that makes a line. `on_threat` hears of each cell on which the side's next
  /// mark would now make one, whether that is empty or not.
  template <class OnThreat>
  bool mark(Mark side, int cell, const OnThreat& on_threat) {
    WindowIndex::Lack* const lacks = lacks_[side_of(side)].data();
    bool has_line = false;
    for (const std::uint32_t window : index_.through(cell)) {
      const WindowIndex::Lack lack = (lacks[window] ^ cell) - WindowIndex::one_cell;
      lacks[window] = lack;
      has_line |= lack < WindowIndex::one_cell;
      if (lack / WindowIndex::one_cell == 1) on_threat(static_cast<Cell>(lack));
    }
    return has_line;
  }

  bool mark(Mark side, int cell) {
    return mark(side, cell, [](Cell /*threat*/) {});
  }

  void unmark(Mark side, int cell) {
    WindowIndex::Lack* const lacks = lacks_[side_of(side)].data();
    for (const std::uint32_t window : index_.through(cell)) {
      lacks[window] = (lacks[window] ^ cell) + WindowIndex::one_cell;
    }
  }

 private:
  const WindowIndex& index_;
  std::array<std::vector<WindowIndex::Lack>, 2> lacks_;
};

}  // namespace ttt
