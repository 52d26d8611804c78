#pragma once

#include <compare>
#include <cstdint>
#include <span>

#include "game/board.hpp"
#include "game/player.hpp"
#include "random/generators.hpp"

namespace ttt {

/// All of a variant but its position. This is what kernels are prepared for. The default is the
/// lab's.
struct Rules {
  Shape shape{};
  Turns turns{};
  Player x_player{};
  Player o_player{};
  const Generator* rng = generators().data();

  /// Plain games take their moves from a deck, and all others from `MoveStream`.
  [[nodiscard]] bool are_plain() const { return !shape.has_gravity() && !have_aims(); }
  [[nodiscard]] bool have_aims() const { return x_player != Player() || o_player != Player(); }
  [[nodiscard]] bool have_careless_player() const {
    return x_player.is_careless() || o_player.is_careless();
  }
  /// Whether the players aim away from lines, and not at them.
  [[nodiscard]] bool avoid_lines() const { return turns.is_misere && have_aims(); }
  /// Whether a player has an aim that takes a search. All others follow from the cells on which a
  /// mark would make a line.
  [[nodiscard]] bool need_search() const { return x_player.searches() || o_player.searches(); }
  /// Whether the games come from the stream, which any kernel can jump about in.
  [[nodiscard]] bool use_stream() const { return !rng->is_sequential; }
  [[nodiscard]] const Player& player(Mark mark) const {
    return mark == Mark::x ? x_player : o_player;
  }
  [[nodiscard]] std::span<const Aim> aims_of(Mark mark) const {
    return player(mark).policy->aims_under(turns);
  }

  /// A board with these rules. It is empty if there are no `marks`.
  [[nodiscard]] Board set_up(std::span<const Mark> marks = {}) const;
  /// The words of the stream that a game owns.
  [[nodiscard]] std::uint64_t words_per_game(int empty_cells) const;
  /// The largest job that stays well inside the stream's period.
  [[nodiscard]] std::uint64_t most_games(int empty_cells) const;

  auto operator<=>(const Rules&) const = default;
};

}  // namespace ttt
