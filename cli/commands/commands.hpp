#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "base/number.hpp"
#include "base/system/cpus.hpp"
#include "bench/placement.hpp"
#include "options.hpp"
#include "program.hpp"

namespace ttt::cli {

/// All that tells ttt-par from ttt-par-mpi.
struct Platform {
  std::function<Engine(const Setup&)> make_engine = local_engine;
  bool is_cluster = false;
  int processes_on_same_cpus = 1;
  /// As `place_threads`, on each rank.
  std::function<std::vector<Placement>(const Engine&, const Machine&, Bind)> place = place_engine;

  /// On this process's threads, even if those are more than its CPUs.
  static Engine local_engine(const Setup& setup) {
    allow_threads(setup.threads);
    return Engine(setup);
  }
};

struct Command {
  std::string_view name;  ///< Nothing for the main job.
  std::string_view operands{};
  Bounds files{0, 0};
  std::string_view summary;
  std::string_view options;  ///< The names of those that apply, with spaces between them.
  std::string_view examples;
  Status (*run)(const Options&, const Platform&);
};

/// The main job comes first.
std::span<const Command> all_commands();
/// Runs the command that the words ask for. Throws at an option that is unknown, repeated, has a
/// bad value, or is not for that command.
Status run_command_line(int argc, const char* const* argv, const Platform& platform);

Status run_play(const Options& options, const Platform& platform);
Status run_exact(const Options& options, const Platform& platform);
Status run_replay(const Options& options, const Platform& platform);
Status run_openings(const Options& options, const Platform& platform);
Status run_check(const Options& options, const Platform& platform);
Status run_merge(const Options& options, const Platform& platform);
Status run_verify(const Options& options, const Platform& platform);
Status run_bench(const Options& options, const Platform& platform);

}  // namespace ttt::cli
