#include "views/replay.hpp"

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"

namespace ttt::cli {

Status run_replay(const Options& options, const Platform& /*platform*/) {
  if (!options.seed || !options.index) {
    throw bad_input("replay needs a job's seed and a game's number, such as --seed 42 --index 0");
  }
  const Game game(options.game);
  const std::uint64_t index = at_place("--index", [&] {
    return parse_whole(*options.index, "the game's number", {0, game->most_games - 1});
  });
  Destination destination(options);
  const std::vector<int> cells = replay(game, *options.seed, index).cells;
  destination.show(replay_view(game, *options.seed, index, cells));
  return Status::done;
}

}  // namespace ttt::cli
