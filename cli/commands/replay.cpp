#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "views/listing.hpp"
#include "views/views.hpp"

namespace ttt::cli {
namespace {

void list_games(const Job& job, Range range, const Options& options, Destination& destination) {
  Output& output = destination.output;
  const bool shares_screen = output.may_reach_screen();
  Listing listing(job, destination.format);
  ProgressBar progress_bar(options.progress, false);
  const auto take = [&](const Replays& games) {
    if (shares_screen && !games.indices.empty()) progress_bar.make_way();
    output.write(listing.next(games));
    if (output.is_stream()) output.offer();
  };
  Platform::local_engine(options.setup())
      .replay_each(job, range, options.only, take, progress_bar.control());
  progress_bar.make_way();
  output.write(listing.end());
  output.commit();
}

}  // namespace

Status run_replay(const Options& options, const Platform& /*platform*/) {
  if (options.only && !options.games)
    throw bad_input("--only needs --games, the number of games to look through");
  if (!options.seed || (!options.index && !options.games)) {
    throw bad_input(
        "replay needs a job's seed and a game's number, such as --seed 42 --index 0, or --games to "
        "list many");
  }
  const Game game = options.stated_game();
  const std::uint64_t index = at_place("--index", [&] {
    return parse_whole(options.index.value_or("0"), "the game's number", {0, game->most_games - 1});
  });
  const std::optional<std::uint64_t> games = options.games_of(game);
  if (games > game->most_games - index) {
    throw bad_input("--index and --games pass the last game on this board, number {}",
                    game->most_games - 1);
  }
  Destination destination(options);
  if (games) {
    list_games({*options.seed, index + *games, game}, {index, index + *games}, options,
               destination);
  } else {
    destination.show(
        replay_view(game, *options.seed, index, replay(game, *options.seed, index).cells));
  }
  return Status::done;
}

}  // namespace ttt::cli
