// The costs of the two kernels that label cells with their moves. lane_game-inl.hpp and
// plane_game-inl.hpp play their games.

#include <algorithm>
#include <bit>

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

class Planes final : public Kernel {
 public:
  explicit Planes(const Brief& brief)
      : routines_(*brief.target.routines), plan_(brief.game->start) {
    const std::uint64_t games = 8 * routines_.vector_bytes;
    const double bits = std::bit_width<unsigned>(plan_.cells - 1);
    const double block_ns =
        bits * (0.15 * plan_.cells * plan_.cells + 0.2 * static_cast<double>(plan_.windows.size()));
    cost_ = {.game_ns = 0.25 * plan_.cells + block_ns / static_cast<double>(games),
             .start_ns = 500 + 0.4 * plan_.cells * static_cast<double>(games),
             .at_once = games,
             .smallest_piece = 4 * games};
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& /*pulse*/) const override {
    return routines_.play_planes(plan_, Stream(seed), range);
  }

 private:
  const Routines& routines_;
  LanePlan plan_;
};

bool can_label(const Brief& brief) {
  return brief.wants_digits() && brief.target.routines->play_lanes != nullptr &&
         brief.game->start.in_a_row() > 1 && !brief.lengths.empty();
}

}  // namespace

std::unique_ptr<Kernel> lane_kernel(const Brief& brief) {
  return can_label(brief) ? std::make_unique<Lanes>(brief) : nullptr;
}

std::unique_ptr<Kernel> plane_kernel(const Brief& brief) {
  const bool is_small = brief.game->start.empty_count() <= LanePlan::most_plane_cells;
  return is_small && can_label(brief) ? std::make_unique<Planes>(brief) : nullptr;
}

}  // namespace ttt
