#include <utility>

#include "analysis/exact.hpp"
#include "base/error.hpp"
#include "experiment/experiment.hpp"
#include "run/local_runner.hpp"
#include "ttt/engine.hpp"

namespace ttt {

Engine::Engine(const Setup& setup) : Engine(make_local_runner(setup)) {}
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
  const auto only_job = [&](std::size_t) { return JobList::Entry(job, range); };
  run_jobs(*runner_, {1, only_job}, control, [&](Result result) { played = std::move(result); });
  return played;
}

std::vector<Result> Engine::play_all(const Jobs& jobs, const Control& control) const {
  std::vector<Result> results;
  play_each(jobs, [&](Result result) { results.push_back(std::move(result)); }, control);
  return results;
}

void Engine::play_each(const Jobs& jobs, const std::function<void(Result)>& take,
                       const Control& control) const {
  const auto job_at = [&](std::size_t i) {
    return JobList::Entry(jobs[i], part_of(jobs[i], control->shard));
  };
  run_jobs(*runner_, {jobs.size(), job_at}, control, take);
}

Chances Engine::exact(const Game& game, const Control& control) const {
  ThreadRunner& local = runner_->local();
  const auto solve = [&] {
    const CancelCheck check_cancel = [&] { control->throw_if_cancelled(); };
    Weights weights;
    local.threads.run([&] { weights = weigh(game, local.kernel_cache.solvers(), check_cancel); });
    return Chances({game, weights});
  };
  const std::size_t most_bytes = 5000 + 2 * game->start.marks().size();
  return is_quick_to_solve(game) ? *local.quick_chances.get(game, solve, most_bytes) : solve();
}

Replay replay(const Game& game, std::uint64_t seed, std::uint64_t index) {
  if (index >= game->most_games) {
    throw bad_input("`index`: {} is too large; games on this board run from 0 to {}", index,
                    game->most_games - 1);
  }
  Replay played;
  static const Engine& engine = *new Engine({.threads = 1});  // It outlives every caller.
  engine.replay_each(
      {seed, index + 1, game}, {index, index + 1}, std::nullopt, [&](const Replays& one) {
        if (one.winners.empty()) return;
        played = {{one.cells.begin(), std::ranges::find(one.cells, -1)}, one.winners.front()};
      });
  return played;
}

}  // namespace ttt
