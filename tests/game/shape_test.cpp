#include "game/shape.hpp"

#include <set>

#include "analysis/exact.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

Shape shape_of(const std::string& board, int in_a_row, bool has_gravity = false,
               bool wraps = false) {
  return {parse_size(board), in_a_row, has_gravity, wraps};
}

std::set<std::set<int>> windows_of(const Shape& shape) {
  std::set<std::set<int>> windows;
  shape.for_each_window([&](Window window) { windows.emplace(window.begin(), window.end()); });
  return windows;
}

std::string why_refused(const Attributes& attributes) {
  return refusal([&] { return Game(attributes); });
}

}  // namespace

TEST_CASE("shapes have the known numbers of windows", "[game]") {
  CHECK(windows_of(shape_of("3x3x3", 3)).size() == 49);
  CHECK(windows_of(shape_of("4x4x4", 4)).size() == 76);
  CHECK(windows_of(shape_of("3x3x3x3", 3)).size() == 272);
  CHECK(windows_of(shape_of("6x3", 4, false, true)).size() == 54);
  CHECK(windows_of(shape_of("3x3", 3, false, true)).size() == 12);
  CHECK(windows_of(shape_of("7x6", 4, true, true)).size() == 105);
  CHECK(windows_of(shape_of("3x3x1", 3)) == windows_of(Shape()));
}

TEST_CASE("a mark makes a line just if it fills a window", "[game]") {
  pcg32 random(1);
  for (int round = 0; round < 300; ++round) {
    const Shape shape = random_shape(70, random);
    CAPTURE(describe(game_of(shape)));
    std::vector<Mark> marks(shape.cells());
    for (Mark& mark : marks) mark = random(3) > 0 ? Mark::x : static_cast<Mark>(random(3));
    std::vector<bool> expected(marks.size());
    for (const std::set<int>& window : windows_of(shape)) {
      const auto xs =
          std::ranges::count_if(window, [&](int cell) { return marks[cell] == Mark::x; });
      for (const int cell : window) {
        if (xs + (marks[cell] == Mark::x ? 0 : 1) == std::ssize(window)) expected[cell] = true;
      }
    }
    std::vector<bool> found(marks.size());
    for (int cell = 0; cell < shape.cells(); ++cell)
      found[cell] = shape.makes_line(marks, cell, Mark::x);
    CHECK(found == expected);
  }
}

TEST_CASE("symmetry leaves few kinds of first move, but none is assumed of listed lines",
          "[game]") {
  const auto kinds = [](const Shape& shape) { return alike_moves(Board(shape)).size(); };
  CHECK(kinds(shape_of("4x4x4", 4)) == 4);
  CHECK(kinds(shape_of("4x4x4", 4, true)) == 3);
  CHECK(kinds(shape_of("15x14", 5, false, true)) == 1);
  CHECK(kinds(shape_of("4x4x4x4x4x4", 4, false, true)) == 1);
  CHECK(kinds(shape_of("7x6", 4, true, true)) == 1);
  CHECK(kinds({Size(), LineList("0 1 2/3 4 5/6 7 8")}) == 9);
}

TEST_CASE("on any shape, the moves that are pooled have equal chances", "[game]") {
  pcg32 random(2);
  const Engine engine;
  for (int round = 0; round < 150; ++round) {
    const Board start = random_position(random_empty_board(12, random), round % 4, random);
    if (start.is_over()) continue;
    const Game game = game_of(start);
    CAPTURE(describe(game));
    const auto lengths_after = [&](int cell) {
      return engine.exact(after_move(game, cell)).lengths();
    };
    for (const std::vector<int>& cells : alike_moves(start)) {
      for (const int cell : cells) CHECK((lengths_after(cell) == lengths_after(cells.front())));
    }
  }
}

TEST_CASE("layers are written apart, and moves are named on one tall board", "[game]") {
  const Game cube{{"in_a_row", "2"}, {"position", "X./..//../.O"}};
  CHECK(cube.attributes().at("board") == "2x2x2");
  CHECK((Game{{"in_a_row", "2"}, {"position", "X .\n. .\n\n. .\n. O\n"}} == cube));
  CHECK((Game{{"board", "2x2x2"}, {"in_a_row", "2"}, {"position", "X./../../.O"}} == cube));
  CHECK((Game{{"board", "2x2x2"}, {"in_a_row", "2"}, {"position", "a4 b1"}} == cube));
  CHECK(Game{{"position", "X..\n.O.\n\n..."}}.attributes().at("board") == "3x3");
  CHECK(move_name(game_of(shape_of("4x4x4", 4)), 60) == "a1");
  CHECK(move_name(game_of(shape_of("4x4x4", 4, true)), 63) == "16");
}

TEST_CASE("listed lines have one spelling", "[game]") {
  CHECK(LineList("4 2 6\n\n/ 1 0 /0 1 2/2 4 6/10 9/").text() == "0 1/0 1 2/2 4 6/9 10");
}

TEST_CASE("bad shapes are refused with their cause", "[game]") {
  CHECK_HAS(why_refused({{"board", "2x2x2x2x2x2x2"}}), "more than 6 sides");
  CHECK_HAS(why_refused({{"board", "16x16x17"}}), "the limit is 4096");
  CHECK_HAS(why_refused({{"board", "3x3x3"}, {"in_a_row", "4"}}), "does not fit");
  CHECK_HAS(why_refused({{"lines", "0 9"}}), "off the 3x3");
  CHECK_HAS(why_refused({{"lines", "0 1 0"}}), "twice");
  CHECK_HAS(why_refused({{"lines", " / "}}), "no set");
  CHECK_HAS(why_refused({{"lines", "0,1"}}), "with blanks between");
  CHECK_HAS(why_refused({{"lines", "0 1"}, {"in_a_row", "3"}}), "leave out `in_a_row`");
  CHECK_HAS(why_refused({{"lines", "0 1"}, {"wrap", "yes"}}), "leave out `wrap`");
  CHECK_HAS(why_refused({{"in_a_row", "2"}, {"gravity", "yes"}, {"position", "../O.//X./.."}}),
            "layer 2, row 1, column 1 floats");
}

}  // namespace ttt::test
