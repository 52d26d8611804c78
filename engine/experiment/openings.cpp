#include "experiment/openings.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "experiment/experiment.hpp"
#include "run/runner.hpp"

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
  if (std::ranges::all_of(openings, is_quick_to_solve, &Opening::game)) {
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

// Plays the openings' jobs. Each of their games before the `rest` is a task of its own, so that its
// winner is known and no game is played twice. Those are too small for a device or another rank.
std::vector<Winners> play_telling(const Engine& engine, const Jobs& jobs, Range rest,
                                  const Control& control, std::vector<Opening>& openings) {
  for (const Job& job : jobs) check_job(job);
  std::vector<Winners> winners(jobs.size(), Winners(rest.first));
  std::vector<Tally> tallies(jobs.size());
  Progress progress{.total = static_cast<double>(jobs.size()) * static_cast<double>(rest.end)};

  const auto job_and_game = [each = static_cast<int>(rest.first)](std::size_t task) {
    return std::pair<std::size_t, std::size_t>(static_cast<int>(task) / each,
                                               static_cast<int>(task) % each);
  };
  const auto single_game = [&](std::size_t task) {
    const auto [job, game] = job_and_game(task);
    return JobList::Entry(jobs[job], {game, game + 1});
  };
  const JobList singles{jobs.size() * rest.first, single_game};
  Work singly = work_of(singles, static_cast<double>(singles.size));
  singly.counting = Counting::one_game;
  const auto note_winner = [&](const Task& task) {
    const auto [job, game] = job_and_game(task.index);
    const std::uint64_t ending = task.wins[0];
    winners[job][game] = ending > 0 ? task.start.mover_at(ending - 1) : Mark::none;
    ending > 0 ? tallies[job].add_win(ending - 1) : tallies[job].add({}, 1);
  };
  run_work(engine.runner().local(), singly, control, progress,
           [&](const TaskList& list) { list.for_each(note_winner); });

  progress.played = singly.games;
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

AtOnce at_once(const Opening& move) {
  const Board& board = move.game->start;
  if (board.is_over()) return board.winner() == Mark::none ? AtOnce::nothing : AtOnce::wins;
  const auto makes_line = [&](int cell) { return board.makes_line(cell, board.mover()); };
  return std::ranges::any_of(board.legal_moves(), makes_line) ? AtOnce::loses : AtOnce::nothing;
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

  std::vector<Ranked> ranking;
  ranking.reserve(groups.size());
  const Mark mover = game->start.mover();
  for (const std::vector<int>& cells : groups) {
    const Opening& move = *std::ranges::find(openings, cells.front(), &Opening::cell);
    ranking.push_back({cells, at_once(move), pooled_wins(mover, openings, winners, cells),
                       pooled_wins(opponent(mover), openings, winners, cells)});
  }
  std::ranges::sort(ranking, is_better);
  for (Ranked& one : ranking) {
    for (std::size_t place = 1; const Ranked& other : ranking) {
      if (&other != &one && are_level(one, other)) one.level_with.push_back(place);
      ++place;
    }
  }
  return {std::move(openings), std::move(ranking)};
}

std::vector<RankedOpening> Engine::ranked_openings(const Game& game, std::uint64_t seed,
                                                   std::uint64_t games,
                                                   const Control& control) const {
  if (control->checkpoint || control->shard)
    throw bad_input("ranked openings have no `checkpoint` or `shard`");
  const auto [moves, ranking] = rank_openings(*this, game, seed, games, control);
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
