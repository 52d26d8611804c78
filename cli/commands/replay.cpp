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
  Destination destination(options);
  const std::vector<int> cells = replay(game, *options.seed, *options.index).cells;
  destination.show(replay_view(game, *options.seed, *options.index, cells));
  return Status::done;
}

}  // namespace ttt::cli
