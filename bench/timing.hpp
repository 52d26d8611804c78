#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <pcg_random.hpp>
#include <string>
#include <vector>

#include "base/stopwatch.hpp"

// The unit of speed is the call: the time of one scalar pcg32 call.
namespace ttt::bench {

inline void call(pcg32& generator, std::uint64_t calls) {
  pcg32 local = generator;
  std::uint32_t sum = 0;
  for (std::uint64_t i = 0; i < calls; ++i) sum += local();
  benchmark::DoNotOptimize(sum);
  generator = local;
}

/// Times `work`, which returns how many `things` it did. Calls are timed between its turns, so that
/// a machine whose speed drifts slows both alike.
template <class Work>
void time_in_calls(benchmark::State& state, const std::string& things, const Work& work) {
  constexpr std::uint64_t calls_per_turn = 1 << 20;
  pcg32 generator(1);
  double done = 0;
  double work_seconds = 0;
  double call_seconds = 0;
  while (state.KeepRunning()) {
    const Stopwatch calling;
    call(generator, calls_per_turn);
    call_seconds += calling.seconds();

    const Stopwatch working;
    done += static_cast<double>(work());
    const double seconds = working.seconds();
    work_seconds += seconds;
    state.SetIterationTime(seconds);
  }
  const double one_call = call_seconds / (static_cast<double>(state.iterations()) * calls_per_turn);
  state.counters[things + "/s"] = done / work_seconds;
  state.counters[things + "/call"] = done / work_seconds * one_call;
}

inline double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

template <class Function>
auto* add(const std::string& name, const Function& function) {
  return benchmark::RegisterBenchmark(name.c_str(), function)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

void add_baselines();
void add_scalar_loops();
void add_kernels();
void add_choices();
void add_runs();
void add_positions();
void add_program();

}  // namespace ttt::bench
