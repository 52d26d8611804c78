#include "io/views/replay.hpp"

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "play/plain.hpp"

namespace ttt::cli {

Status run_replay(const Options& options, const Platform& /*platform*/) {
  if (!options.seed || !options.index) {
    throw bad_input("replay needs a job's seed and a game's number, such as --seed 42 --index 0");
  }
  const std::uint64_t index = *options.index;
  const std::shared_ptr<const Game> game = make_game(options.game);
  if (index >= game->most_games()) {
    throw bad_input("--index: {} is too large; games on this board run from 0 to {}", index,
                    game->most_games() - 1);
  }
  const Job job = make_job(game, *options.seed, index + 1);
  Destination destination(options);
  destination.show(replay_view(*game, job.seed, index, replay(*game, job.seed, index)));
  return Status::done;
}

}  // namespace ttt::cli
