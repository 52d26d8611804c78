#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "game/turns.hpp"
#include "random/stream.hpp"

namespace ttt {

/// What a player may want of a move. A symmetry of the position must not change which moves meet an
/// aim, since `openings` pools such moves.
struct Aim {
  std::optional<bool> own_line{};    ///< Whether the move is to make a line, if that matters.
  std::optional<bool> other_line{};  ///< Whether the opponent's mark is to make one on its cell.
  bool is_best =
      false;  ///< No move is to have a better result, if both sides play best from there.

  /// Of the `moves`, those that meet an aim at lines. All three are sets with a bit for each cell.
  template <class Cells>
  [[nodiscard]] constexpr Cells met_among(Cells moves, Cells own_lines, Cells other_lines) const {
    if (own_line) moves &= *own_line ? own_lines : ~own_lines;
    if (other_line) moves &= *other_line ? other_lines : ~other_lines;
    return moves;
  }
  /// The same for one move.
  [[nodiscard]] constexpr bool is_met(bool makes_own_line, bool makes_other_line) const {
    return met_among(1U, makes_own_line ? 1U : 0U, makes_other_line ? 1U : 0U) != 0;
  }

  bool operator==(const Aim&) const = default;
};

/// Picks out the legal moves that meet the first of its aims that any meets, or else all of them.
/// They stay in the order of the legal moves.
struct Policy {
  std::string_view name;
  std::span<const Aim> aims;
  std::span<const Aim> aims_in_misere;

  [[nodiscard]] std::span<const Aim> aims_under(const Turns& turns) const {
    return turns.is_misere ? aims_in_misere : aims;
  }
};

/// The default, `random`, comes first.
std::span<const Policy> policies();

/// How X or O chooses its moves. Players that play alike are equal.
struct Player {
  static constexpr std::uint32_t full_care = 10'000;

  const Policy* policy = policies().data();
  std::uint32_t care = full_care;  ///< Its chance, in 10,000, to follow its policy at a move.

  [[nodiscard]] bool is_careless() const { return care < full_care; }
  [[nodiscard]] bool searches() const;
  [[nodiscard]] bool takes_care(const MoveStream& move_stream, MoveStream::Move words) const {
    return move_stream.says_yes(words, care, full_care);
  }
  auto operator<=>(const Player&) const = default;
};

/// Reads `block`, or `block:90%`.
Player parse_player(std::string_view text);
std::string player_text(const Player& player);

}  // namespace ttt
