// The kernel that is chosen for a variant on each target, on one thread.

#include <fmt/format.h>

#include "timing.hpp"
#include "variants.hpp"

namespace ttt::bench {
namespace {

void time_kernel(benchmark::State& state, const Game& game, Target target) {
  const LongJob job(game, target);
  ChunkPlayer player = job.player();
  time_in_calls(state, "games", [&] { return player.play_chunk(); });
  const Tally& played = player.played();
  state.counters["moves/game"] = static_cast<double>(played.moves(game->start.empty_count())) /
                                 static_cast<double>(played.games());
  state.SetLabel(std::string(job.choice.kernel->name));
}

// The two take turns, and the figure is the median of those pairs.
void time_pair(benchmark::State& state, const Game& game, const Game& other, Target target) {
  const LongJob job(game, target);
  const LongJob other_job(other, target);
  ChunkPlayer player = job.player();
  ChunkPlayer other_player = other_job.player();
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    const Stopwatch watch;
    const double other_ns = other_player.time_chunk();
    ratios.push_back(other_ns / player.time_chunk());
    state.SetIterationTime(watch.seconds());
  }
  state.counters["times_as_fast"] = median_of(ratios);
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

void add_variants(std::string_view group, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    for (const Target target : available_targets()) {
      add(fmt::format("{}/{}/{}", group, name, target.name),
          [=](benchmark::State& state) { time_kernel(state, variant_named(name), target); });
    }
  }
}

void add_pair(const std::string& name, const std::string& other) {
  for (const Target target : available_targets()) {
    add(fmt::format("pair/{}/{}/{}", name, other, target.name), [=](benchmark::State& state) {
      time_pair(state, variant_named(name), variant_named(other), target);
    });
  }
}

}  // namespace

void add_kernels() {
  for (const Target target : available_targets()) {
    if (target.count_odd_words == nullptr) continue;
    add(fmt::format("words_alone/{}", target.name),
        [=](benchmark::State& state) { time_words(state, target); });
  }
  add_variants("kernel", {"3x3k3", "4x4k4", "5x5k4", "7x7k4", "15x15k5", "19x19k6", "19x19k7",
                          "4x4x4k4", "19x19k6+XOOX", "15x15k5+wrap", "3x3k3+misere"});
  add_variants("players",
               {"7x6k4g", "7x6k4g+block_win", "7x6k4g+block_block", "9x7k4g", "10x10k5g", "8x30k5g",
                "6x20k6g", "7x7k4+block_block", "15x15k5+block_block", "19x19k5+block_block",
                "17x4k4+block_block", "3x3k3+perfect_random", "4x3k3+perfect_random", "4x4x4k4g",
                "4x4x4k4+block_block", "7x6k4g+wrap"});
  // The corners of the design: very short games, very long ones, and the edges of size classes.
  add_variants("corner", {"1x2k2", "64x1k3", "8x8k2", "11x23k5", "16x16k5", "64x64k1", "64x64k3",
                          "64x64k5", "64x64k64", "16x16x16k5", "4x4x4x4x4x4k4"});

  add_pair("4x4x4k4", "8x8k4");
  add_pair("15x15k5+wrap", "15x15k5");
  add_pair("15x15k5+listed", "15x15k5");
  add_pair("19x19k6+XOOX", "19x19k6");
  add_pair("7x7k4+XOOX", "7x7k4");
  add_pair("3x3k3+misere", "3x3k3");
  for (const std::string usual : {"7x6k4g", "7x6k4g+block_block", "7x7k4+block_block"}) {
    add_pair(usual + "+XOOX", usual);
    add_pair(usual + "+XXO", usual);
  }
}

}  // namespace ttt::bench
