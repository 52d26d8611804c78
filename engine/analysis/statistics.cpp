#include "analysis/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "game/outlook.hpp"

namespace ttt {
namespace {

std::vector<std::size_t> find_twins(const Jobs& jobs) {
  std::vector<std::size_t> twin(jobs.size());
  std::iota(twin.begin(), twin.end(), 0);
  std::vector<std::size_t> order = twin;
  std::erase_if(order, [&](std::size_t job) { return jobs[job].games == 0; });
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    return std::pair(stream_key(jobs[a]), a) < std::pair(stream_key(jobs[b]), b);
  });
  for (std::size_t first = 0, i = 1; i < order.size(); ++i) {
    if (stream_key(jobs[order[i]]) != stream_key(jobs[order[first]])) first = i;
    twin[order[i]] = order[first];
    if (i == first + 1) twin[order[first]] = order[i];
  }
  return twin;
}

// By the normal approximation, to two digits of the interval's reach, and within what can happen.
Estimate mean_length(const Tally& tally, const Board& start) {
  const auto games = static_cast<double>(tally.games());
  const double mean = static_cast<double>(tally.moves(start.empty_count())) / games;
  double squares = 0;
  double shortest = mean;
  for (double move = 0; const std::uint64_t count : tally.lengths(start)) {
    squares += static_cast<double>(count) * (move - mean) * (move - mean);
    if (count > 0) shortest = std::min(shortest, move);
    ++move;
  }
  const auto possible = [&](double length) {
    if (start.is_over()) return 0.0;
    if (length < shortest) length = std::max<double>(length, fewest_moves(start));
    return std::min<double>(length, start.empty_count());
  };
  const auto from_to = [&](const Decimal& value, double low, double high, int places) {
    const Interval interval{mean, possible(low), possible(high)};
    return Estimate{value, Decimal::of(interval.low, places), Decimal::of(interval.high, places),
                    interval};
  };
  constexpr int most_places = 12;
  if (squares == 0) {  // As many others as the games leave room for may have any length.
    const double others = estimate(0, tally.games()).high.value();
    return from_to(Decimal::of(mean, 0), mean * (1 - others),
                   mean + others * (start.empty_count() - mean),
                   std::min(places_for(others), most_places));
  }
  const double reach = z_95 * std::sqrt(squares) / games;
  const int places = std::min(places_for(reach), most_places);
  return from_to(Decimal::of_ratio(tally.moves(start.empty_count()), tally.games(), places),
                 mean - reach, mean + reach, places);
}

}  // namespace

Interval share_of(std::uint64_t count, std::uint64_t games) {
  if (games == 0 || count > games) throw bad_input("{} of {} games give no estimate", count, games);
  return estimate(count, games).unrounded;
}

Interval mean_length_of(const Result& result) {
  if (result.range.size() == 0) throw bad_input("no games have no mean length");
  return mean_length(tally_of(result), result.job.game->start).unrounded;
}

Interval lead_of(const Result& result) {
  if (result.range.size() == 0) throw bad_input("no games have no lead");
  const Tally tally = tally_of(result);  // Only counts that add up have a lead.
  return difference(result.x_wins, result.o_wins, tally.games()).unrounded;
}

StatisticsCalculator::StatisticsCalculator(const Jobs& jobs)
    : jobs_(jobs), twin_(find_twins(jobs)) {}

Statistics StatisticsCalculator::of(std::size_t job, const Tally& tally,
                                    const std::optional<Chances>& exact) const {
  const Board& start = jobs_[job].game->start;
  const Counts counts = tally.counts(start);
  const std::uint64_t games = tally.games();
  Statistics stats;
  if (twin_[job] != job) stats.shares_games_with = twin_[job] + 1;
  if (games > 0) {
    for (const Outcome o : outcomes) stats.outcome[o].estimate = estimate(counts[o], games);
    stats.lead = difference(counts[x_win], counts[o_win], games);
    stats.mean_length = mean_length(tally, start);
  }

  if (!exact) {
    stats.why_no_test = "the exact chances are not quick to compute, so there is no comparison";
    return stats;
  }
  const Chances& chances = *exact;
  for (const Outcome o : outcomes) {
    stats.outcome[o].exact = chances->of(o);
    stats.outcome[o].z = z_score(counts[o], games, chances->of(o));
  }
  stats.exact_mean_length = chances->mean_length();
  stats.length_test = chi_square(tally.lengths(start), chances->lengths);
  if (!stats.length_test) {
    stats.why_no_test = chances->lengths.back() == chances->games ? "every game has the same length"
                                                                  : "too few games";
  }
  return stats;
}

}  // namespace ttt
