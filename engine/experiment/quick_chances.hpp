#pragma once

#include <optional>

#include "analysis/exact.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// The exact chances to show beside so many games. None unless they are worth solving for.
inline std::optional<Chances> quick_chances(const Engine& engine, const Game& game,
                                            std::uint64_t games) {
  if (!is_worth_solving(game, games)) return std::nullopt;
  return engine.exact(game);
}

}  // namespace ttt
