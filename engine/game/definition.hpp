#pragma once

#include <span>
#include <string>
#include <string_view>

#include "game/board.hpp"
#include "game/notation.hpp"
#include "random/generators.hpp"
#include "ttt/game.hpp"

namespace ttt {

/// A game's whole definition, with a member for each attribute.
struct Definition {
  Size board{0, 0};     ///< 0 until it is stated or settled,
  int in_a_row = 0;     ///< and so is this.
  Position position{};  ///< No cells for an empty board.
  const Generator* rng = generators().data();

  auto operator<=>(const Definition&) const = default;
};

/// A member of `Definition` as text. Options, columns, keys, the checksum and MPI's messages all
/// follow from the list of these.
struct Attribute {
  std::string_view name;
  std::string_view form;  ///< How help shows its value.
  std::string_view meaning;
  void (*read)(Definition& definition, std::string_view text);
  std::string (*write)(const Definition& definition);  ///< Nothing if it has no value.
  bool is_number = false;
  bool shapes_chances = true;

  /// The one spelling of what `text` says. Throws if it is no value of this attribute.
  [[nodiscard]] std::string spelling(std::string_view text) const;
};

/// In the order in which results list them.
std::span<const Attribute> all_attributes();
/// Null if there is none of that name.
const Attribute* find_attribute(std::string_view name);

/// A settled definition, and what follows from it.
struct Game::Data {
  Definition definition;
  Board start;
  std::uint64_t most_games;  ///< The largest job that stays well inside the stream's period.
  bool is_plain;  ///< No attribute but the board, its line and its marks shapes the chances.

  [[nodiscard]] bool plays_stream() const { return is_plain && definition.rng == Definition().rng; }
};

/// The game that starts after the mover has marked `cell`.
Game after_move(const Game& game, int cell);

/// "4x4, 4 in a row, position: empty".
std::string describe(const Game& game);

/// Makes each game once, however many jobs name it.
class GamePool {
 public:
  const Game& get(const Attributes& attributes) {
    return games_.try_emplace(attributes, attributes).first->second;
  }

 private:
  std::map<Attributes, Game> games_;
};

}  // namespace ttt
