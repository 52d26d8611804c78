#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/number.hpp"
#include "base/system/cpus.hpp"
#include "bench/placement.hpp"
#include "bench/scaling.hpp"
#include "options.hpp"
#include "status.hpp"

namespace ttt::cli {

/// All that tells ttt-par from ttt-par-mpi.
struct Platform {
  std::function<Engine(const Setup&)> make_engine = local_engine;
  int ranks = 0;  ///< 0 without MPI.
  /// As `place_threads`, on each rank.
  std::function<std::vector<Placement>(const Engine&, const Machine&, Bind)> place = place_engine;
  ScalingHooks hooks{};

  /// On this process's threads, even if those are more than its CPUs.
  static Engine local_engine(const Setup& setup) {
    allow_threads(setup.threads);
    return Engine(setup);
  }
  [[nodiscard]] bool is_cluster() const { return ranks > 0; }
};

struct Command {
  std::string_view name;  ///< Nothing for the main job.
  std::string_view operands;
  Bounds files;
  std::string_view summary;
  std::string_view options;  ///< The names of those that apply, with spaces between them.
  std::string_view examples;
  Status (*run)(const Options&, const Platform&);

  [[nodiscard]] bool takes(const Option& option) const;
  /// "ttt-par merge".
  [[nodiscard]] std::string call() const;
  /// "ttt-par merge [OPTIONS] RESULT...".
  [[nodiscard]] std::string usage() const;
};

/// The main job comes first.
std::span<const Command> all_commands();
/// The main job, unless `word` names another.
const Command& find_command(std::string_view word);
/// Throws if `word` is no file, and nearly a command.
void refuse_mistyped_command(const std::string& word);

Status run_play(const Options& options, const Platform& platform);
Status run_exact(const Options& options, const Platform& platform);
Status run_replay(const Options& options, const Platform& platform);
Status run_openings(const Options& options, const Platform& platform);
Status run_check(const Options& options, const Platform& platform);
Status run_merge(const Options& options, const Platform& platform);
Status run_verify(const Options& options, const Platform& platform);
Status run_bench(const Options& options, const Platform& platform);

}  // namespace ttt::cli
