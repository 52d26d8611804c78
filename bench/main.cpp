#include "timing.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  // First, while this process is small: a child's peak memory starts from its parent's.
  ttt::bench::add_program();
  ttt::bench::add_baselines();
  ttt::bench::add_scalar_loops();
  ttt::bench::add_kernels();
  ttt::bench::add_choices();
  ttt::bench::add_runs();
  ttt::bench::add_positions();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
