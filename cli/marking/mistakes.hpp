#pragma once

#include <span>
#include <string>

#include "marking/luck.hpp"

// The usual mistakes of the lab, known by the counts that they give.
namespace ttt::cli {

/// The mistaken rules that explain these counts best, or nothing if none does.
std::string mistake_behind(const Counts& counts);

/// Whether most games are the same few over and over, as when each is seeded anew.
bool games_repeat(std::span<const Sample> samples);

}  // namespace ttt::cli
