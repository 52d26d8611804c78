#pragma once

#include <optional>

#include "game/notation.hpp"
#include "game/rules.hpp"

namespace ttt {

/// A variant as it is stated, with a member for each attribute. Each is good by itself, but they
/// may not go together, and some may be left to follow from the others.
struct Definition {
  std::optional<Size> board{};
  std::optional<int> in_a_row{};
  Position position{};
  const Generator* rng = generators().data();
  Player x_player{};
  Player o_player{};
  bool gravity = false;
  TurnOrder turns{};
  bool misere = false;
  bool wrap = false;
  LineList lines{};

  /// Both throw unless the attributes make a variant together.
  [[nodiscard]] Rules rules() const;
  /// On a board that those rules have set up.
  void set_position_on(Board& empty) const;

  bool operator==(const Definition&) const = default;
};

}  // namespace ttt
