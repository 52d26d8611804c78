#include "analysis/exact.hpp"

#include "analysis/derivations.hpp"
#include "analysis/fit.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

void check_known_chances(const TableRow& row) {
  const Chances chances = Engine().exact(row.game());
  CHECK(chances.x_wins().text() == row.text("x_wins"));
  CHECK(chances.o_wins().text() == row.text("o_wins"));
  CHECK(chances.draws().text() == row.text("draws"));
}

// +1 if the mover wins with best play, and -1 if it loses.
int minimax(const Board& board);

int value_after(Board board, int cell) {
  const Mark mover = board.mover();
  board.play(cell);
  if (board.winner() != Mark::none) return board.winner() == mover ? 1 : -1;
  if (board.is_over()) return 0;
  return board.mover() == mover ? minimax(board) : -minimax(board);
}

int minimax(const Board& board) {
  int best = -1;
  for (const int cell : board.legal_moves()) best = std::max(best, value_after(board, cell));
  return best;
}

std::vector<int> picked_out(const Board& board, std::string_view rule) {
  const auto worth = [&](int cell) {
    if (rule == "perfect") return value_after(board, cell);
    if (rule == "random") return 0;
    if (rule != "win" && rule != "block") FAIL("this oracle must learn the rule " << rule);
    const int sign = board.turns().is_misere ? -1 : 1;
    if (board.makes_line(cell, board.mover())) return 2 * sign;
    return rule == "block" && board.makes_line(cell, opponent(board.mover())) ? sign : 0;
  };
  std::map<int, std::vector<int>> by_worth;
  for (const int cell : board.legal_moves()) by_worth[worth(cell)].push_back(cell);
  return by_worth.rbegin()->second;
}

