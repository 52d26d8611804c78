#include "play/window_counts.hpp"

#include <numeric>

namespace ttt {

// A counting sort by cell: the first pass counts each cell's windows, and the second files them.
WindowIndex::WindowIndex(const Shape& shape) : starts_(shape.cells() + 1) {
  shape.for_each_window([&](Window window) {
    Lack lack = 0;
    for (const Cell cell : window) {
      ++starts_[cell + 1];
      lack = (lack ^ cell) + one_cell;
    }
    lacks_.push_back(lack);
  });
  lacks_.shrink_to_fit();
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  windows_.resize(starts_.back());
  std::vector<std::uint32_t> next = starts_;
  std::uint32_t number = 0;
  shape.for_each_window([&](Window window) {
    for (const Cell cell : window) windows_[next[cell]++] = number;
    ++number;
  });
}

}  // namespace ttt
