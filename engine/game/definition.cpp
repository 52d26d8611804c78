#include "game/definition.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "game/positions.hpp"
#include "ttt/internal.hpp"

namespace ttt {
namespace {

using Text = std::string_view;

constexpr auto attribute_table = std::to_array<Attribute>({
    {.name = "board",
     .form = "WxH",
     .meaning = "Columns and rows, each from 1 to 64 (default 3x3)",
     .read = [](Definition& d, Text text) { d.board = parse_size(text); },
     .write = [](const Definition& d) { return size_text(d.board); }},
    {.name = "in_a_row",
     .form = "K",
     .meaning = "The marks in a line that win (default 3, on 3x3 only)",
     .read = [](Definition& d, Text text) { d.in_a_row = parse_in_a_row(text); },
     .write = [](const Definition& d) { return std::to_string(d.in_a_row); },
     .type = Attribute::Type::number},
    {.name = "position",
     .form = "ROWS",
     .meaning = "Start from rows such as X../.O./..., or moves such as b2 a1",
     .read = [](Definition& d, Text text) { d.position = parse_position(text); },
     .write = [](const Definition& d) { return position_text(d.position); }},
    {.name = "rng",
     .form = "pcg|lab",
     .meaning = "The generator; lab is the C library's rand (default pcg)",
     .read = [](Definition& d, Text text) { d.rng = parse_generator(text); },
     .write = [](const Definition& d) { return std::string(d.rng->name); },
     .shapes_chances = false},
    {.name = "x_player",
     .form = "RULE[:P%]",
     .meaning = "random (default), win, block or perfect, at P% of its moves",
     .read = [](Definition& d, Text text) { d.x_player = parse_player(text); },
     .write = [](const Definition& d) { return player_text(d.x_player); },
     .version = 2},
    {.name = "o_player",
     .form = "RULE[:P%]",
     .meaning = "The same for O",
     .read = [](Definition& d, Text text) { d.o_player = parse_player(text); },
     .write = [](const Definition& d) { return player_text(d.o_player); },
     .version = 2},
    {.name = "gravity",
     .form = "",
     .meaning = "Marks fall to the lowest empty cell of their column",
     .read = [](Definition& d, Text text) { d.gravity = parse_yes_or_no(text, "gravity"); },
     .write = [](const Definition& d) { return fmt::to_string(d.gravity); },
     .type = Attribute::Type::flag,
     .version = 2},
});

int version_of(const Definition& definition) {
  int version = 1;
  for (const Attribute& attribute : attribute_table) {
    if (attribute.version > version && attribute.write(definition) != attribute.write({})) {
      version = attribute.version;
    }
  }
  return version;
}

Definition read_all(const Attributes& attributes) {
  Definition stated;
  for (const auto& [name, text] : attributes) {
    const Attribute* const attribute = find_attribute(name);
    if (attribute == nullptr) throw bad_input("a variant has no attribute {}", quote(name));
    if (!text.empty()) attribute->read(stated, text);
  }
  return stated;
}

// Whether so many cells could be cut into several rows.
bool has_factors(int cells) {
  for (int rows = 2; rows * rows <= cells; ++rows) {
    if (cells % rows == 0) return true;
  }
  return false;
}

// The board of a position that alone gives its size.
Size size_of(const Position& position) {
  const Size size = position.size;
  if (position.may_lack_cells && size.width != size.height) {
    throw bad_input("the position's marks fill a {} board{}, or set `board` if that is meant",
                    size_text(size), position.advice());
  }
  if (size.height == 1 && has_factors(size.width)) {
    throw bad_input(
        "the position has only one row; put / between its rows, or set `board` to {} if that is "
        "meant",
        size_text(size));
  }
  return size;
}

// Fills in what follows from the rest.
Definition settle(Definition stated) {
  const Position& position = stated.position;
  if (stated.board.cells() == 0) stated.board = position.marks.empty() ? Size{} : size_of(position);
  if (!position.marks.empty() && position.size != stated.board) {
    throw bad_input("the position is {}, but the board is {}{}", size_text(position.size),
                    size_text(stated.board), position.advice());
  }
  if (stated.in_a_row == 0 && stated.board != Size{}) {
    throw bad_input(
        "a {} board needs the number in a row that wins: `in_a_row`, or a column in_a_row",
        size_text(stated.board));
  }
  if (stated.in_a_row == 0) stated.in_a_row = 3;
  return stated;
}

Board start_of(const Definition& settled) {
  Board start = settled.set_up(settled.position.marks);
  if (!settled.position.moves.empty()) play_moves(settled.position.moves, start);
  return start;
}

}  // namespace

Board Rules::set_up(std::span<const Mark> marks) const {
  Board start(board, in_a_row, gravity);
  if (!marks.empty()) start.set_marks(marks);
  return start;
}

std::uint64_t Rules::most_games(int empty_cells) const {
  return most_words / std::max<std::uint64_t>(words_per_game(empty_cells), 1);
}

bool Rules::aim_only_at_lines() const {
  const auto is_at_lines = [](Aim aim) { return aim == Aim::win || aim == Aim::block; };
  return std::ranges::all_of(x_player.policy->aims, is_at_lines) &&
         std::ranges::all_of(o_player.policy->aims, is_at_lines);
}

std::string Attribute::spelling(std::string_view text) const {
  Definition definition;
  read(definition, text);
  return write(definition);
}

std::span<const Attribute> all_attributes() { return attribute_table; }

const Attribute* find_attribute(std::string_view name) {
  const auto* const found = std::ranges::find(attribute_table, name, &Attribute::name);
  return found == attribute_table.end() ? nullptr : found;
}

Game::Game() {
  static const Game& lab_board = *new Game(Attributes());  // Outlives every caller.
  data_ = lab_board.data_;
}
Game::Game(const Attributes& attributes) : Game(stated_game(attributes)) { check_playable(*this); }
Game::Game(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

Attributes Game::attributes() const {
  Attributes all;
  for (const Attribute& attribute : attribute_table)
    all.emplace(attribute.name, attribute.write(data_->definition));
  return all;
}

std::strong_ordering Game::operator<=>(const Game& other) const {
  return data_ == other.data_ ? std::strong_ordering::equal
                              : data_->definition <=> other->definition;
}

Game stated_game(const Attributes& attributes) {
  const Definition settled = settle(read_all(attributes));
  return game_from(settled, start_of(settled));
}

void check_playable(const Game& game) {
  if (game->rules().have(Aim::best))
    Positions::check(game->rules(), game->start, "a perfect player can search");
}

Game after_move(const Game& game, int cell) {
  Board board = game->start;
  board.play(cell);
  return game_from(game->rules(), std::move(board));
}

Game game_from(const Rules& rules, Board start) {
  Definition definition{rules,
                        start.is_empty() ? Position() : Position{start.size(), start.marks()}};
  const std::uint64_t most_games = rules.most_games(start.empty_count());
  const int version = version_of(definition);
  Game::Data game{std::move(definition), std::move(start), most_games, version};
  if (rules.rng->needs_lab_game && !game.is_lab_game()) {
    throw bad_input("the {} generator plays only {}; use pcg", rules.rng->name,
                    game.is_plain() ? "the empty 3x3 board with 3 in a row"
                                    : "random players, without gravity");
  }
  return Game(std::move(game));
}

Game empty_game(const Attributes& attributes) {
  const Definition settled = settle(read_all(attributes));
  if (settled.position != Position())
    throw bad_input("the boards stand in for `position`; leave it out");
  return game_from(settled, settled.set_up());
}

BoardArray read_positions(const Attributes& game, std::size_t positions,
                          const std::function<std::string(std::size_t)>& position_at) {
  const Definition stated = read_all(game);
  const Size unread = stated.board.cells() == 0 ? Size{} : stated.board;
  BoardArray boards{{unread.height, unread.width}};
  for (std::size_t i = 0; i < positions; ++i) {
    const std::string text = position_at(i);
    try {
      Definition one = stated;
      if (!text.empty()) one.position = parse_position(text);
      one = settle(std::move(one));
      const Board start = start_of(one);
      if (i == 0) {
        boards = {{one.board.height, one.board.width}};
        boards.marks.reserve(positions * one.board.cells());
      }
      if (const Size first{boards.shape[1], boards.shape[0]}; one.board != first)
        throw bad_input("it is {}, but the first is {}", size_text(one.board), size_text(first));
      boards.marks.insert(boards.marks.end(), start.marks().begin(), start.marks().end());
    } catch (const Error& error) {
      throw bad_input("boards[{}]: {}", i, error.what());
    }
  }
  return boards;
}

AttributeValue value_of(const Game& game, std::string_view name) {
  const Attribute* const attribute = find_attribute(name);
  if (attribute == nullptr) throw bad_input("a variant has no attribute {}", quote(name));
  std::string text = attribute->write(game->definition);
  if (text.empty()) return {};
  if (attribute->type == Attribute::Type::flag) return text == "true";
  if (attribute->type == Attribute::Type::number) return parse_whole(text, name);
  return text;
}

std::vector<int> array_shape(const Game& game) {
  return {game->rules().board.height, game->rules().board.width};
}

void check_array_shape(const Game& game, const std::vector<int>& shape) {
  if (shape == array_shape(game)) return;
  throw bad_input("boards[0]: it is {}, but `board` is {}", size_text({shape[1], shape[0]}),
                  size_text(game->rules().board));
}

std::span<const Mark> start_marks(const Game& game) { return game->start.marks(); }

std::vector<Mark> movers(const Game& game) {
  std::vector<Mark> all(game->start.empty_count());
  for (std::size_t move = 0; move < all.size(); ++move)
    all[move] = game->start.view().mover_at(move + 1);
  return all;
}

std::string describe(const Game& game) {
  const Definition& d = game->definition;
  return fmt::format("{}, {} in a row, position: {}{}", size_text(d.board), d.in_a_row,
                     game->start.is_empty() ? "empty" : position_text(d.position),
                     choices_text(game));
}

std::string choices_text(const Game& game) {
  // A new member of `Rules` stops this line. It needs words here, and a row in the table above.
  const auto& [board, in_a_row, rng, x_player, o_player, gravity] = game->rules();
  std::string text = gravity ? ", gravity" : "";
  if (x_player == Player() && o_player == Player()) return text;
  return text + fmt::format(", X: {}, O: {}", player_text(x_player), player_text(o_player));
}

}  // namespace ttt
