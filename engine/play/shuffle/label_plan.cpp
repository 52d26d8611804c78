#include "play/shuffle/label_plan.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <map>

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

LabelPlan::LabelPlan(const Board& empty) {
  deal(empty.empty_count());
  label_moves(empty);
  lay_tracks(empty.shape());
}

void LabelPlan::deal(int empty_cells) {
  cells = empty_cells;
  deals.clear();
  for (int move = 0; move < cells; move = deals.back().batch.end_move)
    deals.emplace_back(move, cells);
}

void LabelPlan::label_moves(const Board& empty) {
  int label = MoveLabels::first;
  for (int move = 0; move < cells; ++move) {
    label_by_move_.push_back(static_cast<std::uint16_t>(label));
    move_by_label_.resize(label + 1, static_cast<std::uint16_t>(move));
    label += empty.mover(move + 1) == empty.mover(move) ? 2 : 1;
  }
  labels = labels_for(cells);
}

void LabelPlan::lay_tracks(const Shape& shape) {
  const auto gap = static_cast<std::uint16_t>(gap_slot());
  std::map<int, std::vector<std::uint16_t>> by_pairs;
  shape.for_each_path([&](Path path) {
    std::vector<std::uint16_t>& slots = by_pairs[std::max(path.window_length - 1, 1)];
    if (path.window_length > 1) {
      slots.insert(slots.end(), path.cells.begin(), path.cells.end());
      slots.push_back(gap);
    } else {  // A window of one cell is that cell's pair with itself.
      for (const std::uint16_t cell : path.cells) slots.insert(slots.end(), {cell, cell, gap});
    }
    const auto windows = static_cast<double>(std::ssize(path.cells) - path.window_length + 1);
    window_cells += windows * path.window_length;
  });
  for (auto& [pairs, slots] : by_pairs) {
    Track& track = tracks.emplace_back(Track{pairs, std::move(slots)});
    fill_up(track);
    track.slots.shrink_to_fit();
    track_slots += static_cast<double>(track.slots.size());
  }
}

// Its last gap may go, since nothing follows it.
void LabelPlan::fill_up(Track& track) const {
  std::vector<std::uint16_t>& slots = track.slots;
  if (!slots.empty()) slots.pop_back();
  while (slots.empty() || (slots.size() - 1) % track.pairs != 0) {
    slots.push_back(static_cast<std::uint16_t>(gap_slot()));
  }
}

void LabelPlan::lay_out(const LabelPlan& empty, Start start) {
  if (cells != start.empty_cells) deal(start.empty_cells);
  labels = empty.labels_for(cells);

  std::array<int, 3> slot_by_mark{};
  slot_by_mark[static_cast<int>(start.mover)] = movers_slot();
  slot_by_mark[static_cast<int>(opponent(start.mover))] = opponents_slot();
  std::array<std::uint16_t, Size::most_cells + 3> slot_of;  // By the empty board's slot.
  for (int cell = 0, next_slot = 0; cell < empty.cells; ++cell) {
    const Mark mark = start.marks[cell];
    slot_by_mark[static_cast<int>(Mark::none)] = next_slot;
    slot_of[cell] = static_cast<std::uint16_t>(slot_by_mark[static_cast<int>(mark)]);
    next_slot += mark == Mark::none ? 1 : 0;
  }
  slot_of[empty.gap_slot()] = static_cast<std::uint16_t>(gap_slot());

  tracks.resize(empty.tracks.size());
  for (std::size_t i = 0; i < tracks.size(); ++i)
    keep_open_parts(empty.tracks[i], slot_of, tracks[i]);
}

// Keeps each path from its first open window to its last. Those between that are not open find no
// line. A window is open if its cells hold the marks of one side at most.
void LabelPlan::keep_open_parts(const Track& whole, std::span<const std::uint16_t> slot_of,
                                Track& track) const {
  const int length = whole.pairs + 1;
  track.pairs = whole.pairs;
  track.slots.resize(whole.slots.size() + 1);
  auto kept = track.slots.begin();
  for (auto path = whole.slots.begin(); path < whole.slots.end();) {
    int open_start = -length;  // It follows the last window until one is open.
    int open_end = 0;
    int after_movers = 0;     // The place after the mover's last mark on the path so far,
    int after_opponents = 0;  // and after the opponent's.
    int place = 0;
    while (path + place != whole.slots.end() && slot_of[path[place]] != gap_slot()) {
      const int slot = slot_of[path[place++]];
      // By arithmetic, since no branch on the marks could be foreseen.
      after_movers = std::max(after_movers, place * static_cast<int>(slot == movers_slot()));
      after_opponents =
          std::max(after_opponents, place * static_cast<int>(slot == opponents_slot()));
      const int is_open =
          static_cast<int>(std::min(after_movers, after_opponents) <= place - length);
      open_start += static_cast<int>(open_end == 0);
      open_end = std::max(open_end, place * is_open);
    }
    if (open_end > 0) {
      for (int i = open_start; i < open_end; ++i) *kept++ = slot_of[path[i]];
      *kept++ = static_cast<std::uint16_t>(gap_slot());
    }
    path += std::min<std::ptrdiff_t>(place + 1, whole.slots.end() - path);
  }
  track.slots.erase(kept, track.slots.end());
  fill_up(track);
}

std::size_t LabelPlan::bytes() const {
  const std::size_t numbers =
      static_cast<std::size_t>(track_slots) + label_by_move_.size() + move_by_label_.size();
  return sizeof(std::uint16_t) * numbers + sizeof(Deal) * deals.size() +
         sizeof(Track) * tracks.size();
}

}  // namespace ttt
