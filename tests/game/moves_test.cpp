#include "support/catch.hpp"
#include "ttt/game.hpp"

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

}  // namespace ttt::test
