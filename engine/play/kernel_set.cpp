#include "play/kernel_set.hpp"

namespace ttt {
namespace {

int sample_size(const Rules& rules) { return std::clamp(rules.board.cells(), 4, 64); }

// The context with a sample of games, which steer the kernels and are never counted.
KernelContext sampled(const KernelSet& untuned) {
  KernelContext context = untuned.context();
  const std::uint64_t games = sample_size(context.rules);
  const Tally sample = untuned.play(context.empty, 0, {0, games});
  for (int move = 0; const std::uint64_t ended : sample.lengths(context.empty))
    context.lengths.insert(context.lengths.end(), ended, move++);
  context.mean_length =
      static_cast<double>(sample.moves(context.empty.empty_count())) / static_cast<double>(games);
  return context;
}

}  // namespace

KernelSet::KernelSet(KernelContext context, Target target) : context_(std::move(context)) {
  add_reference_kernel(context_, kernels_);
  if (target.add_kernels != nullptr) target.add_kernels(context_, kernels_);
}

KernelChoice KernelSet::cheapest(const Workload& load, bool must_list) const {
  KernelChoice best;
  double least_seconds = std::numeric_limits<double>::infinity();
  for (const auto& kernel : kernels_) {
    if (must_list && dynamic_cast<const ScalarKernel*>(kernel.get()) == nullptr) continue;
    const std::optional<Cost> cost = kernel->cost(load);
    if (!cost || cost->seconds(load.games, load.tasks) >= least_seconds) continue;
    least_seconds = cost->seconds(load.games, load.tasks);
    best = {kernel.get(), *cost};
  }
  return best;
}

Tally KernelSet::play(const Board& start, std::uint64_t seed, Range range) const {
  TaskList list(context_.rules, 1, start.empty_count(), Counting::by_move);
  list.add(list.copy_of(start.view()), seed, range);
  if (!list.open().empty())
    cheapest({start.view(), range.size()}).kernel->play(list.open(), ignore_progress);
  Tally tally;
  list.for_each([&](const Task& task) { tally = task.tally(); });
  return tally;
}

const BoardScreen* KernelSet::screen() const {
  std::call_once(screen_is_made_, [&] {
    if (BoardScreen::knows(context_.rules)) screen_.emplace(context_.rules);
  });
  return screen_ ? &*screen_ : nullptr;
}

std::shared_ptr<const KernelSet> KernelCache::of(const Rules& rules, double games) {
  const std::size_t most_bytes = 20'000 + 40 * rules.board.cells();
  const auto make = [&] {
    return Entry{std::make_shared<KernelSet>(KernelContext{rules, positions_}, target_)};
  };
  const std::shared_ptr<Entry> entry = known_.get(rules, make, most_bytes);
  const std::scoped_lock lock(entry->mutex);
  const KernelContext& context = entry->kernels->context();
  *context.games_asked = *context.games_asked + games;
  if (!context.lengths.empty() || *context.games_asked < sample_size(rules)) return entry->kernels;
  // A sample must be quick. The reference is slow with players, and the empty board may be too
  // large for a perfect one.
  if (rules.are_plain() || (target_.add_kernels != nullptr && !rules.have(Aim::best)))
    entry->kernels = std::make_shared<KernelSet>(sampled(*entry->kernels), target_);
  return entry->kernels;
}

}  // namespace ttt
