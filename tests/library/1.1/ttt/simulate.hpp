#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ttt/error.hpp"

namespace ttt {

/// A job, as the options of ttt-par state it. What is left empty or 0 takes that option's default.
struct Simulation {
  std::uint64_t seed = 0;
  std::uint64_t games = 0;
  std::string board{};  ///< "7x7"
  int in_a_row = 0;
  std::string position{};  ///< "X../.O./..."
  std::string rng{};       ///< "pcg" or "lab"
  int threads = 0;
};

struct Totals {
  std::uint64_t x_wins = 0;
  std::uint64_t o_wins = 0;
  std::uint64_t draws = 0;
  std::vector<std::uint64_t> lengths{};  ///< The games that ended after 0, 1, 2, ... moves.
};

/// Plays the same games as ttt-par does. Throws `Error` if the job is not a valid one.
[[gnu::visibility("default")]] Totals simulate(const Simulation& simulation);

}  // namespace ttt
