#include "analysis/exact.hpp"

#include "analysis/derivations.hpp"
#include "analysis/fit.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

void check_known_chances(const TableRow& row) {
  const Chances chances = Engine().exact(game_of(row.board()));
  CHECK(chances.x_wins().text() == row.text("x_wins"));
  CHECK(chances.o_wins().text() == row.text("o_wins"));
  CHECK(chances.draws().text() == row.text("draws"));
}

// Counts each game as often as there are orders of the cells that it leaves empty.
void walk_all_games(const Board& start, const Board& board, Tally& orders) {
  if (board.is_over()) {
    std::uint64_t weight = 1;
    for (int cells = 2; cells <= board.empty_count(); ++cells) weight *= cells;
    orders.add_games(start, board, weight);
    return;
  }
  for (const int cell : board.empty_cells()) {
    Board next = board;
    next.play(cell);
    walk_all_games(start, next, orders);
  }
}

Tally times(const Tally& tally, std::uint64_t factor) {
  std::vector<std::uint64_t> wins(tally.wins_by_move().begin(), tally.wins_by_move().end());
  for (std::uint64_t& count : wins) count *= factor;
  return make_tally(wins, tally.draws() * factor);
}

}  // namespace

TEST_CASE("the known exact chances", "[analysis]") {
  for (const TableRow& row : read_table("exact.tsv")) {
    if (is_quick_to_solve(game_of(row.board()))) check_known_chances(row);
  }
}

TEST_CASE("the known exact chances of the largest boards", "[release]") {
  for (const TableRow& row : read_table("exact.tsv")) {
    if (!is_quick_to_solve(game_of(row.board()))) check_known_chances(row);
  }
}

TEST_CASE("the solver and the two classic derivations agree", "[analysis]") {
  const Tally chances = exact_chances(Game());
  CHECK(chances ==
        make_tally(std::vector<std::uint64_t>{0, 0, 0, 0, 0, 120, 111, 333, 252, 284}, 160));
  CHECK(expected_length(chances, {}).text() == "3203/420");

  const CaseCount cases = count_cases();
  CHECK(std::array{cases.boards, cases.with_x_line, cases.with_o_line, cases.with_both,
                   cases.x_alone(), cases.o_alone(), cases.ties(), cases.o_first,
                   cases.x_first()} ==
        std::array<std::uint64_t, 9>{126, 98, 48, 36, 62, 12, 16, 1944, 936});
  CHECK(play_all_orders() == Counts{212256, 104544, 46080});
  CHECK(cases.counts() == play_all_orders());
  CHECK(times(chances, 362880 / 1260).counts({}) == play_all_orders());
}

TEST_CASE("the solver equals a walk of all games, from random positions", "[analysis]") {
  pcg32 random(7);
  for (int round = 0; round < 60; ++round) {
    const Size size{between(1, 6, random), between(1, 6, random)};
    const Board empty(size, between(1, std::max(size.width, size.height), random));
    const Board start = random_position(empty, size.cells() - between(1, 7, random), random);
    if (start.is_over()) continue;
    CAPTURE(describe(game_of(start)));
    Tally orders;
    walk_all_games(start, start, orders);
    const Tally chances = exact_chances(game_of(start));
    CHECK(times(chances, orders.games()) == times(orders, chances.games()));
  }
}

TEST_CASE("simulation fits the exact chances", "[analysis]") {
  for (const Board& start :
       {Board({4, 4}, 3), Board({9, 2}, 4), board_at("X..../.O.../..X../.....", 4)}) {
    const Counts counts = play_on("", game_of(start), 11, {0, 300'000}).counts(start);
    CHECK(implausibility(counts, Engine().exact(game_of(start)), 1e-3).value_or("fits") == "fits");
  }
}

TEST_CASE("the solver refuses more than 25 empty cells, unless the game is over", "[analysis]") {
  CHECK_HAS(refusal([] { exact_chances(game_of({{13, 2}, 4})); }), "simulate");
  const Board won = board_at("XXX" + std::string(27, '.') + "OO");
  CHECK(exact_chances(game_of(won)).counts(won) == Counts{1, 0, 0});
}

TEST_CASE("the lab board's openings", "[analysis]") {
  std::string chances;
  for (const Opening& move : Engine().openings(Game()))
    chances += (move.exact ? move.exact->x_wins().text() : "?") + ' ';
  CHECK(chances == "17/28 15/28 17/28 15/28 97/140 15/28 17/28 15/28 17/28 ");
}

}  // namespace ttt::test
