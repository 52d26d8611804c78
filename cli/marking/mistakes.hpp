#pragma once

#include <string>

#include "game/tally.hpp"

// The usual mistakes of the lab, known by the counts that they give.
namespace ttt::cli {

/// The mistaken rules that explain these counts best, or nothing if none does.
std::string mistake_behind(const Counts& counts);

}  // namespace ttt::cli
