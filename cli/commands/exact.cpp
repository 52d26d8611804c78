#include "analysis/exact.hpp"

#include "base/error.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "io/plots/charts.hpp"
#include "io/views/exact.hpp"

namespace ttt::cli {

Status run_exact(const Options& options, const Platform& /*platform*/) {
  const Board start = make_game(options.game)->start();
  if (options.explain && !start.is_lab_board()) {
    throw bad_input("--explain: the derivations are for the empty 3x3 board; leave it out here");
  }
  Destination destination(options);
  const Tally chances = exact_chances(start, options.setup().thread_count());
  View view = exact_view(start, chances);
  if (options.explain) add_derivations(view);
  destination.show(view);
  if (destination.picture) destination.picture->draw(exact_chart(start, chances));
  return Status::done;
}

}  // namespace ttt::cli
