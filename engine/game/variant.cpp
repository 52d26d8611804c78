#include "game/variant.hpp"

#include <tuple>

#include "base/error.hpp"
#include "game/moves.hpp"
#include "game/positions.hpp"

namespace ttt {

Game::Game() {
  static const Game& lab_board = *new Game(Attributes());  // Outlives every caller.
  data_ = lab_board.data_;
}

Game::Game(const Attributes& attributes) : Game(stated_game(read_attributes(attributes))) {
  check_playable(*this);
}

Game::Game(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

Attributes Game::attributes() const {
  Attributes all;
  for (const Attribute& attribute : all_attributes()) {
    all.emplace(attribute.name, data_->text_of(attribute));
  }
  return all;
}

std::strong_ordering Game::operator<=>(const Game& other) const {
  if (data_ == other.data_) return std::strong_ordering::equal;
  return std::tie(data_->rules, data_->start.marks()) <=>
         std::tie(other->rules, other->start.marks());
}

std::string move_name(const Game& game, int cell) { return name_of_move(game->rules.shape, cell); }

Game stated_game(const Definition& stated) {
  Rules rules = stated.rules();
  Board start = rules.set_up();
  stated.set_position_on(start);
  return game_from(std::move(rules), std::move(start));
}

void check_playable(const Game& game) {
  if (game->rules.need_search()) Positions::check(game->start, "a perfect player can search");
}

Game game_from(Rules rules, Board start) {
  const std::uint64_t most_games = rules.most_games(start.empty_count());
  const int version = version_of(rules);
  const bool is_lab_game = start.is_empty() && rules == Rules{.rng = rules.rng};
  Game::Data game{std::move(rules), std::move(start), most_games, version, is_lab_game};
  if (game.rules.rng->needs_lab_game && !game.is_lab_game) {
    throw bad_input("the {} generator plays only {}; use pcg", game.rules.rng->name,
                    game.is_plain() ? "the empty 3x3 board with 3 in a row, by the lab's own rules"
                                    : "random players, without gravity");
  }
  return Game(std::move(game));
}

Game after_move(const Game& game, int cell) {
  Board board = game->start;
  board.play(cell);
  return game_from(game->rules, std::move(board));
}

Game chances_key(const Game& game) {
  if (game->rules.rng == Rules().rng) return game;
  Rules rules = game->rules;
  rules.rng = Rules().rng;
  return game_from(std::move(rules), game->start);
}

}  // namespace ttt
