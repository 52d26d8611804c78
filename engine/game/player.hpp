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
struct Rule {
  std::string_view name;
  std::span<const Aim> aims;
};

/// The default, `random`, comes first.
std::span<const Rule> player_rules();

/// How X or O chooses its moves. Players that play alike are equal.
struct Player {
  static constexpr std::uint32_t full_care = 10'000;

  const Rule* rule = player_rules().data();
  std::uint32_t care = full_care;  ///< Its chance, in 10,000, to follow its rule at a move.

  [[nodiscard]] bool has(Aim aim) const;
  [[nodiscard]] bool takes_care(const Choices& choices, Choices::Move words) const {
    return choices.says_yes(words, care, full_care);
  }
  auto operator<=>(const Player&) const = default;
};

/// Reads `block`, or `block:90%`.
Player parse_player(std::string_view text);
std::string player_text(const Player& player);

}  // namespace ttt
