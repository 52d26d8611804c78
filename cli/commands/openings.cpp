#include "views/openings.hpp"

#include "commands/commands.hpp"
#include "destination.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"

namespace ttt::cli {

Status run_openings(const Options& options, const Platform& platform) {
  const Game game(options.game);
  Destination destination(options);
  const Engine engine = platform.make_engine(options.setup());
  const std::vector<Opening> openings =
      engine.openings(game, options.seed.value_or(1), options.games_of(game).value_or(100'000),
                      Meter(options.progress, platform.is_cluster()).control());
  if (openings.front().exact && (options.seed || options.games || options.margin)) {
    tell("the exact chances are quick here, so no games are played");
  }
  View view = openings_view(game, openings);
  add_ranking(view, game->start, rank_openings(engine, game->start, openings),
              openings.front().exact.has_value());
  destination.show(view);
  if (destination.picture) destination.picture->draw(openings_chart(game, openings));
  return Status::done;
}

}  // namespace ttt::cli
