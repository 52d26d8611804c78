#include "experiment/evaluation/board_seeds.hpp"

#include <pthread.h>
#include <sys/random.h>
#include <unistd.h>

#include <atomic>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

std::atomic<std::uint64_t> next_seed = 0;  // 0 until the system has given one.

std::uint64_t system_seed() {
  std::uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) != 0) {
    throw failure("the system has no seed to give ({}); set `seed`", system_reason());
  }
  return seed;
}

// To ask the system takes as long as several games, so each process does that only once.
std::uint64_t new_seed() {
  [[maybe_unused]] static const int is_set =
      pthread_atfork(nullptr, nullptr, [] { next_seed = 0; });
  if (next_seed == 0) next_seed = system_seed();
  return mix(next_seed++);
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
