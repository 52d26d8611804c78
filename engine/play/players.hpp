#pragma once

#include <memory>

#include "game/definition.hpp"

namespace ttt {

/// The moves of a game that is not plain, found as docs/stream.md says and with no shortcuts.
std::unique_ptr<Deck> deck_of_players(const Game& game, std::uint64_t seed);

}  // namespace ttt
