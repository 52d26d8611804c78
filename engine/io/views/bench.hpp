#pragma once

#include <string>
#include <vector>

#include "io/views/view.hpp"
#include "run/machine.hpp"
#include "run/scaling.hpp"

namespace ttt {

struct Benchmark {
  Machine machine;  ///< With MPI, the first rank's.
  int ranks = 1;
  std::string_view simd;
  Board start;
  Scaling scaling;
  Job fixed_job;
  Counts signature{};  ///< The fixed job's.
  bool compared_with_exact = false;
  std::vector<std::string> failed_checks;
};

View bench_view(const Benchmark& benchmark);

}  // namespace ttt
