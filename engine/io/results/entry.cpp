#include "io/results/entry.hpp"

#include <numeric>
#include <utility>

#include "base/error.hpp"

namespace ttt {

Entry Entry::of(const Job& job, std::uint64_t first_game, const Tally& tally) {
  return {job,
          {first_game, first_game + tally.games()},
          tally.counts(job.start()),
          tally.lengths(job.start())};
}

Tally Entry::tally() const {
  const int last_move = job.start().empty_count();
  std::vector<std::uint64_t> wins = lengths.value_or(std::vector<std::uint64_t>());
  const bool fits = std::cmp_less_equal(wins.size(), last_move + 1) &&
                    std::accumulate(wins.begin(), wins.end(), __uint128_t{0}) == range.size();
  wins.resize(last_move + 1);
  if (fits && wins.back() >= counts[drawn]) {
    wins.back() -= counts[drawn];
    Tally tally = make_tally(wins, counts[drawn]);
    if (tally.counts(job.start()) == counts) return tally;
  }
  throw bad_input("its counts do not add up");
}

Record Entry::record() const {
  Record record;
  record.add("seed", std::to_string(job.seed)).add("games", range.size());
  for (const Outcome outcome : outcomes) record.add(outcome_keys[outcome], counts[outcome]);
  record.add_board(job.start()).add("rng", rng_name(job.game->rng()));
  return record;
}

}  // namespace ttt
