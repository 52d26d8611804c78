#include "support/catch.hpp"
#include "support/data.hpp"
#include "ttt/internal.hpp"

namespace ttt::test {
namespace {

// Each count is that of the job that it stands for. Some boards are empty, and some are finished.
void check_evaluation(const Engine& engine, const Attributes& game, int boards,
                      const Evaluation& how) {
  pcg32 random(boards);
  const Rules rules = empty_game(game)->rules;
  const int cells = rules.shape.cells();
  const Engine plain;
  std::vector<Mark> marks;
  std::vector<Counts> expected;
  for (int row = 0; row < boards; ++row) {
    const Board start = random_position(rules.set_up(), between(0, cells / 2 + 3, random), random);
    marks.insert(marks.end(), start.marks().begin(), start.marks().end());
    const auto counts_from = [&](const Game& from) {
      return counts_of(plain.play({how.seed.value_or(0) + mix(row), how.games, from}));
    };
    if (!how.each_move) expected.push_back(counts_from(game_from(rules, start)));
    for (int cell = 0; how.each_move && cell < cells; ++cell) {
      const bool is_legal = !start.is_over() && start.is_legal(cell);
      expected.push_back(is_legal ? counts_from(after_move(game_from(rules, start), cell))
                                  : Counts());
    }
  }
  Progress last;
  CHECK((engine.evaluate(game, marks, how, Control().on_progress([&](const Progress& now) {
    last = now;
  })) == expected));
  CHECK(last.played == last.total);
}

const Attributes& connect_four() {
  static const Attributes game{{"board", "7x6"}, {"in_a_row", "4"}, {"gravity", "yes"}};
  return game;
}

}  // namespace

TEST_CASE("each board of an evaluation is the job that it stands for", "[library]") {
  const Engine engine;
  for (const bool each_move : {false, true}) {
    check_evaluation(engine, connect_four(), 500, {40, UINT64_MAX - 9, each_move});
    check_evaluation(engine, connect_four(), 3, {60'000, 1, each_move});
    check_evaluation(engine, {{"board", "9x9"}, {"in_a_row", "5"}}, 20, {70, 5, each_move});
    check_evaluation(engine, {{"x_player", "perfect"}, {"o_player", "win:50%"}}, 60,
                     {30, 0, each_move});
    check_evaluation(engine, {}, 0, {10, 1, each_move});
    check_evaluation(engine, {}, 5, {0, 1, each_move});
  }
}

TEST_CASE("boards have new seeds, seeds that follow from one, or their own", "[library]") {
  const Engine engine;
  const std::vector<Mark> marks(std::size_t{9} * 50);
  const auto counts = [&](const Evaluation& how) { return engine.evaluate({}, marks, how); };
  CHECK(counts({.games = 100}) != counts({.games = 100}));
  CHECK(counts({100, 3056}).front() == Counts{59, 26, 15});

  const std::vector<Counts> first = counts({100'000, 1});
  for (const Counts& row : counts({100'000, 2})) CHECK(std::ranges::count(first, row) == 0);

  std::vector<std::uint64_t> seeds(50, 3056);
  CHECK(counts({.games = 100, .seeds = seeds}).back() == Counts{59, 26, 15});
  CHECK_HAS(refusal([&] { counts({.games = 1, .seed = 1, .seeds = seeds}); }), "not both");
  seeds.pop_back();
  CHECK_HAS(refusal([&] { counts({.games = 1, .seeds = seeds}); }), "49 seeds for 50 boards");
}

TEST_CASE("boards beyond the first batch are checked first, and played with their own seeds",
          "[library]") {
  constexpr std::size_t cells = 4096;
  constexpr std::size_t boards = 4000;
  const Attributes game{{"board", "64x64"}, {"in_a_row", "2"}};
  std::vector<Mark> marks(boards * cells);
  Progress last;
  const Control control = Control().on_progress([&](const Progress& progress) { last = progress; });
  const std::vector<Counts> counts = Engine().evaluate(game, marks, {3, 7}, control);
  CHECK((last.total == 3 * boards && last.played == last.total));
  for (std::size_t board = boards - 200; board < boards; ++board)
    CHECK(counts[board] == counts_of(Engine().play({7 + mix(board), 3, Game(game)})));

  marks.back() = Mark::o;
  last = {};
  CHECK_HAS(refusal([&] { return Engine().evaluate(game, marks, {3, 7}, control); }),
            "boards[3999]");
  CHECK(last.total == 0);
}

TEST_CASE("a device evaluates as the CPU does", "[device]") {
  const Engine engine({.device = "opencl:0"});
  check_evaluation(engine, connect_four(), 400, {40, 1, true});
  check_evaluation(engine, {}, 300, {40, 1, false});
}

TEST_CASE("the first bad board is named before any is played", "[library]") {
  std::vector<Mark> marks(std::size_t{42} * 5000);
  marks[42 * 4000] = marks[42 * 4999] = Mark::x;
  const Control control = Control().on_progress([](const Progress&) { FAIL("it has begun"); });
  const auto why = [&](const Attributes& game) {
    return refusal([&] { return Engine().evaluate(game, marks, {100}, control); });
  };
  CHECK_HAS(why(connect_four()), "boards[4000]: the position's mark in row 1, column 1 floats");
  marks[42 * 7] = static_cast<Mark>(3);  // NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange)
  CHECK_HAS(why(connect_four()), "boards[7]: it holds a value that is no mark");
  CHECK_HAS(why({}), "no whole number of 3x3 boards");
  CHECK_HAS(why({{"position", "b2"}}), "`position`");
}

}  // namespace ttt::test
