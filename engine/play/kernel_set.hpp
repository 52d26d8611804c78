#pragma once

#include "base/cache.hpp"
#include "play/simd/targets.hpp"

namespace ttt {

/// A kernel, and what it says that a workload would cost.
struct KernelChoice {
  const Kernel* kernel = nullptr;
  Cost cost{};
};

/// All the kernels that know one set of rules. Threads may share one.
class KernelSet {
 public:
  KernelSet(KernelContext context, Target target);
  KernelSet(const KernelSet&) = delete;  // Its kernels refer to its context.

  [[nodiscard]] const KernelContext& context() const { return context_; }
  /// The reference comes first.
  [[nodiscard]] std::span<const std::unique_ptr<Kernel>> kernels() const { return kernels_; }
  /// Of all kernels, or of the scalar ones.
  [[nodiscard]] KernelChoice cheapest(const Workload& load, bool must_list = false) const;
  /// One task, on this thread.
  [[nodiscard]] Tally play(const Board& start, std::uint64_t seed, Range range) const;
  /// Null if there is none for these rules.
  [[nodiscard]] const BoardScreen* screen() const;

 private:
  const KernelContext context_;
  Kernels kernels_;
  mutable std::once_flag screen_is_made_;
  mutable std::optional<BoardScreen> screen_;
};

/// The kernels of recent rules, which must not outlive this. Threads may share it.
class KernelCache {
 public:
  explicit KernelCache(Target target) : target_(target) {}

  [[nodiscard]] Target target() const { return target_; }
  Solvers& solvers() { return positions_.solvers; }
  /// The kernels for so many more games. They are tuned once they have been asked for as many games
  /// as tuning plays, so tuning never more than doubles their cost.
  std::shared_ptr<const KernelSet> of(const Rules& rules, double games);

 private:
  struct Entry {
    std::shared_ptr<const KernelSet> kernels;
    std::mutex mutex{};
  };

  Target target_;
  PositionCaches positions_;
  Cache<Rules, Entry> known_{kernel_budget};
};

}  // namespace ttt
