#pragma once

#include "ttt/chances.hpp"
#include "views/view.hpp"

namespace ttt::cli {

View exact_view(const Chances& chances);

/// Adds the two classic derivations of the lab's chances.
void add_derivations(View& view);

}  // namespace ttt::cli
