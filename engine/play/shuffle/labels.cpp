#include "play/shuffle/labels.hpp"

#include <bit>
#include <cassert>

namespace ttt {

Deal::Deal(int first_move, int cells) : batch(look_up_batch(first_move, cells)) {
  for (int move = first_move; move < batch.end_move; ++move) {
    const bool fits_first = second.moves == 0 && first.product * (cells - move) <= UINT16_MAX;
    Run& run = fits_first ? first : second;
    assert(run.product * (cells - move) <= UINT16_MAX);  // As a batch's product is at most 2^24.
    run = {static_cast<std::uint16_t>(run.moves + 1),
           static_cast<std::uint16_t>(run.product * (cells - move))};
  }
}

void LabelPlan::lay_out(const Board& board, std::span<const Window> stretches, Start start) {
  pairs = board.in_a_row() - 1;
  if (std::exchange(cells, start.empty_cells) != start.empty_cells) {
    deals.clear();
    for (int move = 0; move < cells; move = deals.back().batch.end_move)
      deals.emplace_back(move, cells);
  }

  // For each cell: its slot, and above that a bit for the mover's mark and one for the opponent's.
  std::array<std::uint32_t, 3> slot_by_mark{};
  slot_by_mark[static_cast<int>(start.mover)] = 1U << 16 | movers_slot();
  slot_by_mark[static_cast<int>(opponent(start.mover))] = 1U << 17 | opponents_slot();
  std::array<std::uint32_t, Size::longest_side * Size::longest_side> slot_of;
  for (std::uint32_t empty = 0, cell = 0; cell < board.marks().size(); ++cell) {
    const std::uint32_t is_empty = start.marks[cell] == Mark::none ? 1 : 0;
    slot_of[cell] = slot_by_mark[static_cast<int>(start.marks[cell])] | empty * is_empty;
    empty += is_empty;
  }

  const auto gap = static_cast<std::uint16_t>(gap_slot());
  track.resize(directions.size() * board.marks().size() + stretches.size() + pairs + 2);
  std::uint16_t* end = track.data();
  for (const Window whole : stretches) {
    assert(whole.length > pairs);
    std::array<std::uint64_t, 2> holds{};  // For each side, a bit for each place with its mark,
    for (int place = whole.length - 1; place >= 0; --place) {
      const std::uint32_t slot = slot_of[whole.cell(place)];
      holds = {2 * holds[0] + (slot >> 16 & 1), 2 * holds[1] + (slot >> 17)};
    }
    // and now for each place that starts a window with one.
    for (int i = 0; i < pairs; ++i) holds = {holds[0] | holds[0] >> 1, holds[1] | holds[1] >> 1};
    std::uint64_t covered =
        ~(holds[0] & holds[1]) & ((std::uint64_t{1} << (whole.length - pairs)) - 1);
    for (int i = 0; i < pairs; ++i) covered |= covered << 1;
    if (covered == 0) continue;
    // From the first open window to the last. Those between that are not open find no line.
    const int last = 63 - std::countl_zero(covered);
    for (int place = std::countr_zero(covered); place <= last; ++place)
      *end++ = static_cast<std::uint16_t>(slot_of[whole.cell(place)]);
    *end++ = gap;
  }
  track.resize(std::max<std::ptrdiff_t>(end - track.data() - 1, 0));
  while (track.empty() || (track.size() - 1) % pairs != 0) track.push_back(gap);
}

}  // namespace ttt
