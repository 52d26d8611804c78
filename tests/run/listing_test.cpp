// Games in bulk.

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

Replays listed(const Engine& engine, const Job& job, Range range, std::optional<Mark> only) {
  Replays all;
  engine.replay_each(job, range, only, [&](const Replays& some) {
    all.width = some.width;
    all.indices.insert(all.indices.end(), some.indices.begin(), some.indices.end());
    all.winners.insert(all.winners.end(), some.winners.begin(), some.winners.end());
    all.cells.insert(all.cells.end(), some.cells.begin(), some.cells.end());
  });
  return all;
}

void check_listing(const Game& game, Range range) {
  CAPTURE(describe(game));
  const Job job{5, range.end, game};
  const Replays plain =
      listed(Engine({.threads = 1, .simd = "reference"}), job, range, std::nullopt);
  const Replays all = listed(Engine(), job, range, std::nullopt);
  REQUIRE(all.indices.size() == range.size());
  CHECK((all.indices == plain.indices && all.winners == plain.winners && all.cells == plain.cells));

  const auto [cells, winner] = replay(game, job.seed, range.end - 1);
  CHECK(std::ranges::equal(cells, std::span(all.cells).last(all.width).first(cells.size())));
  const Counts counts = counts_of(Engine().play(job, range));
  for (const Mark only : {Mark::x, Mark::o, Mark::none}) {
    std::vector<std::uint64_t> expected = all.indices;
    std::erase_if(expected,
                  [&](std::uint64_t index) { return all.winners[index - range.first] != only; });
    CHECK(expected.size() == counts[outcome_of(only)]);
    CHECK((listed(Engine(), job, range, only).indices == expected));
  }
}

}  // namespace

TEST_CASE("the games that are listed are those that are counted", "[run]") {
  Board connect_four({{7, 6}, 4, true});
  check_listing(Game(), {6000, 60'001});
  check_listing({{"rng", "lab"}}, {100, 40'000});
  check_listing(game_of({{4, 4}, 3}), {3, 30'000});  // One in 715 is drawn.
  check_listing(game_of(connect_four), {0, 5000});
  check_listing(game_of(Board(), "perfect:90%", "block"), {1ULL << 50, (1ULL << 50) + 3000});
  check_listing(game_of({{30, 20}, 4}), {9, 500});
  check_listing(game_of(board_at("XX./OOO/X..")), {0, 100});
}

TEST_CASE("replay lists games in every format", "[programs]") {
  const Sandbox box;
  const std::string replay = "ttt-par replay --seed 1 ";
  CHECK(box.out(replay + "--index 6258 --games 1") == "Game 6258, X wins: 0 8 1 4 5 2 6 7 3\n");
  for (const std::string game : {"--format csv", "--format csv --gravity --position .../.../X.O"}) {
    const std::string command = replay + game;
    CHECK(
        box.out(command + " --games 30 -t 3") ==
        box.out("for i in {0..29}; do " + command + " --index $i | tail -n +$((i ? 2 : 1)); done"));
  }
  CHECK(box.out(replay + "--games 1e6 --only draw | wc -l") == "127137\n");
  CHECK_HAS(box.out(replay + "--games 0 --format json"), "\"games\": [\n  ]\n}\n");
  CHECK(box.run(replay + "--games 1e18 | head -1; exit ${PIPESTATUS[0]}").status == 141);
  CHECK_HAS(box.error(replay + "--index 3 --only x"), "--only needs --games");
  CHECK_HAS(box.error(replay + "--index 1 --games 1e18"), "pass the last game");
}

}  // namespace ttt::test
