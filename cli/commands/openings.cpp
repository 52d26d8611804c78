#include "commands/commands.hpp"
#include "destination.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"
#include "views/views.hpp"

namespace ttt::cli {

Status run_openings(const Options& options, const Platform& platform) {
  const Game game = options.stated_game();
  Destination destination(options);
  const Engine engine = platform.make_engine(options.setup());
  const RankedOpenings moves = [&] {
    const std::uint64_t seed = options.seed.value_or(1);
    const std::uint64_t games = options.games_of(game).value_or(100'000);
    ProgressBar progress_bar(options.progress, platform.is_cluster());
    return destination.format == Format::csv  // It has no room for the ranking.
               ? RankedOpenings{engine.openings(game, seed, games, progress_bar.control()), {}}
               : rank_openings(engine, game, seed, games, progress_bar.control());
  }();
  if (moves.openings.front().exact && (options.seed || options.games || options.margin)) {
    tell("the exact chances are quick here, so no games are played");
  }
  destination.show(openings_view(game, moves));
  if (destination.picture) destination.picture->draw(openings_chart(game, moves.openings));
  return Status::done;
}

}  // namespace ttt::cli
