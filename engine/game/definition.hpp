#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "game/board.hpp"
#include "game/notation.hpp"
#include "game/player.hpp"
#include "random/generators.hpp"
#include "ttt/game.hpp"

namespace ttt {

/// Every attribute of a game but its position. This is what kernels are prepared for.
struct Rules {
  Size board{0, 0};  ///< 0 until it is stated or settled,
  int in_a_row = 0;  ///< and so is this.
  const Generator* rng = generators().data();
  Player x_player{};
  Player o_player{};
  bool gravity = false;

  /// Whether all but the `known` attributes have their defaults. Whatever plays or solves games
  /// names what it knows in this way, and so declines an attribute that is newer than itself.
  template <auto... known>
  [[nodiscard]] bool use_only() const {
    Rules understood;
    ((understood.*known = this->*known), ...);
    return understood == *this;
  }
  /// Plain games take their moves from a deck, and all others from `MoveStream`.
  [[nodiscard]] bool are_plain() const { return !gravity && !have_aims(); }
  [[nodiscard]] const Player& player(Mark mark) const {
    return mark == Mark::x ? x_player : o_player;
  }
  [[nodiscard]] bool have(Aim aim) const { return x_player.has(aim) || o_player.has(aim); }
  [[nodiscard]] bool have_aims() const { return x_player != Player() || o_player != Player(); }
  /// Whether all that the players aim at follows from the cells on which a mark would make a line.
  [[nodiscard]] bool aim_only_at_lines() const;
  /// A board with these rules. It is empty if there are no `marks`.
  [[nodiscard]] Board set_up(std::span<const Mark> marks = {}) const;
  /// The words of the stream that a game owns.
  [[nodiscard]] std::uint64_t words_per_game(int empty_cells) const {
    return are_plain() ? first_batches[empty_cells].batches
                       : MoveStream::words_per_move * empty_cells;
  }
  /// The largest job that stays well inside the stream's period.
  [[nodiscard]] std::uint64_t most_games(int empty_cells) const;

  auto operator<=>(const Rules&) const = default;
};

/// A game's whole definition, with a member for each attribute.
struct Definition : Rules {
  Position position{};  ///< No cells for an empty board.

  auto operator<=>(const Definition&) const = default;
};

/// A member of `Definition` as text. Options, columns, keys, the checksum and MPI's messages all
/// follow from the list of these.
struct Attribute {
  enum class Type : std::uint8_t { text, number, flag };

  std::string_view name;
  std::string_view form;  ///< How help shows its value. Nothing for a flag.
  std::string_view meaning;
  void (*read)(Definition& definition, std::string_view text);
  std::string (*write)(const Definition& definition);  ///< Nothing if it has no value.
  Type type = Type::text;
  bool shapes_chances = true;
  int version = 1;  ///< The first format that has it. Older ones leave it at its default.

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
  std::uint64_t most_games;
  int version;  ///< The oldest format that can state it.

  [[nodiscard]] const Rules& rules() const { return definition; }
  [[nodiscard]] bool is_plain() const { return definition.are_plain(); }
  /// Whether it has the lab's rules and board, with any generator.
  [[nodiscard]] bool is_lab_game() const {
    return start.is_empty() && rules() == Rules{.board = {3, 3}, .in_a_row = 3, .rng = rules().rng};
  }
  /// Games with equal keys differ at most in their generators, and so have the same chances.
  [[nodiscard]] Definition chances_key() const {
    Definition key = definition;
    key.rng = Rules().rng;
    return key;
  }
};

/// The two halves of `Game`'s constructor. A game may be well stated, but too large for its
/// players.
Game stated_game(const Attributes& attributes);
void check_playable(const Game& game);
/// `start` must have been set up by those rules.
Game game_from(const Rules& rules, Board start);
/// The game that starts after the mover has marked `cell`.
Game after_move(const Game& game, int cell);

/// "4x4, 4 in a row, position: empty", and then `choices_text`.
std::string describe(const Game& game);
/// ", gravity, X: block, O: random". Nothing for a plain game.
std::string choices_text(const Game& game);

/// States each game once, however many jobs name it.
class GamePool {
 public:
  const Game& get(const Attributes& attributes) {
    std::string key;
    for (const auto& [name, value] : attributes) ((key += name) += '\0').append(value) += '\0';
    if (const auto known = games_.find(key); known != games_.end()) return known->second;
    return games_.emplace(std::move(key), stated_game(attributes)).first->second;
  }

 private:
  std::unordered_map<std::string, Game> games_;
};

}  // namespace ttt
