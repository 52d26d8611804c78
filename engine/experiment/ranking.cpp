#include "experiment/ranking.hpp"

#include <algorithm>
#include <numeric>

namespace ttt {
namespace {

// All cells play the same digits, so their games tend to end alike, and pooling them tells less
// than as many independent games would. This is Kish's design effect, measured on the first games:
// the variance of the wins that one game number brings, over what it would be if they were
// independent.
double overlap_of(const Engine& engine, const std::vector<Job>& jobs, Mark mover) {
  constexpr std::uint64_t most_games = 2000;
  constexpr double fewest_of_a_kind = 50;
  const auto cells = static_cast<double>(jobs.size());
  if (jobs.size() == 1) return 1;

  std::vector<double> wins(std::min(jobs.front().games, most_games));
  for (const Job& job : jobs) {
    engine.replay_each(job, {0, wins.size()}, mover, [&](const Replays& won) {
      for (const std::uint64_t index : won.indices) ++wins[index];
    });
  }
  const auto games = static_cast<double>(wins.size());
  const double mean = std::accumulate(wins.begin(), wins.end(), 0.0) / games;
  const double share = mean / cells;
  if (std::min(share, 1 - share) * games < fewest_of_a_kind) return cells;  // The worst it can be.
  const double squares = std::inner_product(wins.begin(), wins.end(), wins.begin(), 0.0);
  return std::clamp((squares / games - mean * mean) / (mean * (1 - share)), 1.0, cells);
}

Ranked pool(const Engine& engine, const Board& start, const std::vector<Opening>& openings,
            const std::vector<int>& cells) {
  const Outcome win = win_at(start, 1);
  std::vector<Job> jobs;
  std::uint64_t wins = 0;
  for (const int cell : cells) {
    const Opening& move = *std::ranges::find(openings, cell, &Opening::cell);
    if (!move.played) {
      const Decimal chance = chance_after(move, win).rounded(exact_places);
      return {cells, chance_after(move, win), {chance, chance, chance}};
    }
    jobs.push_back(move.played->job);
    wins += counts_of(*move.played)[win];
  }
  const std::uint64_t games = jobs.front().games * jobs.size();
  return {cells, {wins, games}, estimate(wins, games, overlap_of(engine, jobs, start.mover()))};
}

}  // namespace

Ratio chance_after(const Opening& move, Outcome outcome) {
  if (move.exact) return (*move.exact)->of(outcome);
  const Result played = move.played.value_or(Result());
  return {counts_of(played)[outcome], played.range.size()};
}

std::vector<Ranked> rank_openings(const Engine& engine, const Board& start,
                                  const std::vector<Opening>& openings) {
  std::vector<Ranked> ranking;
  for (const std::vector<int>& cells : alike_moves(start))
    ranking.push_back(pool(engine, start, openings, cells));
  std::ranges::sort(ranking, [](const Ranked& a, const Ranked& b) {
    const auto order =
        a.share.numerator * b.share.denominator <=> b.share.numerator * a.share.denominator;
    return std::is_eq(order) ? a.cells < b.cells : std::is_gt(order);
  });
  for (Ranked& one : ranking) {
    for (std::size_t place = 1; const Ranked& other : ranking) {
      const bool meet = one.wins.low.value() <= other.wins.high.value() &&
                        other.wins.low.value() <= one.wins.high.value();
      if (meet && &other != &one) one.level_with.push_back(place);
      ++place;
    }
  }
  return ranking;
}

}  // namespace ttt
