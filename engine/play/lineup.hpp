#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "play/kernel.hpp"

namespace ttt {

using Kernels = std::vector<std::unique_ptr<Kernel>>;

/// All the kernels that play one game. Each piece goes to the one that says it is cheapest.
/// Making a lineup prepares nothing. It tunes itself once it has been asked for as many games as
/// tuning plays, so that never more than doubles the cost. Threads may share one.
class Lineup {
 public:
  Lineup(const Game& game, Target target) : brief_{game, target} {}

  [[nodiscard]] const Game& game() const { return brief_.game; }
  /// Until it is tuned, this is the plain kernel's, and so far too high.
  [[nodiscard]] Cost cost(std::uint64_t games) const;
  [[nodiscard]] Tally play(
      std::uint64_t seed, Range range, const Pulse& pulse = [](std::uint64_t) {});
  /// The quickest kernel that tells the moves. It tunes the lineup.
  const Lister& lister();
  /// Tunes it now, if need be.
  const Kernels& tuned();

 private:
  [[nodiscard]] std::uint64_t sample_size() const;

  const Brief brief_;
  const Cost rough_cost_ = plain_kernel(brief_)->cost();
  std::atomic<std::uint64_t> asked_ = 0;
  std::once_flag tuning_;
  std::atomic<bool> is_tuned_ = false;
  Kernels tuned_;
};

/// The lineups of recent games. Threads may share it.
class Lineups {
 public:
  explicit Lineups(Target target) : target_(target) {}

  [[nodiscard]] Target target() const { return target_; }
  std::shared_ptr<Lineup> of(const Game& game);

 private:
  Target target_;
  std::mutex mutex_;
  std::map<Game, std::shared_ptr<Lineup>> known_;
  pcg32 random_;
};

}  // namespace ttt
