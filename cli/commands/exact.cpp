#include "views/exact.hpp"
#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "plots/charts.hpp"

namespace ttt::cli {
namespace {

Chances solve(const Engine& engine, const Game& game) try {
  return engine.exact(game);
} catch (const Error& error) {
  throw bad_input("{}, with --seed 1 --games 1e8 --stats in place of exact", error.what());
}

}  // namespace

Status run_exact(const Options& options, const Platform& /*platform*/) {
  const Game game(options.game);
  if (options.explain && !game->is_lab_game()) {
    throw bad_input(
        "--explain: the derivations are for random players on the empty 3x3 board; leave it out "
        "here");
  }
  Destination destination(options);
  const Chances chances = solve(Platform::local_engine(options.setup()), game);
  View view = exact_view(chances);
  if (options.explain) add_derivations(view);
  destination.show(view);
  if (destination.picture) destination.picture->draw(exact_chart(chances));
  return Status::done;
}

}  // namespace ttt::cli
