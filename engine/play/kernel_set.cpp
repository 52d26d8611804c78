#include "play/kernel_set.hpp"

#include "play/reference.hpp"

namespace ttt {
namespace {

std::uint64_t sample_size(const Rules& rules) { return std::clamp(rules.shape.cells(), 4, 64); }

// The sample's games steer the kernels, and are never counted.
KernelContext tuned_context(const KernelSet& untuned) {
  KernelContext context = untuned.context();
  context.tune(untuned.play(context.empty, 0, {0, sample_size(context.rules)}));
  return context;
}

}  // namespace

KernelSet::KernelSet(KernelContext context, Target target) : context_(std::move(context)) {
  add_reference_kernel(context_, kernels_);
  if (target.add_kernels != nullptr) target.add_kernels(context_, kernels_);
}

KernelChoice KernelSet::cheapest(const Workload& load, Detail detail) const {
  KernelChoice best;
  double least_seconds = std::numeric_limits<double>::infinity();
  for (const auto& kernel : kernels_) {
    const std::optional<Cost> cost = kernel->detail >= detail ? kernel->cost(load) : std::nullopt;
    if (!cost || cost->seconds(load.games, load.tasks) >= least_seconds) continue;
    least_seconds = cost->seconds(load.games, load.tasks);
    best = {kernel.get(), *cost};
  }
  return best;
}

Tally KernelSet::play(const Board& start, std::uint64_t seed, Range range) const {
  TaskList list(context_.rules, 1, start.empty_count());
  list.add(list.copy_of(start.view()), seed, range);
  if (!list.open().empty())
    cheapest({start.view(), range.size()}).kernel->play(list.open(), ignore_progress);
  Tally tally;
  list.for_each([&](const Task& task) { tally = task.tally(); });
  return tally;
}

std::vector<std::uint16_t> KernelSet::endings(const Board& start, std::uint64_t seed,
                                              std::uint64_t games,
                                              const OnProgress& on_progress) const {
  std::vector<std::uint16_t> all(games);
  TaskList list(context_.rules, 1, start.empty_count());
  list.add(list.copy_of(start.view()), seed, {0, games});
  if (list.open().empty()) return all;
  list.open().front().endings = all.data();
  cheapest({start.view(), games}, Detail::endings).kernel->play(list.open(), on_progress);
  return all;
}

std::size_t KernelSet::bytes() const {
  constexpr std::size_t bytes_of_small_kernel = 200;
  std::size_t sum = context_.bytes();
  for (const auto& kernel : kernels_) sum += bytes_of_small_kernel + kernel->bytes();
  return sum;
}

std::shared_ptr<const KernelSet> KernelCache::of(const Rules& rules, double games) {
  const std::shared_ptr<Entry> entry = entry_for(rules);
  const std::scoped_lock lock(entry->mutex);
  const KernelSet* const before = entry->kernels.get();
  entry->games_asked += games;
  if (!entry->kernels) entry->kernels = untuned_kernels(rules);
  if (is_due_for_tuning(*entry)) {
    entry->kernels = std::make_shared<KernelSet>(tuned_context(*entry->kernels), target_);
  }
  if (entry->kernels.get() != before) reweigh(rules, *entry);
  for (const auto& kernel : entry->kernels->kernels()) kernel->expect(games);
  return entry->kernels;
}

KernelCache::ForBoards KernelCache::for_boards(const Rules& rules) {
  const std::shared_ptr<Entry> entry = entry_for(rules);
  const std::scoped_lock lock(entry->mutex);
  if (!entry->screen) {
    if (!entry->kernels) entry->kernels = untuned_kernels(rules);
    std::optional<BoardScreen> screen;
    if (target_.count_empty_cells != nullptr) screen = BoardScreen::of(rules);
    entry->screen = screen ? std::make_shared<BoardScreen>(*std::move(screen)) : nullptr;
    reweigh(rules, *entry);
  }
  return {entry->kernels, *entry->screen};
}

std::shared_ptr<const KernelSet> KernelCache::untuned_kernels(const Rules& rules) {
  return std::make_shared<KernelSet>(KernelContext(rules, positions_), target_);
}

std::shared_ptr<KernelCache::Entry> KernelCache::entry_for(const Rules& rules) {
  return known_.get(rules, [] { return Entry(); });
}

// A sample must be quick. The reference is slow with players, and the empty board may be too large
// for a perfect one.
bool KernelCache::is_due_for_tuning(const Entry& entry) const {
  const KernelContext& context = entry.kernels->context();
  const Rules& rules = context.rules;
  if (context.is_tuned() || entry.games_asked < static_cast<double>(sample_size(rules)))
    return false;
  return rules.are_plain() || (target_.add_kernels != nullptr && !rules.need_search());
}

void KernelCache::reweigh(const Rules& rules, const Entry& entry) {
  const std::shared_ptr<const BoardScreen> screen = entry.screen.value_or(nullptr);
  known_.reweigh(rules,
                 (entry.kernels ? entry.kernels->bytes() : 0) + (screen ? screen->bytes() : 0));
}

}  // namespace ttt
