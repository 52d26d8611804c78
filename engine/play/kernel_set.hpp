#pragma once

#include "base/cache.hpp"
#include "play/kernel.hpp"

namespace ttt {

/// All the kernels that know one set of rules. Threads may share a kernel_set.
class KernelSet {
 public:
  /// A kernel, and what it says that a piece would cost.
  struct Choice {
    const Kernel* kernel;
    Cost cost;
  };

  explicit KernelSet(KernelContext context);
  KernelSet(const KernelSet&) = delete;  // Its kernels refer to its context.

  [[nodiscard]] const KernelContext& context() const { return context_; }
  /// The reference comes first.
  [[nodiscard]] std::span<const std::unique_ptr<Kernel>> kernels() const { return kernels_; }
  /// Of those that tell `least`, and the winners if the piece wants them.
  [[nodiscard]] Choice cheapest(const Piece& piece, Detail least = Detail::tally) const;
  [[nodiscard]] Tally play(const Piece& piece) const {
    return cheapest(piece).kernel->play(piece, ignore_progress);
  }

 private:
  const KernelContext context_;
  std::vector<std::unique_ptr<Kernel>> kernels_;
};

/// The kernel_cache of recent rules, which must not outlive this. Threads may share it.
class KernelCache {
 public:
  explicit KernelCache(Target target) : target_(target) {}

  [[nodiscard]] Target target() const { return target_; }
  Solvers& solvers() { return solvers_; }
  /// The kernel_set for `games` more games. It is tuned once it has been asked for as many games as
  /// tuning plays, so tuning never more than doubles their cost.
  std::shared_ptr<const KernelSet> of(const Rules& rules, std::uint64_t games);

 private:
  struct Entry {
    std::shared_ptr<const KernelSet> kernel_set;
    std::uint64_t games = 0;  // Asked for so far.
    std::mutex mutex{};
  };

  Target target_;
  Solvers solvers_;
  Cache<Rules, Entry> known_{256};
};

}  // namespace ttt
