#include "game/turns.hpp"

#include "game/outlook.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace ttt::test {
namespace {

// Whether `side` can make a line with the moves that it has in a row from there.
bool can_make_line(const Board& board, Mark side) {
  if (board.is_over() || board.mover() != side) return false;
  return std::ranges::any_of(board.legal_moves(), [&](int cell) {
    Board next = board;
    next.play(cell);
    return next.winner() != Mark::none || can_make_line(next, side);
  });
}

AtOnce by_search(Board board, int cell) {
  const Mark mover = board.mover();
  board.play(cell);
  if (board.winner() != Mark::none) return board.winner() == mover ? AtOnce::wins : AtOnce::loses;
  return !board.turns().is_misere && can_make_line(board, opponent(mover)) ? AtOnce::loses
                                                                           : AtOnce::nothing;
}

}  // namespace

TEST_CASE("turns have their shortest spelling", "[game]") {
  for (const auto& [typed, spelt] :
       std::initializer_list<std::pair<const char*, const char*>>{{"xoxo", "XO"},
                                                                  {"X:OOXX", "XOOX"},
                                                                  {"XX:OX", "X:XO"},
                                                                  {"X:OX", "XO"},
                                                                  {"xxx", "X"},
                                                                  {"O:XX", "O:X"},
                                                                  {"XO:OO", "X:O"}}) {
    CHECK(TurnOrder(typed).text() == spelt);
    CHECK((TurnOrder(typed) == TurnOrder(spelt)));
  }
  std::string movers;
  for (int marks = 0; marks < 9; ++marks) movers += symbol(TurnOrder("OO:XXO").mover(marks));
  CHECK(movers == "OOXXOXXOX");
}

TEST_CASE("bad turns are refused with their cause", "[game]") {
  const auto why = [](const std::string& turns, const std::string& position = "") {
    return refusal([&] { return Game{{"turns", turns}, {"position", position}}; });
  };
  CHECK_HAS(why("X0"), "only the letters X and O");
  CHECK_HAS(why("XO:"), "nothing after the colon");
  CHECK_HAS(why(":XO"), "nothing before the colon");
  CHECK_HAS(why("X:O:X"), "more than one colon");
  CHECK_HAS(why(std::string(4097, 'X')), "the limit is 4096");
  CHECK_HAS(why("XOOX", "XX./O../..."), "should have 1 X and 2 O");
}

TEST_CASE("what a move does at once is what a search finds", "[game]") {
  pcg32 random(1);
  for (int round = 0; round < 600; ++round) {
    const Board empty = random_empty_board(14, random);
    const Board board = random_position(empty, empty.empty_count() - between(1, 8, random), random);
    if (board.is_over()) continue;
    CAPTURE(describe(game_of(board)));
    std::vector<AtOnce> expected;
    for (const int cell : board.legal_moves()) expected.push_back(by_search(board, cell));
    CHECK((effects_at_once(board) == expected));
  }
}

}  // namespace ttt::test
