// Whether the estimates choose well: every kernel that offers to play a variant, beside the chosen
// one.

#include <fmt/format.h>

#include <algorithm>

#include "timing.hpp"
#include "variants.hpp"

namespace ttt::bench {
namespace {

struct Candidate {
  const Kernel* kernel;
  double guessed_ns;
  ChunkPlayer player;
  std::vector<double> timed_ns{};

  [[nodiscard]] double ns() const { return median_of(timed_ns); }
};

// Each counter has a kernel's nanoseconds for a game, or its own guess at those.
void time_choice(benchmark::State& state, const Game& game, Target target) {
  const LongJob job(game, target);
  std::vector<Candidate> candidates;
  for (const auto& kernel : job.kernels->kernels()) {
    const std::optional<Cost> cost = kernel->cost(job.load);
    if (cost) candidates.push_back({kernel.get(), cost->game_ns, {game, *kernel, *cost}});
  }
  for (Candidate& one : candidates) one.player.play_chunk();  // It may build a table.
  while (state.KeepRunning()) {
    const Stopwatch watch;
    for (Candidate& one : candidates) one.timed_ns.push_back(one.player.time_chunk());
    state.SetIterationTime(watch.seconds());
  }
  const Candidate& best = *std::ranges::min_element(candidates, {}, &Candidate::ns);
  for (const Candidate& one : candidates) {
    const std::string name(one.kernel->name);
    state.counters[name] = one.ns();
    state.counters[name + "_guess"] = one.guessed_ns;
    if (one.kernel == job.choice.kernel) state.counters["chosen/best"] = one.ns() / best.ns();
  }
  state.SetLabel(std::string(job.choice.kernel->name));
}

constexpr std::array grid{"3x3k3",
                          "3x3k3+XOOX",
                          "3x3k3+wrap",
                          "4x3k3",
                          "4x4k3",
                          "4x4k4",
                          "4x4k4+XXO",
                          "5x5k3",
                          "5x5k4",
                          "5x5k5",
                          "3x3x3k3",
                          "6x6k4",
                          "6x6k4+wrap",
                          "7x7k4",
                          "7x7k4+XOOX",
                          "7x7k5+listed",
                          "8x8k2",
                          "8x8k3",
                          "8x8k4",
                          "8x8k5",
                          "8x8k8",
                          "4x4x4k3",
                          "4x4x4k4",
                          "64x1k3",
                          "3x3x3x3k3",
                          "9x9k3",
                          "9x9k5",
                          "10x10k5",
                          "11x11k5",
                          "5x5x5k4",
                          "13x13k5",
                          "13x13k5+XOOX",
                          "15x15k3",
                          "15x15k5",
                          "15x15k5+wrap",
                          "15x15k5+listed",
                          "16x16k5",
                          "19x19k4",
                          "19x19k6+XOOX",
                          "30x30k5",
                          "8x8x8k5",
                          "4x4x4x4x4x4k3+wrap",
                          "64x64k3",
                          "64x64k7",
                          "3x3k3+block_block",
                          "3x3k3+perfect_random",
                          "4x3k3+block_block",
                          "4x3k3+win_random",
                          "3x3k3g",
                          "4x3k3g+block_block",
                          "4x4k4g",
                          "13x1k4+block_block",
                          "13x1k4+block:50%_win:50%",
                          "13x1k4+perfect_random",
                          "7x2k4+block_block",
                          "7x2k4+block:50%_win:50%",
                          "7x2k4+perfect_random",
                          "4x4k3+block_win+misere",
                          "5x5k4+block_block",
                          "7x6k4g",
                          "7x6k4g+XOOX",
                          "7x6k4g+block_block",
                          "7x6k4g+wrap",
                          "7x7k4+win_random",
                          "4x4x4k4g",
                          "4x4x4k4+block_block",
                          "10x10k5g",
                          "8x30k5g",
                          "9x9k5+block_block",
                          "15x15k5+block_block",
                          "17x4k4+block_block",
                          "19x19k5+block_block",
                          "30x30k5+block_block",
                          "40x40k5+win_win"};

}  // namespace

void add_choices() {
  for (const Target target : available_targets()) {
    if (target.add_kernels == nullptr) continue;
    for (const char* name : grid) {
      add(fmt::format("choice/{}/{}", name, target.name),
          [=](benchmark::State& state) { time_choice(state, variant_named(name), target); });
    }
  }
}

}  // namespace ttt::bench
