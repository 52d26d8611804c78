// Games with players or gravity.

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/kernels.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

Board flat_board(Size size, int in_a_row, pcg32& random) {
  const Shape shape(size, in_a_row, random(2) == 0);
  return Board(shape, random(2) == 0 ? Turns() : random_turns(random));
}

void check_random_game(const Board& empty, int marks, std::uint32_t games, pcg32& random) {
  const Board start = random_position(empty, marks, random);
  const bool may_search = start.empty_count() <= 12;
  const std::string x_player = random_player(may_search, random);
  const Game game = game_of(start, x_player, random_player(may_search, random));
  const std::uint64_t end =
      random(4) == 0 ? game->most_games : games + (std::uint64_t{random()} << random(12));
  const std::uint64_t seed = random();
  check_kernels(game, seed, {end - 1 - random(games), end});
  CHECK(kernels_for(game).empty() == start.is_over());
}

}  // namespace

TEST_CASE("with players and gravity, every kernel gives the known answers", "[known]") {
  for (const TableRow& row : read_table("choice-answers.tsv")) {
    const Range range{row.number("first_game"), row.number("first_game") + row.number("games")};
    CHECK(check_kernels(row.game(), row.number("seed"), range).counts(row.board()) ==
          Counts{row.number("x_wins"), row.number("o_wins"), row.number("draws")});
  }
}

TEST_CASE("the known games with players and gravity, with their rejected words in every lane",
          "[known]") {
  for (const TableRow& row : read_table("choice-games.tsv")) {
    const std::uint64_t game = row.number("game");
    const auto [cells, winner] = replay(row.game(), row.number("seed"), game);
    CHECK(join(cells, " ") == row.text("cells"));
    CHECK(symbol(winner) == row.text("winner").front());
    for (std::uint64_t lane = 0; lane < 16 && lane <= game; ++lane) {
      check_kernels(row.game(), row.number("seed"), {game - lane, game + 1});
      check_kernels(row.game(), row.number("seed"), {game - lane, game + 20});  // In a full vector.
    }
  }
}

TEST_CASE("with players and gravity, the kernels equal the reference on small boards", "[play]") {
  pcg32 random(11);
  for (int round = 0; round < 400; ++round) {
    const Size size{between(1, 9, random), between(1, 9, random)};
    const Board empty =
        flat_board(size, between(1, std::max(size.width, size.height), random), random);
    check_random_game(empty, round % 3 == 0 ? 0 : between(0, size.cells(), random), 60, random);
  }
}

TEST_CASE("with players and gravity, the kernels equal the reference at the edges of size",
          "[play]") {
  pcg32 random(12);
  for (const Size size : {Size{7, 8},
                          {8, 7},
                          {8, 8},
                          {16, 16},
                          {17, 3},
                          {32, 2},
                          {2, 32},
                          {33, 2},
                          {3, 33},
                          {64, 1},
                          {1, 64},
                          {19, 19},
                          {64, 64}}) {
    const int longer = std::max(size.width, size.height);
    for (const int in_a_row : {1, 2, 3, 4, size.cells() < 1000 ? longer : 3}) {
      for (const int marks : {0, 3})
        check_random_game(flat_board(size, in_a_row, random), marks, size.cells() < 60 ? 1200 : 3,
                          random);
    }
  }
}

TEST_CASE("with players and gravity, the kernels equal the reference on any shape", "[play]") {
  pcg32 random(13);
  for (int round = 0; round < 400; ++round) {
    const Board empty = random_empty_board(round % 10 == 0 ? 150 : 40, random);
    const int marks = round % 3 == 0 ? 0 : between(0, empty.empty_count() / 2, random);
    check_random_game(empty, marks, round % 10 == 0 ? 5 : 40, random);
  }
}

TEST_CASE("games that outgrow a lane are played by another kernel", "[play]") {
  const Game game{{"board", "8x30"}, {"in_a_row", "5"}, {"gravity", "yes"}};
  CHECK(kernels_for(game).contains("lane_bitboards") == has_vectors());
  std::optional<std::uint64_t> high_game;  // One that marks the 17th row from the bottom.
  Engine().replay_each({1, 100'000, game}, {0, 100'000}, std::nullopt, [&](const Replays& games) {
    const auto high =
        std::ranges::find_if(games.cells, [](int cell) { return cell >= 0 && cell < 8 * 14; });
    if (high != games.cells.end())
      high_game = games.indices[(high - games.cells.begin()) / games.width];
  });
  REQUIRE(high_game);
  check_kernels(game, 1, {high_game.value_or(0), high_game.value_or(0) + 300});
}

TEST_CASE("equal players have one name", "[game]") {
  for (const auto& [typed, name] :
       std::initializer_list<std::pair<const char*, const char*>>{{"Block", "block"},
                                                                  {"win:100%", "win"},
                                                                  {"win:100.00%", "win"},
                                                                  {"perfect:0%", "random"},
                                                                  {"random:30%", "random"},
                                                                  {"win:50.0%", "win:50%"},
                                                                  {"win : 099,5 %", "win:99.5%"},
                                                                  {"win:.07%", "win:0.07%"}}) {
    CHECK(player_text(parse_player(typed)) == name);
    CHECK((parse_player(typed) == parse_player(name)));
  }
  for (std::uint32_t care = 1; care <= Player::full_care; ++care) {
    REQUIRE(parse_player(player_text({&policies()[1], care})).care == care);
  }
  CHECK(Game { {"x_player", "win:0%"}, {"gravity", "NO"} } -> is_plain());
}

TEST_CASE("bad players and gravity are refused with their cause", "[game]") {
  const auto why = [](const Attributes& attributes) {
    return refusal([&] { return Game(attributes); });
  };
  CHECK_HAS(why({{"x_player", "greedy"}}), "choose from random, win, block, perfect");
  for (const char* player : {"win:101%", "win:-1%", "win:%", "win:.%", "win:1e1%", "win:1.2.3%",
                             "win:99999999999999999999999%"}) {
    CHECK_HAS(why({{"o_player", player}}), "from 0% to 100%");
  }
  CHECK_HAS(why({{"o_player", "win:1.125%"}}), "more than two decimals");
  CHECK_HAS(why({{"o_player", "win:0.9"}}), "needs a % sign");
  CHECK_HAS(why({{"gravity", "maybe"}}), "yes or no");
  CHECK_HAS(why({{"gravity", "1"}, {"position", ".../.X./O.."}}), "row 2, column 2 floats");
  CHECK_HAS(why({{"gravity", "1"}, {"rng", "lab"}}), "only random players, without gravity");
  CHECK_HAS(why({{"o_player", "win"}, {"rng", "lab"}}), "only random players, without gravity");
  CHECK_HAS(why({{"o_player", "perfect:1%"}, {"board", "17x1"}, {"in_a_row", "3"}}),
            "up to 16 empty cells");
  CHECK(Game { {"gravity", "1"} } -> most_games == 1'000'000'000'000'000'000 / 18);
}

}  // namespace ttt::test
