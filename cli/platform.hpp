#pragma once

#include <functional>
#include <memory>

#include "run/runner.hpp"

namespace ttt::cli {

/// All that tells ttt-par from ttt-par-mpi.
struct Platform {
  std::function<std::unique_ptr<Runner>(const Setup&)> make_runner;
  int ranks = 0;  ///< 0 without MPI.

  [[nodiscard]] bool is_cluster() const { return ranks > 0; }
};

}  // namespace ttt::cli
