#include "experiment/openings.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "experiment/experiment.hpp"
#include "run/pipeline.hpp"

namespace ttt {
namespace {

using Winners = std::vector<Mark>;  // Of a job's first games.

// Every legal move, with its exact chances if those of all are quick. Otherwise `jobs` gets theirs.
std::vector<Opening> next_moves(const Engine& engine, const Job& job, const Control& control,
                                Jobs& jobs) {
  if (job.game->start.is_over())
    throw bad_input("the game is over in that position, so it has no next move");
  std::vector<Opening> openings;
  for (const int cell : job.game->start.legal_moves())
    openings.push_back({cell, after_move(job.game, cell)});
  // With no games, only exact chances can have been meant.
  const auto is_solved = [&](const Opening& move) {
    return job.games == 0 ? is_quick_to_solve(move.game) : is_worth_solving(move.game, job.games);
  };
  if (std::ranges::all_of(openings, is_solved)) {
    for (Opening& move : openings) move.exact = engine.exact(move.game, control);
    return openings;
  }
  if (job.games == 0) throw bad_input("`games`: an estimate needs at least one game");
  for (const Opening& move : openings) jobs.push_back({job.seed, job.games, move.game});
  return openings;
}

// All cells play the same digits, so their games tend to end alike, and pooling them tells less
// than as many independent games would. This is Kish's design effect, measured on the first games:
// the variance of the wins that one game number brings, over what it would be if they were
// independent.
double overlap_of(const std::vector<std::span<const Mark>>& by_cell, Mark winner) {
  constexpr double fewest_of_a_kind = 50;
  const auto cells = static_cast<double>(by_cell.size());
  if (by_cell.size() == 1) return 1;

  std::vector<double> wins(by_cell.front().size());
  for (const std::span<const Mark> winners : by_cell) {
    for (std::size_t game = 0; game < wins.size(); ++game)
      wins[game] += winners[game] == winner ? 1 : 0;
  }
  const auto games = static_cast<double>(wins.size());
  const double mean = std::accumulate(wins.begin(), wins.end(), 0.0) / games;
  const double share = mean / cells;
  if (std::min(share, 1 - share) * games < fewest_of_a_kind) return cells;  // The worst it can be.
  const double squares = std::inner_product(wins.begin(), wins.end(), wins.begin(), 0.0);
  return std::clamp((squares / games - mean * mean) / (mean * (1 - share)), 1.0, cells);
}

Share pooled_wins(Mark winner, const std::vector<Opening>& openings,
                  const std::vector<Winners>& winners, const std::vector<int>& cells) {
  const Outcome win = outcome_of(winner);
  std::vector<std::span<const Mark>> by_cell;
  std::uint64_t wins = 0;
  std::uint64_t games = 0;
  for (const int cell : cells) {
    const auto move = std::ranges::find(openings, cell, &Opening::cell);
    const std::optional<Result>& played = move->played;
    if (!played) {
      const Ratio chance = chance_after(*move, win);
      const Decimal rounded = chance.rounded(exact_places);
      return {chance,
              {rounded, rounded, rounded, {chance.value(), chance.value(), chance.value()}}};
    }
    by_cell.emplace_back(winners[move - openings.begin()]);
    wins += counts_of(*played)[win];
    games += played->range.size();
  }
  return {{wins, games}, estimate(wins, games, overlap_of(by_cell, winner))};
}

// Shares come second, since players may overlook what is certain.
bool is_better(const Ranked& a, const Ranked& b) {
  return std::tie(b.at_once, b.wins.ratio, a.losses.ratio, a.cells) <
         std::tie(a.at_once, a.wins.ratio, b.losses.ratio, b.cells);
}

bool are_level(const Ranked& a, const Ranked& b) {
  const auto meet = [](const Estimate& one, const Estimate& other) {
    return one.low.value() <= other.high.value() && other.low.value() <= one.high.value();
  };
  return std::is_eq(a.wins.ratio <=> b.wins.ratio) ? meet(a.losses.estimate, b.losses.estimate)
                                                   : meet(a.wins.estimate, b.wins.estimate);
}

// The first games of an opening's job.
struct FirstGames {
  std::size_t job = 0;
  Winners winners{};
  Tally tally{};
};

void play_first_games(const Job& job, std::uint64_t games, KernelCache& kernel_cache,
                      const OnProgress& on_progress, FirstGames& played) {
  const Board& start = job.game->start;
  const auto kernels = kernel_cache.of(job.game->rules, static_cast<double>(games));
  const std::vector<Mark> winner_at = winners_by_move(start);
  std::vector<std::uint64_t> wins_by_move(winner_at.size());
  played.winners.reserve(games);
  for (const std::uint16_t ending : kernels->endings(start, job.seed, games, on_progress)) {
    played.winners.push_back(winner_at[ending]);
    if (winner_at[ending] != Mark::none) ++wins_by_move[ending];
  }
  played.tally = {wins_by_move, games};
}

// Plays the openings' jobs, and tells the winners of their first games, which are too few for a
// device or another rank. No game is played twice.
std::vector<Winners> play_telling(const Engine& engine, const Jobs& jobs, Range rest,
                                  const Control& control, std::vector<Opening>& openings) {
  for (const Job& job : jobs) check_job(job);
  std::vector<Winners> winners(jobs.size());
  std::vector<Tally> tallies(jobs.size());
  Progress progress{.total = static_cast<double>(jobs.size()) * static_cast<double>(rest.end)};

  ThreadRunner& local = engine.runner().local();
  Pipeline pipeline(local.threads);
  const auto tick = [&](std::uint64_t /*more_games*/) {
    pipeline.report_if_free([&] { control->throw_if_cancelled(); });
    pipeline.throw_if_stopped();
  };
  const auto play = [&](FirstGames& played) {
    play_first_games(jobs[played.job], rest.first, local.kernel_cache, tick, played);
  };
  const auto report = [&](FirstGames& played) {
    winners[played.job] = std::move(played.winners);
    tallies[played.job] = played.tally;
    progress.played += static_cast<double>(rest.first);
    control->on_progress(progress);
    control->throw_if_cancelled();
  };
  std::size_t next = 0;
  control->on_progress(progress);
  if (rest.first > 0) {
    pipeline.run([&] { return FirstGames{next++}; }, [&] { return next == jobs.size(); }, play,
                 report);
  }

  const JobList rests{jobs.size(), [&](std::size_t i) { return JobList::Entry(jobs[i], rest); }};
  const auto count = [&](const Task& task) { tallies[task.index] += task.tally(); };
  run_work(engine.runner(), work_of(rests, progress.total - progress.played), control, progress,
           [&](const TaskList& list) { list.for_each(count); });
  for (std::size_t i = 0; i < jobs.size(); ++i)
    openings[i].played = result_of(jobs[i], 0, tallies[i]);
  return winners;
}

}  // namespace

Ratio chance_after(const Opening& move, Outcome outcome) {
  if (move.exact) return (*move.exact)->of(outcome);
  const Result played = move.played.value_or(Result());
  return {counts_of(played)[outcome], played.range.size()};
}

std::vector<Opening> Engine::openings(const Game& game, std::uint64_t seed, std::uint64_t games,
                                      const Control& control) const {
  Jobs jobs;
  std::vector<Opening> openings = next_moves(*this, {seed, games, game}, control, jobs);
  auto next = openings.begin();
  play_each(jobs, [&](Result result) { next++->played = std::move(result); }, control);
  return openings;
}

RankedOpenings rank_openings(const Engine& engine, const Game& game, std::uint64_t seed,
                             std::uint64_t games, const Control& control) {
  Jobs jobs;
  std::vector<Opening> openings = next_moves(engine, {seed, games, game}, control, jobs);
  const std::vector<std::vector<int>> groups = alike_moves(game->start);
  const std::uint64_t told = groups.size() < jobs.size() ? std::min<std::uint64_t>(games, 2000) : 0;
  std::vector<Winners> winners;
  if (!jobs.empty()) winners = play_telling(engine, jobs, {told, games}, control, openings);

  std::vector<AtOnce> at_once = effects_at_once(game->start);
  std::vector<Ranked> ranking;
  ranking.reserve(groups.size());
  const Mark mover = game->start.mover();
  for (const std::vector<int>& cells : groups) {
    const auto move = std::ranges::find(openings, cells.front(), &Opening::cell);
    ranking.push_back({cells, at_once[move - openings.begin()],
                       pooled_wins(mover, openings, winners, cells),
                       pooled_wins(opponent(mover), openings, winners, cells)});
  }
  std::ranges::sort(ranking, is_better);
  for (Ranked& one : ranking) {
    for (std::size_t place = 1; const Ranked& other : ranking) {
      if (&other != &one && are_level(one, other)) one.level_with.push_back(place);
      ++place;
    }
  }
  return {std::move(openings), std::move(at_once), std::move(ranking)};
}

std::vector<RankedOpening> Engine::ranked_openings(const Game& game, std::uint64_t seed,
                                                   std::uint64_t games,
                                                   const Control& control) const {
  if (control->checkpoint || control->shard)
    throw bad_input("ranked openings have no `checkpoint` or `shard`");
  const auto [moves, at_once, ranking] = rank_openings(*this, game, seed, games, control);
  std::vector<RankedOpening> all(moves.size());
  for (int rank = 1; const Ranked& alike : ranking) {
    for (const int cell : alike.cells) {
      const auto move = std::ranges::find(moves, cell, &Opening::cell);
      const auto [row, column] = place_of(cell, game->start.size());
      all[move - moves.begin()] = {*move,
                                   row,
                                   column,
                                   alike.at_once == AtOnce::wins,
                                   alike.at_once == AtOnce::loses,
                                   alike.wins.estimate.unrounded,
                                   rank};
    }
    ++rank;
  }
  return all;
}

}  // namespace ttt
