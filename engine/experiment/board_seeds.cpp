#include "experiment/board_seeds.hpp"

#include <sys/random.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

// From the system, since a forked child would repeat a generator of ours.
std::uint64_t new_seed() {
  std::uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) != 0) {
    throw failure("the system has no seed to give ({}); set `seed`", system_reason());
  }
  return seed;
}

}  // namespace

BoardSeeds::BoardSeeds(const Evaluation& how, std::size_t boards) : listed_(how.seeds) {
  if (listed_.empty()) {
    first_ = how.seed ? *how.seed : new_seed();
  } else if (how.seed) {
    throw bad_input("give `seed` or `seeds`, not both");
  } else if (listed_.size() != boards) {
    throw bad_input("each board needs one seed, but there are {} for {}",
                    plural(listed_.size(), "seed"), plural(boards, "board"));
  }
}

}  // namespace ttt
