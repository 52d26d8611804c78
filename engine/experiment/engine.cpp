#include "ttt/engine.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "analysis/exact.hpp"
#include "base/error.hpp"
#include "experiment/experiment.hpp"
#include "run/listing.hpp"
#include "run/local_runner.hpp"
#include "ttt/simulate.hpp"

namespace ttt {

Engine::Engine(int threads, const std::string& simd, const std::string& device)
    : Engine(make_local_runner({threads, simd, device})) {}
Engine::Engine(std::shared_ptr<Runner> runner) : runner_(std::move(runner)) {}

int Engine::threads() const { return runner_->setup().threads; }
std::string Engine::simd() const { return runner_->setup().simd; }
std::string Engine::device() const { return runner_->setup().device; }

Result Engine::play(const Job& job, const Control& control) const {
  return play(job, part_of(job, control->shard), control);
}

Result Engine::play(const Job& job, Range range, const Control& control) const {
  if (control->shard && range != part_of(job, control->shard)) {
    throw bad_input("give a range or a shard, not both");
  }
  Result played;
  run_experiment(*runner_, {1, [&](std::size_t) { return Task{&job, range}; }}, control,
                 [&](Result result) { played = std::move(result); });
  return played;
}

std::vector<Result> Engine::play_all(const Jobs& jobs, const Control& control) const {
  std::vector<Result> results;
  play_each(jobs, [&](Result result) { results.push_back(std::move(result)); }, control);
  return results;
}

void Engine::play_each(const Jobs& jobs, const std::function<void(Result)>& take,
                       const Control& control) const {
  const auto task = [&](std::size_t i) { return Task{&jobs[i], part_of(jobs[i], control->shard)}; };
  run_experiment(*runner_, {jobs.size(), task}, control, take);
}

void Engine::replay_each(const Job& job, Range range, std::optional<Mark> only,
                         const std::function<void(const Replays&)>& take,
                         const Control& control) const {
  check_range(job, range);
  const auto tick = [&](std::uint64_t games) {
    control->on_progress(
        {.total = static_cast<double>(range.size()), .played = static_cast<double>(games)});
    control->heed();
  };
  tick(0);
  list_games({&job, range}, only, runner_->setup(), take, tick);
}

Chances Engine::exact(const Game& game, const Control& control) const {
  return exact_chances(game, threads(), [&] { control->heed(); });
}

std::vector<Opening> Engine::openings(const Game& game, std::uint64_t seed, std::uint64_t games,
                                      const Control& control) const {
  if (game->start.is_over())
    throw bad_input("the game is over in that position, so it has no next move");
  std::vector<Opening> openings;
  Jobs jobs;
  for (const int cell : game->start.legal_moves()) {
    openings.push_back({cell, after_move(game, cell)});
    jobs.push_back({seed, games, openings.back().game});
  }
  if (std::ranges::all_of(jobs, is_quick_to_solve, &Job::game)) {
    for (Opening& opening : openings) opening.exact = exact(opening.game, control);
    return openings;
  }
  if (games == 0) throw bad_input("`games`: an estimate needs at least one game");
  auto next = openings.begin();
  play_each(jobs, [&](Result result) { next++->played = std::move(result); }, control);
  return openings;
}

Totals simulate(const Simulation& simulation) {
  const auto& [seed, games, board, in_a_row, position, rng, threads] = simulation;
  const Game game{{"board", board},
                  {"in_a_row", in_a_row == 0 ? "" : std::to_string(in_a_row)},
                  {"position", position},
                  {"rng", rng}};
  const Engine engine = [wanted = threads] {
    static std::mutex mutex;
    static auto& engines = *new std::map<int, Engine>();  // They outlive every caller.
    const std::scoped_lock lock(mutex);
    return engines.try_emplace(wanted, Setup{wanted}).first->second;
  }();
  Result result = engine.play({seed, games, game});
  return {result.x_wins, result.o_wins, result.draws, std::move(result.lengths)};
}

}  // namespace ttt
