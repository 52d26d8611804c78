#include "play/kernel_set.hpp"

namespace ttt {
namespace {

std::uint64_t sample_size(const Rules& rules) { return std::clamp(rules.board.cells(), 4, 64); }

// The context with a sample of games, which steer the kernels and are never counted.
KernelContext sampled(const KernelSet& untuned) {
  KernelContext context = untuned.context();
  const std::uint64_t games = sample_size(context.rules);
  const Tally sample = untuned.play({context.empty, 0, {0, games}});
  for (int move = 0; const std::uint64_t ended : sample.lengths(context.empty))
    context.lengths.insert(context.lengths.end(), ended, move++);
  context.mean_length =
      static_cast<double>(sample.moves(context.empty)) / static_cast<double>(games);
  return context;
}

}  // namespace

KernelSet::KernelSet(KernelContext context) : context_(std::move(context)) {
  kernels_.push_back(reference_kernel(context_));
  if (context_.routines == nullptr) return;
  for (const auto make : {scalar_shuffle_kernel, lab_deck_kernel, lane_label_kernel,
                          bit_sliced_label_kernel, bit_sliced_3x3_kernel, scalar_bitboard_kernel,
                          move_graph_kernel, bitboard_kernel, lane_bitboard_kernel}) {
    if (std::unique_ptr<Kernel> kernel = make(context_)) kernels_.push_back(std::move(kernel));
  }
}

KernelSet::Choice KernelSet::cheapest(const Piece& piece, Detail least) const {
  if (!piece.winners.empty()) least = std::max(least, Detail::winners);
  const std::uint64_t games = piece.range.size();
  Choice best{};
  for (const auto& kernel : kernels().first(piece.start.is_over() ? 1 : kernels_.size())) {
    const std::optional<Cost> cost = kernel->detail >= least ? kernel->cost(piece) : std::nullopt;
    if (cost && (best.kernel == nullptr || cost->seconds(games) < best.cost.seconds(games)))
      best = {kernel.get(), *cost};
  }
  return best;
}

std::shared_ptr<const KernelSet> KernelCache::of(const Rules& rules, std::uint64_t games) {
  const std::shared_ptr<Entry> entry = known_.get(rules, [&] {
    return Entry{std::make_shared<KernelSet>(KernelContext{rules, target_.routines, solvers_})};
  });
  const std::scoped_lock lock(entry->mutex);
  // A sample must be quick. The reference is slow with players, and the empty board may be too
  // large for a perfect one.
  const bool is_quick =
      rules.are_plain() || (target_.routines != nullptr && !rules.have(Aim::best));
  const bool wants_tuning = is_quick && entry->kernel_set->context().lengths.empty();
  entry->games += games;
  if (wants_tuning && entry->games >= sample_size(rules))
    entry->kernel_set = std::make_shared<KernelSet>(sampled(*entry->kernel_set));
  return entry->kernel_set;
}

}  // namespace ttt