// Divides `weight` among all games. Each move can divide it by 10,000 and by up to 7 moves.
void walk_all_games(const Game& game, const Board& board, const BigInt& weight, Weights& ends) {
  const int move = game->start.empty_count() - board.empty_count();
  if (board.is_over()) {
    (board.winner() == Mark::none ? ends.draws : ends.wins_by_move.at(move)) += weight;
    return;
  }
  const auto [policy, care] = game->rules.player(board.mover());
  const std::vector<int> picks = picked_out(board, policy->name);
  const std::vector<int> legal = board.legal_moves();
  for (const int cell : legal) {
    const BigInt share = weight * (10'000 - care) / legal.size() +
                         weight * care * std::ranges::count(picks, cell) / picks.size();
    Board next = board;
    next.play(cell);
    walk_all_games(game, next, share / 10'000, ends);
  }
}

void check_against_walk(const Game& game) {
  CAPTURE(describe(game));
  BigInt weight = 1;
  for (int move = 0; move < game->start.empty_count(); ++move) weight = weight * 4'200'000;
  Weights ends{std::vector<BigInt>(8), 0};
  walk_all_games(game, game->start, weight, ends);
  const Chances walked({game, ends});
  const Chances solved = Engine().exact(game);
  CHECK(solved.lengths() == walked.lengths());
  CHECK(solved.draws() == walked.draws());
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
  const Chances chances = Engine().exact(Game());
  CHECK((chances->wins_by_move == std::vector<BigInt>{0, 0, 0, 0, 0, 120, 111, 333, 252, 284}));
  CHECK(chances->counts[drawn].str() == "160");
  CHECK(chances.mean_length().text() == "3203/420");

  const CaseCount cases = count_cases();
  CHECK(std::array{cases.boards, cases.with_x_line, cases.with_o_line, cases.with_both,
                   cases.x_alone(), cases.o_alone(), cases.ties(), cases.o_first,
                   cases.x_first()} ==
        std::array<std::uint64_t, 9>{126, 98, 48, 36, 62, 12, 16, 1944, 936});
  CHECK(play_all_orders() == Counts{212256, 104544, 46080});
  CHECK(cases.counts() == play_all_orders());
  for (const Outcome o : outcomes)
    CHECK(chances->of(o).text() == Ratio{play_all_orders()[o], 362880}.text());
}

TEST_CASE("the solver equals a walk of all games, from random positions", "[analysis]") {
  pcg32 random(7);
  for (int round = 0; round < 60; ++round) {
    const Size size{between(1, 6, random), between(1, 6, random)};
    const Board empty({size, between(1, std::max(size.width, size.height), random)});
    const Board start = random_position(empty, size.cells() - between(1, 7, random), random);
    check_against_walk(game_of(start));
  }
}

TEST_CASE("with players and gravity too, the solver equals a walk of all games", "[analysis]") {
  pcg32 random(8);
  for (int round = 0; round < 150; ++round) {
    const Size size{between(1, 6, random), between(1, 5, random)};
    const int longer = std::max(size.width, size.height);
    const Board empty({size, between((longer + 1) / 2, longer, random), round % 2 == 0});
    const Board start = random_position(empty, size.cells() - between(1, 6, random), random);
    const std::string x_player = random_player(true, random);
    check_against_walk(game_of(start, x_player, random_player(true, random)));
  }
}

TEST_CASE("on any shape and with any turns, the solver equals a walk of all games", "[analysis]") {
  pcg32 random(9);
  for (int round = 0; round < 300; ++round) {
    const Board empty = random_empty_board(12, random);
    const Board start = random_position(empty, empty.empty_count() - between(1, 6, random), random);
    const std::string x_player = round % 3 == 0 ? "" : random_player(true, random);
    check_against_walk(game_of(start, x_player, round % 3 == 0 ? "" : random_player(true, random)));
  }
}

TEST_CASE("the known exact chances with other shapes and turns", "[release]") {
  for (const TableRow& row : read_table("shape-exact.tsv")) check_known_chances(row);
}

TEST_CASE("exact chances are given unasked only where the games take about as long", "[analysis]") {
  CHECK(is_worth_solving(game_of({{4, 4}, 4}), 0));
  CHECK_FALSE(is_worth_solving(game_of({{5, 4}, 4}), 1000));
  CHECK(is_worth_solving(game_of({{5, 4}, 4}), 100'000));
  CHECK_FALSE(is_worth_solving(game_of({{3, 3, {3}}, 3}), most_words));
}

TEST_CASE("the known exact chances with players and gravity", "[analysis]") {
  for (const TableRow& row : read_table("choice-exact.tsv")) check_known_chances(row);
}

TEST_CASE("perfect players draw on 5x4 with gravity, and X wins 4x4 with three", "[release]") {
  const Game four{{"board", "5x4"},
                  {"in_a_row", "4"},
                  {"gravity", "yes"},
                  {"x_player", "perfect"},
                  {"o_player", "perfect"}};
  CHECK(Engine().exact(four).draws().text() == "1/1");
  CHECK(Engine().exact(game_of({{4, 4}, 3}, "perfect", "perfect")).x_wins().text() == "1/1");
}

TEST_CASE("the solver can be cancelled", "[analysis]") {
  const Control cancel = Control().cancel_if([] { return true; });
  CHECK_THROWS_AS(Engine().exact(Game(), cancel), Cancelled);
  CHECK_THROWS_AS(Engine().exact(game_of(Board(), "win"), cancel), Cancelled);
}

TEST_CASE("simulation fits the exact chances", "[analysis]") {
  for (const Board& start :
       {Board({{4, 4}, 3}), Board({{9, 2}, 4}), board_at("X..../.O.../..X../.....", 4)}) {
    const Counts counts = play_on("", game_of(start), 11, {0, 300'000}).counts(start);
    CHECK(implausibility(counts, Engine().exact(game_of(start)), 1e-3).value_or("fits") == "fits");
  }
}

TEST_CASE("the solver refuses more than 27 empty cells, unless the game is over", "[analysis]") {
  CHECK_HAS(refusal([] { return Engine().exact(game_of({{14, 2}, 4})); }), "simulate");
  const Board won = board_at("XXX" + std::string(29, '.') + "OO");
  CHECK(Engine().exact(game_of(won)).x_wins().text() == "1/1");
  CHECK(Engine().exact(game_of(won, "perfect")).x_wins().text() == "1/1");
}

TEST_CASE("the lab board's openings", "[analysis]") {
  std::string chances;
  for (const Opening& move : Engine().openings(Game()))
    chances += (move.exact ? move.exact->x_wins().text() : "?") + ' ';
  CHECK(chances == "17/28 15/28 17/28 15/28 97/140 15/28 17/28 15/28 17/28 ");
}

}  // namespace ttt::test
