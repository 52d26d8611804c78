#include "experiment/openings.hpp"

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace ttt::test {
namespace {

std::string groups_of(const Attributes& attributes) {
  std::vector<std::string> groups;
  for (const std::vector<int>& cells : alike_moves(Game(attributes)->start))
    groups.push_back(join(cells, " "));
  return join(groups, "|");
}

}  // namespace

TEST_CASE("moves are alike under the symmetries that the position and its rules have",
          "[library]") {
  CHECK(groups_of({}) == "0 2 6 8|1 3 5 7|4");
  CHECK(groups_of({{"position", "X../.../..."}}) == "1 3|2 6|4|5 7|8");
  CHECK(groups_of({{"position", "XO./.../..."}}) == "2|3|4|5|6|7|8");
  CHECK(groups_of({{"board", "3x2"}, {"in_a_row", "2"}}) == "0 2 3 5|1 4");
  CHECK(groups_of({{"gravity", "yes"}}) == "6 8|7");
}

TEST_CASE("the ranking is the mover's, and says which moves are level", "[library]") {
  const Engine engine;
  const Game game{{"position", "X../.../..."}, {"x_player", "perfect"}, {"o_player", "perfect"}};
  const std::vector<Ranked> no_wins = rank_openings(engine, game, 1, 1).ranking;
  CHECK(no_wins[0].cells == std::vector{4});  // The only move that does not lose.
  CHECK(no_wins[0].level_with.empty());
  CHECK(no_wins[1].level_with == std::vector<std::size_t>{3, 4, 5});
  const Game corner{{"position", "X../.../..."}};
  const Ranked best = rank_openings(engine, corner, 1, 1).ranking.front();
  CHECK(best.cells == std::vector{4});
  CHECK(best.wins.ratio.text() == "13/35");
  CHECK(best.level_with.empty());
}

TEST_CASE("played moves that never win are ranked by their losses too", "[library]") {
  const Game game{{"position", "...../...../OO.../XXX.."},
                  {"in_a_row", "4"},
                  {"x_player", "perfect"},
                  {"o_player", "block"}};
  const RankedOpenings moves = rank_openings(Engine(), game, 1, 20);
  REQUIRE(moves.openings.front().played);
  CHECK(moves.ranking.front().wins.ratio.numerator == 0);
  CHECK(moves.ranking.front().cells == std::vector{18});
}

TEST_CASE("moves that win or lose at once are marked", "[library]") {
  std::string marks;
  for (const RankedOpening& move : Engine().ranked_openings({{"position", "XX./OO./..."}})) {
    marks += fmt::format("{}:{}{} ", move.opening.cell, move.wins_at_once ? "wins" : "",
                         move.loses_at_once ? "loses" : "");
    CHECK((move.rank == 1) == move.wins_at_once);
  }
  CHECK(marks == "2:wins 5: 6:loses 7:loses 8:loses ");
  // With gravity, O cannot reach the ends of its row.
  for (const RankedOpening& move : Engine().ranked_openings(
           {{"position", "..../.OO./.XX."}, {"in_a_row", "3"}, {"gravity", "yes"}})) {
    CHECK(move.wins_at_once == (move.row == 3));
    CHECK_FALSE(move.loses_at_once);
  }
}

TEST_CASE("the first move never overlooks a win, or loses at once if another does not",
          "[library]") {
  const Engine engine;
  pcg32 random(4);
  std::vector<Game> games{{{"position", ".../.XX/..O"}}};
  const Game four{{"board", "7x6"}, {"in_a_row", "4"}, {"gravity", "yes"}};
  for (int round = 0; round < 200; ++round) {
    const Game empty = round % 4 == 0 ? four : Game();
    const Board start =
        random_position(empty->start, between(3, empty == four ? 20 : 7, random), random);
    if (!start.is_over()) games.push_back(game_from(empty->rules, start));
  }
  for (const Game& game : games) {
    const std::vector<Ranked> ranking = rank_openings(engine, game, 1, 20).ranking;
    CHECK(std::ranges::is_sorted(ranking, std::greater(), &Ranked::at_once));
  }
  CHECK(rank_openings(engine, games.front(), 1, 1).ranking.front().cells == std::vector{3});
}

TEST_CASE("ranking leaves the counts as they are, and its progress adds up", "[library]") {
  const Engine engine;
  const Game game{{"board", "6x6"}, {"in_a_row", "4"}};
  for (const std::uint64_t games : {1, 2000, 2500}) {
    Progress last;
    const Control control = Control().on_progress([&](const Progress& now) { last = now; });
    CHECK(std::ranges::equal(rank_openings(engine, game, 5, games, control).openings,
                             engine.openings(game, 5, games), {}, &Opening::played,
                             &Opening::played));
    CHECK((last.played == last.total && last.total == 36 * static_cast<double>(games)));
  }
}

TEST_CASE("about 95% of the pooled intervals cover the truth", "[release]") {
  const Engine engine;
  const Game game{{"board", "11x2"}, {"in_a_row", "3"}};
  std::map<int, double> truth;
  int covered = 0;
  int all = 0;
  for (int seed = 0; seed < 150; ++seed) {
    for (const Ranked& move : rank_openings(engine, game, seed, 1000).ranking) {
      const int cell = move.cells.front();
      if (seed == 0) truth[cell] = engine.exact(after_move(game, cell)).x_wins().value;
      const Estimate& wins = move.wins.estimate;
      covered += wins.low.value() <= truth[cell] && truth[cell] <= wins.high.value() ? 1 : 0;
      ++all;
    }
  }
  CHECK(covered > 0.92 * all);
  CHECK(covered < 0.98 * all);
}

}  // namespace ttt::test
