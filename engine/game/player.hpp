#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "random/stream.hpp"

namespace ttt {

/// What a move may achieve. Turning or reflecting a position must not change which moves meet an
/// aim, since `openings` pools such moves.
enum class Aim : std::uint8_t {
  win,    ///< It makes a line at once.
  block,  ///< The opponent's mark would make a line on its cell.
  best,   ///< No move has a better result, if both sides play best from there on.
};

/// Picks out the legal moves that meet the first of its aims that any meets, or else all of them.
/// They stay in the order of the legal moves.
struct Policy {
  std::string_view name;
  std::span<const Aim> aims;
};

/// The default, `random`, comes first.
std::span<const Policy> policies();

/// How X or O chooses its moves. Players that play alike are equal.
struct Player {
  static constexpr std::uint32_t full_care = 10'000;

  const Policy* policy = policies().data();
  std::uint32_t care = full_care;  ///< Its chance, in 10,000, to follow its policy at a move.

  [[nodiscard]] bool has(Aim aim) const;
  [[nodiscard]] bool takes_care(const MoveStream& move_stream, MoveStream::Move words) const {
    return move_stream.says_yes(words, care, full_care);
  }
  auto operator<=>(const Player&) const = default;
};

/// Reads `block`, or `block:90%`.
Player parse_player(std::string_view text);
std::string player_text(const Player& player);

}  // namespace ttt
