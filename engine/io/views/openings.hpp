#pragma once

#include "analysis/openings.hpp"
#include "io/views/view.hpp"

namespace ttt {

View openings_view(const Openings& openings);

/// "exact", or the seed and the number of games.
std::string method_text(const Openings& openings);

}  // namespace ttt
