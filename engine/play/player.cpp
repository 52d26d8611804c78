#include "play/player.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "play/plain.hpp"

namespace ttt {
namespace {

// Costs as measured on one x86 core. Only their ratios steer anything that matters.
constexpr double stepped_move_ns = 16;
constexpr double plain_move_ns = 40;
constexpr double lane_move_ns = 0.9;
constexpr double slot_vector_ns = 1.5;
constexpr double sliced_vector_ns = 150;
constexpr std::uint64_t fewest_sliced_games = 2048;

// The lengths of a few games, shortest first. They steer the kernels, and are never counted.
std::vector<int> sample_lengths(const Stepper& stepper, const Board& start) {
  const std::uint64_t games = std::clamp(start.empty_count(), 4, 64);
  const std::vector<std::uint64_t> ended = stepper.play(Stream(0), {0, games}).lengths(start);
  std::vector<int> lengths;
  for (int move = 0; const std::uint64_t count : ended)
    lengths.insert(lengths.end(), count, move++);
  return lengths;
}

// The time per game of a first try that stops at `horizon`, and of full second tries.
double lane_game_ns(const LanePlan& plan, double lanes, const std::vector<int>& lengths,
                    int horizon) {
  const double board = static_cast<double>(plan.track.size()) * slot_vector_ns / lanes;
  const double in_full = board + plan.cells * lane_move_ns;
  if (horizon == plan.cells) return in_full;
  // One more than were seen: longer games than any in the sample do happen.
  const auto open = 1 + std::ranges::count_if(lengths, [&](int moves) { return moves > horizon; });
  return board + horizon * lane_move_ns +
         in_full * static_cast<double>(open) / static_cast<double>(lengths.size());
}

}  // namespace

Player::Player(const Board& start, Target target) : start_(start), kernels_(target.kernels) {
  if (start.is_over()) return;
  const std::vector<int> lengths = sample_lengths(stepper_.emplace(start), start);
  const double mean_length =
      std::accumulate(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(lengths.size());
  if (kernels_ == nullptr) {
    stepped_game_ns_ = (mean_length + 5) * plain_move_ns;
    return;
  }
  stepped_game_ns_ = mean_length * stepped_move_ns;
  if (kernels_->play_lanes == nullptr || start.in_a_row() == 1) return;

  LanePlan& plan = plan_.emplace(start);
  lanes_ = kernels_->vector_bytes / (plan.has_byte_labels() ? 1 : 2);
  const auto cost = [&](int horizon) {
    return lane_game_ns(plan, static_cast<double>(lanes_), lengths, horizon);
  };
  // A short deck is swept whole, so stopping early would save next to nothing.
  if (plan.cells > kernels_->vector_bytes) {
    plan.horizon = std::min(plan.horizon, std::ranges::min(lengths, {}, cost),
                            [&](int a, int b) { return cost(a) < cost(b); });
  }
  lane_game_ns_ = cost(plan.horizon);
}

Tally Player::play(std::uint64_t seed, Range range) const {
  if (!stepper_) {
    Tally tally;
    tally.add_games(start_, start_, range.size());
    return tally;
  }
  if (kernels_ == nullptr) return play_plainly(start_, seed, range);
  const Stream stream(seed);
  if (prefers_slices(range.size())) return kernels_->play_sliced(stream, range);
  if (plan_ && prefers_lanes(range.size())) return kernels_->play_lanes(*plan_, stream, range);
  return stepper_->play(stream, range);
}

double Player::seconds_per_game() const {
  if (prefers_slices(fewest_sliced_games)) {
    return 1e-9 * sliced_vector_ns / (kernels_->vector_bytes * 8);
  }
  return 1e-9 * (prefers_lanes(smallest_piece()) ? lane_game_ns_ : stepped_game_ns_);
}

std::uint64_t Player::smallest_piece() const {
  return prefers_slices(fewest_sliced_games) ? 1 << 18 : 4 * lanes_;
}

bool Player::prefers_slices(std::uint64_t games) const {
  return kernels_ != nullptr && start_.is_lab_board() && games >= fewest_sliced_games;
}

bool Player::prefers_lanes(std::uint64_t games) const {
  const std::uint64_t lanes_played = (games + lanes_ - 1) / lanes_ * lanes_;
  return plan_ && static_cast<double>(lanes_played) * lane_game_ns_ <
                      static_cast<double>(games) * stepped_game_ns_;
}

}  // namespace ttt
