#include "game/board.hpp"

#include <set>

#include "game/notation.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace ttt::test {
namespace {

void collect(const Board& board, std::set<Board>& reached) {
  if (!reached.insert(board).second || board.is_over()) return;
  for (const int cell : board.empty_cells()) {
    Board next = board;
    next.play(cell);
    collect(next, reached);
  }
}

std::set<Board> accepted_positions(const Board& empty) {
  const Size size = empty.size();
  std::set<Board> accepted;
  std::vector<Mark> marks(size.cells(), Mark::none);
  for (int carry = 0; carry < size.cells();) {
    refusal([&] { accepted.insert(Rules{empty.shape(), empty.turns()}.set_up(marks)); });
    for (carry = 0; carry < size.cells() && marks[carry] == Mark::o; ++carry)
      marks[carry] = Mark::none;
    if (carry < size.cells()) marks[carry] = marks[carry] == Mark::none ? Mark::x : Mark::o;
  }
  return accepted;
}

}  // namespace

TEST_CASE("the lab's nine boards", "[game]") {
  const auto check = [](Mark winner, std::initializer_list<const char*> positions) {
    for (const char* position : positions) {
      CAPTURE(position);
      CHECK(board_at(position).is_over());
      CHECK(board_at(position).winner() == winner);
    }
  };
  check(Mark::x, {"XXX/..O/..O", "OX./XXO/OX.", "OXX/OXX/XOO"});
  check(Mark::o, {"XX./OOO/X..", "..O/XXO/.XO", "OXO/XO./XXO"});
  check(Mark::none, {"OXX/XXO/OOX", "OXO/XOX/XOX", "XXO/OOX/XOX"});
}

TEST_CASE("a position is accepted exactly if some game reaches it", "[game]") {
  for (const Board& start : {Board(), Board({{4, 2}, 2}), Board({{8, 1}, 3}), Board({{2, 2}, 1})}) {
    std::set<Board> reached;
    collect(start, reached);
    CHECK((accepted_positions(start) == reached));
    if (start == Board()) CHECK(reached.size() == 5478);
  }
}

TEST_CASE("that holds for any shape without gravity, and any turns", "[game]") {
  pcg32 random(1);
  for (int round = 0; round < 60; ++round) {
    const Board start = random_empty_board(7, random);
    if (start.shape().has_gravity()) continue;
    CAPTURE(describe(game_of(start)));
    std::set<Board> reached;
    collect(start, reached);
    CHECK((accepted_positions(start) == reached));
  }
}

TEST_CASE("an impossible position is refused with the reason", "[game]") {
  CHECK_HAS(refusal([] { board_at("XX./.../..."); }), "2 X and 0 O");
  CHECK_HAS(refusal([] { board_at("XXX/OOO/..."); }), "both players");
  CHECK_HAS(refusal([] { board_at("XXX/OO./O.."); }), "after X had won");
  CHECK_HAS(refusal([] { board_at("X../../..."); }), "ragged");
  CHECK_HAS(refusal([] { board_at("X0./.../..."); }), "only X, O and .");
  CHECK_HAS(refusal([] { board_at(std::string(65, '.')); }), "more than 64");
  CHECK_HAS(refusal([] { board_at("../..", 3); }), "does not fit");
}

TEST_CASE("a longer run wins too, and no line wraps round an edge", "[game]") {
  Board board = board_at("XX.XX/OO.OO");
  board.play(2);
  CHECK(board.winner() == Mark::x);
  CHECK_FALSE(board_at("..XX/X..O/..O.").is_over());
}

TEST_CASE("positions are read in either case, and as the lab draws them", "[game]") {
  const Board board = board_at("x../.o./...");
  CHECK(position_text(board) == "X../.O./...");
  CHECK(draw(board) == "X . .\n. O .\n. . .\n");
  CHECK(board_at(draw(board)) == board);
  CHECK(parse_size("7X6") == Size{7, 6});
}

}  // namespace ttt::test
