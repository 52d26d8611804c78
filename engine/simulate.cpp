#include "ttt/simulate.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "run/thread_runner.hpp"

namespace ttt {

Totals simulate(const Simulation& simulation) {
  GameChoice choice;
  if (!simulation.board.empty()) choice.size = parse_size(simulation.board);
  if (simulation.in_a_row != 0) choice.in_a_row = simulation.in_a_row;
  if (!simulation.position.empty()) choice.position = parse_position(simulation.position);
  if (!simulation.rng.empty()) choice.rng = parse_rng(simulation.rng);
  const Job job = make_job(make_game(choice), simulation.seed, simulation.games);

  if (simulation.threads < 0 || simulation.threads > most_threads) {
    throw bad_input("{} threads cannot be had; choose from 1 to {}, or 0 for the default",
                    simulation.threads, most_threads);
  }
  Setup setup;
  if (simulation.threads != 0) setup.threads = simulation.threads;

  const Tally tally = ThreadRunner(setup).play({{job, {0, job.games}}}).front();
  const auto [x_wins, o_wins, draws] = tally.counts(job.start());
  return {x_wins, o_wins, draws, tally.lengths(job.start())};
}

}  // namespace ttt
