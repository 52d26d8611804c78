// Each kernel on each target, on one thread and in chunks as long as a run's.

#include <fmt/format.h>

#include <algorithm>

#include "game/notation.hpp"
#include "play/kernel_set.hpp"
#include "run/runner.hpp"
#include "timing.hpp"

namespace ttt::bench {
namespace {

void time_kernel(benchmark::State& state, const Game& game, Target target) {
  const Board& start = game->start;
  KernelCache kernel_cache(target);
  const std::shared_ptr<const KernelSet> kernel_set = kernel_cache.of(game->rules(), 1 << 30);
  const Cost cost = kernel_set->cheapest({start.view(), 1 << 30}).cost;
  const std::uint64_t unit = cost.fewest_games;
  const auto wanted = static_cast<std::uint64_t>(1e9 * ThreadRunner::chunk_seconds / cost.game_ns);
  const std::uint64_t games = std::max<std::uint64_t>(wanted / unit, 1) * unit;
  Tally all;
  time_in_calls(state, game->is_lab_game() ? "games" : "moves", [&] {
    const Tally tally = kernel_set->play(start, 42, {all.games(), all.games() + games});
    all += tally;
    return game->is_lab_game() ? games : tally.moves(start.empty_count());
  });
  if (game->is_lab_game()) return;
  state.counters["games/s"] = state.counters["moves/s"] * static_cast<double>(all.games()) /
                              static_cast<double>(all.moves(start.empty_count()));
}

void time_words(benchmark::State& state, Target target) {
  constexpr std::uint64_t words = 1 << 24;
  const Stream stream(42);
  std::uint64_t first = 0;
  time_in_calls(state, "words", [&] {
    std::uint64_t odd = target.count_odd_words(stream, {first, first + words});
    benchmark::DoNotOptimize(odd);
    first += words;
    return words;
  });
}

void add_game(const std::string& name, const Game& game) {
  for (const Target target : available_targets()) {
    add(fmt::format("{}/{}", name, target.name),
        [=](benchmark::State& state) { time_kernel(state, game, target); });
  }
}

Attributes shape_of(const Board& start) {
  return {{"board", size_text(start.size())}, {"in_a_row", std::to_string(start.in_a_row())}};
}

void add_board(const std::string& group, const Board& start) {
  add_game(fmt::format("{}/{}k{}", group, size_text(start.size()), start.in_a_row()),
           Game(shape_of(start)));
}

void add_players(const Board& start, bool gravity, const std::string& x, const std::string& o) {
  Attributes all = shape_of(start);
  all.insert({{"gravity", fmt::to_string(gravity)}, {"x_player", x}, {"o_player", o}});
  add_game(
      fmt::format("players/{}k{}{}/{}_{}", all["board"], all["in_a_row"], gravity ? "g" : "", x, o),
      Game(all));
}

}  // namespace

void add_kernels() {
  for (const Target target : available_targets()) {
    if (target.count_odd_words == nullptr) continue;
    add(fmt::format("words_alone/{}", target.name),
        [=](benchmark::State& state) { time_words(state, target); });
  }
  for (const Board& start :
       {Board(), Board({4, 4}, 4), Board({5, 5}, 4), Board({7, 7}, 4), Board({15, 15}, 5)}) {
    add_board("kernel", start);
  }
  add_players({{7, 6}, 4}, true, "random", "random");
  add_players({{7, 6}, 4}, true, "block", "win");
  add_players({{7, 6}, 4}, true, "block", "block");
  add_players({{9, 7}, 4}, true, "random", "random");
  add_players({{10, 10}, 5}, true, "random", "random");
  add_players({{7, 7}, 4}, false, "block", "block");
  add_players({{15, 15}, 5}, false, "block", "block");
  add_players({}, false, "perfect", "random");
  add_players({{4, 3}, 3}, false, "perfect", "random");
  // The corners of the design: very short games, very long ones, and the edges of size classes.
  for (const Board& start :
       {Board({1, 2}, 2), Board({64, 1}, 3), Board({8, 8}, 2), Board({11, 23}, 5),
        Board({16, 16}, 5), Board({19, 19}, 6), Board({64, 64}, 1), Board({64, 64}, 3),
        Board({64, 64}, 5), Board({64, 64}, 64)}) {
    add_board("corner", start);
  }
}

}  // namespace ttt::bench
