#include "play/lineup.hpp"

#include <algorithm>
#include <numeric>

namespace ttt {
namespace {

Kernels kernels_for(const Brief& brief) {
  Kernels kernels;
  for (const auto make : {plain_kernel, stepper_kernel, deck_kernel, lane_kernel, plane_kernel,
                          sliced_kernel, threat_kernel, graph_kernel, bitboard_kernel}) {
    if (std::unique_ptr<Kernel> kernel = make(brief)) kernels.push_back(std::move(kernel));
  }
  return kernels;
}

const Kernel& cheapest(const Kernels& kernels, std::uint64_t games) {
  const auto seconds = [&](const auto& kernel) { return kernel->cost().seconds(games); };
  return **std::ranges::min_element(kernels, {}, seconds);
}

}  // namespace

double Brief::moves() const {
  if (lengths.empty()) return game->start.empty_count();
  return std::reduce(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(lengths.size());
}

Cost Lineup::cost(std::uint64_t games) const {
  return is_tuned_ ? cheapest(tuned_, games).cost() : rough_cost_;
}

Tally Lineup::play(std::uint64_t seed, Range range, const Pulse& pulse) {
  const bool is_worth_tuning = is_tuned_ || (asked_ += range.size()) >= sample_size();
  if (is_worth_tuning) return cheapest(tuned(), range.size()).play(seed, range, pulse);
  return cheapest(kernels_for(brief_), range.size()).play(seed, range, pulse);
}

const Lister& Lineup::lister() {
  std::vector<const Lister*> listers;
  for (const auto& kernel : tuned()) {
    if (const auto* const found = dynamic_cast<const Lister*>(kernel.get()))
      listers.push_back(found);
  }
  return *std::ranges::min(listers, {}, [](const Lister* one) { return one->cost().game_ns; });
}

// The sample's games steer the kernels, and are never counted.
const Kernels& Lineup::tuned() {
  if (is_tuned_) return tuned_;
  std::call_once(tuning_, [&] {
    Brief brief = brief_;
    const Tally sample =
        cheapest(kernels_for(brief), sample_size()).play(0, {0, sample_size()}, [](std::uint64_t) {
        });
    for (int move = 0; const std::uint64_t games : sample.lengths(brief.game->start)) {
      brief.lengths.insert(brief.lengths.end(), games, move++);
    }
    tuned_ = kernels_for(brief);
    is_tuned_ = true;
  });
  return tuned_;
}

std::uint64_t Lineup::sample_size() const { return std::clamp(game()->start.empty_count(), 4, 64); }

std::shared_ptr<Lineup> Lineups::of(const Game& game) {
  constexpr std::uint32_t most_known = 256;
  const std::scoped_lock lock(mutex_);
  if (const auto known = known_.find(game); known != known_.end()) return known->second;
  // At random: any fixed order would miss every time on some cycle of games.
  if (known_.size() == most_known) known_.erase(std::next(known_.begin(), random_(most_known)));
  return known_[game] = std::make_shared<Lineup>(game, target_);
}

}  // namespace ttt
