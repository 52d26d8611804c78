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
  /// Of those that tell so much.
  [[nodiscard]] KernelChoice cheapest(const Workload& load, Detail detail = Detail::counts) const;
  /// One task, on this thread.
  [[nodiscard]] Tally play(const Board& start, std::uint64_t seed, Range range) const;
  /// For the first so many games of a seed: each one's last move, or 0 for a draw.
  [[nodiscard]] std::vector<std::uint16_t> endings(const Board& start, std::uint64_t seed,
                                                   std::uint64_t games,
                                                   const OnProgress& on_progress) const;
  /// Of all that it keeps.
  [[nodiscard]] std::size_t bytes() const;

 private:
  const KernelContext context_;
  Kernels kernels_;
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

  struct ForBoards {
    std::shared_ptr<const KernelSet> kernels;
    std::shared_ptr<const BoardScreen> screen;  ///< Null if these rules or this target have none.
  };
  /// For those who are to judge boards.
  ForBoards for_boards(const Rules& rules);

 private:
  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const KernelSet> kernels;
    double games_asked = 0;
    std::optional<std::shared_ptr<const BoardScreen>> screen;  // Once it has been asked for.
  };

  std::shared_ptr<Entry> entry_for(const Rules& rules);
  std::shared_ptr<const KernelSet> untuned_kernels(const Rules& rules);
  [[nodiscard]] bool is_due_for_tuning(const Entry& entry) const;
  void reweigh(const Rules& rules, const Entry& entry);

  Target target_;
  PositionCaches positions_;
  Cache<Rules, Entry> known_{kernel_budget};
};

}  // namespace ttt
