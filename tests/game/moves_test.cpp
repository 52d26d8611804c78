#include "game/variant.hpp"
#include "support/catch.hpp"

namespace ttt::test {
namespace {

// The position's last rows, or why it is refused.
std::string rows_after(const std::string& moves, const std::string& board, bool gravity = false) {
  std::string rows;
  const std::string why = refusal([&] {
    const Game game{{"position", moves},
                    {"board", board},
                    {"in_a_row", "3"},
                    {"gravity", gravity ? "yes" : ""}};
    rows = game.attributes()["position"];
  });
  return rows.empty() ? why : rows;
}

}  // namespace

TEST_CASE("a position may be written as its moves", "[game]") {
  for (const char* moves : {"4453", "4 4 5 3", "4,453", " 44, 53 ", "4453.0"})
    CHECK(rows_after(moves, "7x2", true) == "...O.../..OXX..");
  CHECK(rows_after("10 4 12", "12x1", true) == "...O.....X.X");
  for (const char* moves : {"b2 a1", "B2,A1", "b2a1"})
    CHECK(rows_after(moves, "") == ".../.X./O..");
  CHECK(rows_after("x1 aa1 i1", "27x1") == "........X..............X..O");
  CHECK(rows_after("a10", "1x10").starts_with("X/./"));
  CHECK(rows_after("a1 b1 a2 b2 a3", "") == "X../XO./XO.");
}

TEST_CASE("a move that cannot be made is refused with its number", "[game]") {
  CHECK_HAS(rows_after("448", "7x6", true),
            "move 3 of the position '448' cannot be made: it is off the 7x6");
  CHECK_HAS(rows_after("40", "7x6", true), "move 2 ");
  CHECK_HAS(rows_after("444", "7x2", true), "column 4 is full");
  CHECK_HAS(rows_after("99999999999", "12x6", true), "move 1 ");
  CHECK_HAS(rows_after("d1", "7x6", true), "it must be a column");
  CHECK_HAS(rows_after("4453", "7x6"), "without `gravity`");
  CHECK_HAS(rows_after("b2 B2", ""), "already marked");
  CHECK_HAS(rows_after("b2 b", ""), "move 2 ");
  for (const char* moves : {"h8", "a0", "a4", "zzzzzzzzzz1"})
    CHECK_HAS(rows_after(moves, ""), "off the 3x3");
  CHECK_HAS(rows_after("a1 b1 a2 b2 a3 c3", ""), "move 6 ");
  CHECK_HAS(rows_after("X0./.../...", ""), "may hold only X, O and .");
}

TEST_CASE("moves that a spreadsheet has rounded are refused as such", "[game]") {
  for (const char* moves :
       {"4.45E+15", "4,45E+15", "4.453e15", "4453112233667710", "4453112233667712.0"})
    CHECK_HAS(rows_after(moves, "7x6", true), "rounded");
}

TEST_CASE("what other programs write is refused with its own cause", "[game]") {
  const std::string digits = std::string(37, '0') + "12100";
  for (const char* board : {"7x6", ""}) {
    for (const std::string& cells : {digits, digits.substr(0, 40) + "21"})
      CHECK_HAS(rows_after(cells, board, true), "digits for its cells");
  }
  CHECK_HAS(rows_after("[0, 0, 0, 0, 1, 0, -1, 0, 0]", ""), "digits for its cells");
  CHECK(rows_after("1221", "2x3", true) == "../OX/XO");
  CHECK_HAS(rows_after("1. h8 i9 2. e10", "15x15"), "numbers its moves");
  CHECK_HAS(rows_after("1. 4 4 2. 5", "7x6", true), "numbers its moves");
  CHECK_HAS(rows_after("8h 5e", "15x15"), "a column letter and a row");
  CHECK_HAS(rows_after(std::string(60, '.') + "_", ""), "._' may hold only");
}

TEST_CASE("blanks that may stand for empty cells never make another board", "[game]") {
  for (const char* rows : {"XO /OX /XO ", "X O/ X /   ", "XO \nOX \n   ", "X  \n   \n   "}) {
    for (const char* board : {"", "3x3"}) CHECK_HAS(rows_after(rows, board), "as a dot");
  }
  CHECK(rows_after("X O/O X/X O", "2x3") == "XO/OX/XO");
  CHECK(rows_after("X . . ./. O . .", "") == "X.../.O..");
  CHECK(rows_after("\n  X O X\n  X O O\n  O X X\n  ", "") == "XOX/XOO/OXX");
}

TEST_CASE("a move's name is read back as that move", "[game]") {
  for (const char* gravity : {"no", "yes"}) {
    const Attributes rules{{"board", "64x11"}, {"in_a_row", "3"}, {"gravity", gravity}};
    const Game game(rules);
    for (const int cell : game->start.legal_moves()) {
      Attributes next = rules;
      next["position"] = move_name(game, cell);
      REQUIRE(Game(next) == after_move(game, cell));
    }
  }
  CHECK(move_name(Game(), 8) == "c1");
  CHECK_HAS(refusal([] { move_name(Game(), 9); }), "off the 3x3");
}

}  // namespace ttt::test
