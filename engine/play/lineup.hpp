#pragma once

#include "base/cache.hpp"
#include "play/kernel.hpp"

namespace ttt {

/// All the kernels that know one set of rules. Threads may share a lineup.
class Lineup {
 public:
  /// A kernel, and what it says that a piece would cost.
  struct Bid {
    const Kernel* kernel;
    Cost cost;
  };

  explicit Lineup(Brief brief);
  Lineup(const Lineup&) = delete;  // Its kernels refer to its brief.

  [[nodiscard]] const Brief& brief() const { return brief_; }
  /// The reference comes first.
  [[nodiscard]] std::span<const std::unique_ptr<Kernel>> kernels() const { return kernels_; }
  /// Of those that tell `least`, and the winners if the piece wants them.
  [[nodiscard]] Bid cheapest(const Piece& piece, Detail least = Detail::tally) const;
  [[nodiscard]] Tally play(const Piece& piece) const {
    return cheapest(piece).kernel->play(piece, no_pulse);
  }

 private:
  const Brief brief_;
  std::vector<std::unique_ptr<Kernel>> kernels_;
};

/// The lineups of recent rules, which must not outlive this. Threads may share it.
class Lineups {
 public:
  explicit Lineups(Target target) : target_(target) {}

  [[nodiscard]] Target target() const { return target_; }
  Solvers& solvers() { return solvers_; }
  /// The lineup for `games` more games. It is tuned once it has been asked for as many games as
  /// tuning plays, so tuning never more than doubles their cost.
  std::shared_ptr<const Lineup> of(const Rules& rules, std::uint64_t games);

 private:
  struct Entry {
    std::shared_ptr<const Lineup> lineup;
    std::uint64_t games = 0;  // Asked for so far.
    std::mutex mutex{};
  };

  Target target_;
  Solvers solvers_;
  Cache<Rules, Entry> known_{256};
};

}  // namespace ttt
