// The lane kernel's plan and cost. lane_game-inl.hpp plays its games.

#include <algorithm>

#include "play/kernel.hpp"

namespace ttt {
namespace {

class Lanes final : public Kernel {
 public:
  explicit Lanes(const Brief& brief) : routines_(*brief.target.routines), plan_(brief.game->start) {
    const auto cost_to = [&](int horizon) { return game_ns(brief.lengths, horizon); };
    // A short deck is swept whole, so stopping early would save next to nothing.
    if (plan_.cells > routines_.vector_bytes) {
      const int best = std::ranges::min(brief.lengths, {}, cost_to);
      if (cost_to(best) < cost_to(plan_.cells)) plan_.horizon = best;
    }
    cost_ = {.game_ns = cost_to(plan_.horizon), .at_once = lanes(), .smallest_piece = 4 * lanes()};
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& /*pulse*/) const override {
    return routines_.play_lanes(plan_, Stream(seed), range);
  }

 private:
  [[nodiscard]] std::uint64_t lanes() const {
    return routines_.vector_bytes / (plan_.has_byte_labels() ? 1 : 2);
  }

  // Of a first try that stops at `horizon`, and of full second tries.
  [[nodiscard]] double game_ns(const std::vector<int>& lengths, int horizon) const {
    constexpr double move_ns = 0.9;
    constexpr double slot_ns = 1.5;
    const double board =
        static_cast<double>(plan_.track.size()) * slot_ns / static_cast<double>(lanes());
    const double in_full = board + plan_.cells * move_ns;
    if (horizon == plan_.cells) return in_full;
    // One more than were seen: longer games than any in the sample do happen.
    const auto open = 1 + (lengths.end() - std::ranges::upper_bound(lengths, horizon));
    return board + horizon * move_ns +
           in_full * static_cast<double>(open) / static_cast<double>(lengths.size());
  }

  const Routines& routines_;
  LanePlan plan_;
};

}  // namespace

std::unique_ptr<Kernel> lane_kernel(const Brief& brief) {
  const bool can_play = brief.wants_speed() && brief.target.routines->play_lanes != nullptr &&
                        brief.game->start.in_a_row() > 1 && !brief.lengths.empty();
  return can_play ? std::make_unique<Lanes>(brief) : nullptr;
}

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
    const auto holds = [&](Mark mark) { return count_marks(start, window, mark) > 0; };
    if (!start.is_empty() && holds(Mark::x) && holds(Mark::o)) continue;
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
