#include "play/lineup.hpp"

namespace ttt {
namespace {

std::uint64_t sample_size(const Rules& rules) { return std::clamp(rules.board.cells(), 4, 64); }

// The brief with a sample of games, which steer the kernels and are never counted.
Brief sampled(const Lineup& untuned) {
  Brief brief = untuned.brief();
  const std::uint64_t games = sample_size(brief.rules);
  const Tally sample = untuned.play({brief.empty, 0, {0, games}});
  for (int move = 0; const std::uint64_t ended : sample.lengths(brief.empty))
    brief.lengths.insert(brief.lengths.end(), ended, move++);
  brief.mean_length = static_cast<double>(sample.moves(brief.empty)) / static_cast<double>(games);
  return brief;
}

}  // namespace

Lineup::Lineup(Brief brief) : brief_(std::move(brief)) {
  kernels_.push_back(reference_kernel(brief_));
  if (brief_.routines == nullptr) return;
  for (const auto make : {stepper_kernel, deck_kernel, lane_kernel, plane_kernel, sliced_kernel,
                          threat_kernel, graph_kernel, bitboard_kernel, file_kernel}) {
    if (std::unique_ptr<Kernel> kernel = make(brief_)) kernels_.push_back(std::move(kernel));
  }
}

Lineup::Bid Lineup::cheapest(const Piece& piece, Detail least) const {
  if (!piece.winners.empty()) least = std::max(least, Detail::winners);
  const std::uint64_t games = piece.range.size();
  Bid best{};
  for (const auto& kernel : kernels().first(piece.start.is_over() ? 1 : kernels_.size())) {
    const std::optional<Cost> cost = kernel->detail >= least ? kernel->cost(piece) : std::nullopt;
    if (cost && (best.kernel == nullptr || cost->seconds(games) < best.cost.seconds(games)))
      best = {kernel.get(), *cost};
  }
  return best;
}

std::shared_ptr<const Lineup> Lineups::of(const Rules& rules, std::uint64_t games) {
  const std::shared_ptr<Entry> entry = known_.get(rules, [&] {
    return Entry{std::make_shared<Lineup>(Brief{rules, target_.routines, solvers_})};
  });
  const std::scoped_lock lock(entry->mutex);
  // A sample must be quick. The reference is slow with players, and the empty board may be too
  // large for a perfect one.
  const bool is_quick =
      rules.are_plain() || (target_.routines != nullptr && !rules.have(Aim::best));
  const bool wants_tuning = is_quick && entry->lineup->brief().lengths.empty();
  entry->games += games;
  if (wants_tuning && entry->games >= sample_size(rules))
    entry->lineup = std::make_shared<Lineup>(sampled(*entry->lineup));
  return entry->lineup;
}

}  // namespace ttt
