#include "game/tally.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "game/variant.hpp"

namespace ttt {

Tally& Tally::add(std::span<const std::uint64_t> wins_by_move, std::uint64_t games) {
  std::size_t moves = wins_by_move.size();
  while (moves > 0 && wins_by_move[moves - 1] == 0) --moves;
  if (wins_by_move_.size() < moves) wins_by_move_.resize(moves);
  for (std::size_t move = 0; move < moves; ++move) {
    wins_by_move_[move] += wins_by_move[move];
    games -= wins_by_move[move];
  }
  draws_ += games;
  return *this;
}

std::uint64_t Tally::games() const {
  return std::accumulate(wins_by_move_.begin(), wins_by_move_.end(), draws_);
}

Counts Tally::counts(const Board& start) const {
  Counts counts{0, 0, draws_};
  for (int move = 0; const std::uint64_t wins : wins_by_move_) {
    if (wins > 0) counts[win_at(start, move)] += wins;
    ++move;
  }
  return counts;
}

std::vector<std::uint64_t> Tally::lengths(const Board& start) const {
  if (draws_ == 0) return wins_by_move_;
  std::vector<std::uint64_t> lengths(start.empty_count() + 1);
  std::ranges::copy(wins_by_move_, lengths.begin());
  lengths.back() += draws_;
  return lengths;
}

__uint128_t Tally::moves(int empty_cells) const {
  __uint128_t sum = __uint128_t{draws_} * empty_cells;
  for (__uint128_t move = 0; const std::uint64_t wins : wins_by_move_) sum += wins * move++;
  return sum;
}

Result result_of(const Job& job, std::uint64_t first_game, const Tally& tally) {
  const auto [x_wins, o_wins, draws] = tally.counts(job.game->start);
  const Range range{first_game, first_game + tally.games()};
  return {job, range, x_wins, o_wins, draws, tally.lengths(job.game->start)};
}

Tally tally_of(const Result& result) {
  const Board& start = result.job.game->start;
  std::vector<std::uint64_t> wins = result.lengths;
  const bool fits =
      std::cmp_less_equal(wins.size(), start.empty_count() + 1) &&
      (start.is_over() || wins.empty() || wins.front() == 0) &&
      std::accumulate(wins.begin(), wins.end(), __uint128_t{0}) == result.range.size();
  wins.resize(start.empty_count() + 1);
  if (fits && wins.back() >= result.draws) {
    wins.back() -= result.draws;
    Tally tally(wins, result.range.size());
    if (tally.counts(start) == counts_of(result)) return tally;
  }
  throw bad_input("its counts do not add up");
}

}  // namespace ttt
