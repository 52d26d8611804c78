#include "io/views/openings.hpp"

#include <utility>

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "io/plots/charts.hpp"
#include "messages.hpp"
#include "signals.hpp"

namespace ttt::cli {
namespace {

constexpr std::uint64_t default_seed = 1;
constexpr std::uint64_t default_games = 100'000;

// Each cell's games are those of the main job from the position after that move.
void simulate(Openings& openings, const Options& options, const Platform& platform) {
  const std::uint64_t seed = openings.seed.emplace(options.seed.value_or(default_seed));
  const std::uint64_t games = options.games.value_or(default_games);
  if (games == 0) throw bad_input("--games: an estimate needs at least one game");
  std::vector<Task> tasks;
  tasks.reserve(openings.moves.size());
  for (const Opening& move : openings.moves)
    tasks.push_back({make_job(move.game, seed, games), {0, games}});

  const DeferredStop deferred;
  Progress progress(options.progress,
                    {static_cast<double>(games) * static_cast<double>(tasks.size())},
                    platform.is_cluster());
  std::vector<Tally> tallies =
      platform.make_runner(options.setup())->play(tasks, [&](double played) {
        stop_if_signalled();
        progress.update(played);
      });
  for (std::size_t i = 0; i < tasks.size(); ++i) openings.moves[i].tally = std::move(tallies[i]);
}

}  // namespace

Status run_openings(const Options& options, const Platform& platform) {
  Openings openings(make_game(options.game)->start());
  Destination destination(options);
  if (openings.is_quick_to_solve()) {
    if (options.seed || options.games)
      tell("the exact chances are quick here, so no games are played");
    openings.solve(options.setup().thread_count());
  } else {
    simulate(openings, options, platform);
  }
  destination.show(openings_view(openings));
  if (destination.picture) destination.picture->draw(openings_chart(openings));
  return Status::done;
}

}  // namespace ttt::cli
