#pragma once

#include "io/views/view.hpp"

namespace ttt {

View exact_view(const Board& start, const Tally& chances);

/// Adds the two classic derivations of the lab's chances.
void add_derivations(View& view);

}  // namespace ttt
