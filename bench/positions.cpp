// Many small jobs, on many positions and rules. Most figures are ratios of two timings.

#include <fmt/format.h>

#include "game/variant.hpp"
#include "timing.hpp"
#include "ttt/engine.hpp"
#include "variants.hpp"

namespace ttt::bench {
namespace {

// Open positions after so many random moves.
std::vector<Game> positions_of(const Attributes& rules, int moves, std::size_t count) {
  const Game empty(rules);
  pcg32 random(1);
  std::vector<Game> games;
  while (games.size() < count) {
    Game game = empty;
    for (int move = 0; move < moves && !game->start.is_over(); ++move) {
      const std::vector<int> legal = game->start.legal_moves();
      game = after_move(game, legal[random(static_cast<std::uint32_t>(legal.size()))]);
    }
    if (!game->start.is_over()) games.push_back(game);
  }
  return games;
}

// With a new engine, as a run of the program has.
double seconds_for(const Jobs& jobs) {
  const Stopwatch watch;
  benchmark::DoNotOptimize(Engine().play_all(jobs));
  return watch.seconds();
}

void compare_jobs(benchmark::State& state, const Jobs& jobs, const Jobs& others) {
  double seconds = 0;
  double others_seconds = 0;
  while (state.KeepRunning()) {
    others_seconds += seconds_for(others);
    const double turn = seconds_for(jobs);
    state.SetIterationTime(turn);
    seconds += turn;
  }
  state.counters["ratio"] = seconds / others_seconds;
}

void time_one_more_game(benchmark::State& state) {
  Jobs nine;
  Jobs ten;
  for (const Game& game :
       positions_of({{"board", "4x4"}, {"in_a_row", "4"}, {"x_player", "block"}}, 6, 3000)) {
    nine.push_back({1, 9, game});
    ten.push_back({1, 10, game});
  }
  compare_jobs(state, ten, nine);
}

void time_order_of_rows(benchmark::State& state) {
  std::vector<Game> games;
  for (const char* board : {"4x4", "8x2", "2x8", "16x1"}) {
    for (const char* in_a_row : {"3", "4"})
      games.push_back({{"board", board}, {"in_a_row", in_a_row}, {"x_player", "perfect"}});
  }
  Jobs by_seed;
  Jobs by_game;
  for (std::uint64_t row = 0; row < 30 * games.size(); ++row) {
    by_seed.push_back({row / games.size(), 100, games[row % games.size()]});
    by_game.push_back({row % 30, 100, games[row / 30]});
  }
  compare_jobs(state, by_seed, by_game);
}

// Against one thread, after 30,000 calls of which every tenth is large enough for all threads.
void time_worn_engine(benchmark::State& state) {
  const std::vector<Game> games =
      positions_of({{"board", "7x6"}, {"in_a_row", "4"}, {"gravity", "yes"}}, 10, 30'000);
  const Engine worn;
  const Engine single({.threads = 1});
  for (std::size_t call = 0; call < games.size(); ++call)
    benchmark::DoNotOptimize(worn.play({1, call % 10 == 0 ? 20'000U : 200U, games[call]}));
  const auto seconds_with = [&](const Engine& engine, const Game& game) {
    const Stopwatch watch;
    benchmark::DoNotOptimize(engine.play({2, 200, game}));
    return watch.seconds();
  };
  double seconds = 0;
  double single_seconds = 0;
  for (std::size_t call = 0; state.KeepRunning(); ++call) {
    single_seconds += seconds_with(single, games[(call + 1) % games.size()]);
    const double turn = seconds_with(worn, games[call % games.size()]);
    state.SetIterationTime(turn);
    seconds += turn;
  }
  state.counters["ratio"] = seconds / single_seconds;
}

// So many games from each of many positions. Half of those have one move more, for the other side.
void time_evaluate(benchmark::State& state, const Attributes& rules, int moves, Evaluation how) {
  constexpr std::size_t boards = 10'000;
  std::vector<Mark> marks;
  for (const int more : {0, 1}) {
    for (const Game& game : positions_of(rules, moves + more, boards / 2))
      marks.insert(marks.end(), game->start.marks().begin(), game->start.marks().end());
  }
  const auto seconds_with = [&](const Engine& engine) {
    const Stopwatch watch;
    benchmark::DoNotOptimize(engine.evaluate(rules, marks, how));
    return watch.seconds();
  };
  const Engine one({.threads = 1});
  const Engine two({.threads = 2});
  double seconds = 0;
  double two_seconds = 0;
  while (state.KeepRunning()) {
    two_seconds += seconds_with(two);
    const double turn = seconds_with(one);
    state.SetIterationTime(turn);
    seconds += turn;
  }
  state.counters["ns/board"] = 1e9 * seconds / static_cast<double>(state.iterations() * boards);
  state.counters["two_threads"] = seconds / two_seconds;
}

void time_listing(benchmark::State& state, const Game& game) {
  const Engine engine({.threads = 1});
  const std::uint64_t games = 3'000'000 / game->start.empty_count();
  time_in_calls(state, "games", [&] {
    engine.replay_each({1, games, game}, {0, games}, std::nullopt,
                       [](const Replays& some) { benchmark::DoNotOptimize(some.cells.data()); });
    return games;
  });
}

void add_evaluate(const Attributes& rules, int moves) {
  for (const std::uint64_t games : {1, 16, 256}) {
    add(fmt::format("evaluate/{}/{}", rules.at("board"), games),
        [=](benchmark::State& state) { time_evaluate(state, rules, moves, {games, 1}); });
  }
}

}  // namespace

void add_positions() {
  add_evaluate({{"board", "3x3"}}, 3);
  add_evaluate({{"board", "7x6"}, {"in_a_row", "4"}, {"gravity", "yes"}}, 12);
  add_evaluate({{"board", "9x9"}, {"in_a_row", "5"}}, 24);
  add_evaluate({{"board", "15x15"}, {"in_a_row", "5"}}, 50);
  for (const std::string name : {"3x3k3", "4x4k4", "15x15k5", "7x6k4g"}) {
    add("listing/" + name,
        [=](benchmark::State& state) { time_listing(state, variant_named(name)); });
  }
  add("positions/10_games_against_9", time_one_more_game);
  add("positions/by_seed_against_by_game", time_order_of_rows);
  add("positions/call_after_30000", time_worn_engine)
      ->Iterations(30'000)
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace ttt::bench
