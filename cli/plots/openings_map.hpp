#pragma once

#include <span>
#include <string_view>

#include "experiment/openings.hpp"
#include "plots/gnuplot.hpp"

namespace ttt::cli {

/// A heat map of the chance that the mover wins, with alike moves pooled. The `method` is for its
/// title.
Chart openings_map(const Game& game, std::span<const Ranked> ranking, std::string_view method);

}  // namespace ttt::cli
