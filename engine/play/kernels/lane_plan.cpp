#include "play/kernels/lane_plan.hpp"

#include <cassert>

namespace ttt {
namespace {

std::vector<Deal> deals_for(int cells) {
  std::vector<Deal> deals;
  for (const Batch& batch : batches_for(cells)) {
    Deal& deal = deals.emplace_back(Deal{batch});
    for (int move = batch.first_move; move < batch.end_move; ++move) {
      const bool fits_first =
          deal.second.moves == 0 && deal.first.product * (cells - move) <= UINT16_MAX;
      Deal::Run& run = fits_first ? deal.first : deal.second;
      assert(run.product * (cells - move) <= UINT16_MAX);  // As a batch's product is at most 2^24.
      run = {static_cast<std::uint16_t>(run.moves + 1),
             static_cast<std::uint16_t>(run.product * (cells - move))};
    }
  }
  return deals;
}

// For each cell.
std::vector<int> slots_of(const Board& start, const LanePlan& plan) {
  std::vector<int> slot_of;
  for (int cell = 0, empty = 0; cell < start.size().cells(); ++cell) {
    if (start.at(cell) == Mark::none) {
      slot_of.push_back(empty++);
    } else {
      slot_of.push_back(start.at(cell) == start.mover() ? plan.movers_slot()
                                                        : plan.opponents_slot());
    }
  }
  return slot_of;
}

}  // namespace

LanePlan::LanePlan(const Board& start)
    : cells(start.empty_count()),
      pairs(start.in_a_row() - 1),
      deals(deals_for(cells)),
      horizon(cells) {
  const auto add = [&](int slot) { track.push_back(static_cast<std::uint16_t>(slot)); };

  const std::vector<int> slot_of = slots_of(start, *this);
  Window last{-1, 0, 0};
  for (const Window window : ttt::windows(start.size(), start.in_a_row())) {
    const auto holds = [&](Mark mark) { return count_marks(start, window, mark) > 0; };
    if (!start.is_empty() && holds(Mark::x) && holds(Mark::o)) continue;
    if (window.step != last.step || window.first != last.cell(1)) {
      if (!track.empty()) add(gap_slot());
      for (int i = 0; i < pairs; ++i) add(slot_of[window.cell(i)]);
    }
    add(slot_of[window.cell(pairs)]);
    last = window;
    for (int i = 0; cells <= most_plane_cells && i <= pairs; ++i) {
      windows.push_back(static_cast<std::uint8_t>(slot_of[window.cell(i)]));
    }
  }
  while (track.empty() || (track.size() - 1) % pairs != 0) add(gap_slot());
}

}  // namespace ttt
