#pragma once

#include <compare>
#include <cstdint>
#include <utility>

#include "game/attributes.hpp"
#include "ttt/game.hpp"

// What stands behind the library's `Game`.
namespace ttt {

struct Game::Data {
  Rules rules;
  Board start;
  std::uint64_t most_games;
  int version;       ///< The oldest format that can state it.
  bool is_lab_game;  ///< Whether it has the lab's rules and board, with any generator.

  [[nodiscard]] bool is_plain() const { return rules.are_plain(); }
  [[nodiscard]] std::string text_of(const Attribute& attribute) const {
    return attribute.write(rules, start);
  }
};

/// The two halves of `Game`'s constructor. A game may be well stated, but too large for its
/// players.
Game stated_game(const Definition& stated);
void check_playable(const Game& game);

/// `start` must have been set up by those rules.
Game game_from(Rules rules, Board start);
/// The game that starts after the mover has marked `cell`.
Game after_move(const Game& game, int cell);
/// The same game with the default generator. Games that differ only there have the same chances.
Game chances_key(const Game& game);

}  // namespace ttt
