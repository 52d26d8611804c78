#pragma once

#include <string>
#include <vector>

#include "base/system/input.hpp"
#include "ttt/engine.hpp"

namespace ttt {

struct Verification {
  std::vector<std::string> faults;  ///< Of the first ten jobs that differ, and of the checksum.
  std::string scope;                ///< "7 jobs, 166600 games in all".
};

/// Plays the games of a JSON or CSV result again, and compares every count.
Verification verify(const Engine& engine, Input& input, const Control& control);

}  // namespace ttt
