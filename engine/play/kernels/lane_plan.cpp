#include "play/kernels/lane_plan.hpp"

namespace ttt {

LanePlan::LanePlan(const Board& start)
    : cells(start.empty_count()),
      pairs(start.in_a_row() - 1),
      batches(batches_for(cells)),
      horizon(cells) {
  const auto add = [&](int slot) { track.push_back(static_cast<std::uint16_t>(slot)); };

  std::vector<int> slot_of;
  for (int cell = 0, empty = 0; cell < start.size().cells(); ++cell) {
    if (start.at(cell) == Mark::none) {
      slot_of.push_back(empty++);
    } else {
      slot_of.push_back(start.at(cell) == start.mover() ? movers_slot() : opponents_slot());
    }
  }

  Window last{-1, 0, 0};
  for (const Window window : windows(start.size(), start.in_a_row())) {
    if (count_marks(start, window, Mark::x) > 0 && count_marks(start, window, Mark::o) > 0)
      continue;
    if (window.step != last.step || window.first != last.cell(1)) {
      if (!track.empty()) add(gap_slot());
      for (int i = 0; i < pairs; ++i) add(slot_of[window.cell(i)]);
    }
    add(slot_of[window.cell(pairs)]);
    last = window;
  }
  while (track.empty() || (track.size() - 1) % pairs != 0) add(gap_slot());
}

}  // namespace ttt
