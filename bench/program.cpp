// The built program from start to exit: its time and its peak memory.

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "base/system/output.hpp"
#include "base/text.hpp"
#include "timing.hpp"

namespace ttt::bench {
namespace {

void time_program(benchmark::State& state, std::vector<std::string> words) {
  words.insert(words.begin(), TTT_PROGRAM);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

  while (state.KeepRunning()) {
    const Stopwatch watch;
    pid_t child = 0;
    int status = -1;
    rusage usage{};
    if (posix_spawn(&child, TTT_PROGRAM, &actions, nullptr, arguments.data(), environ) == 0) {
      wait4(child, &status, 0, &usage);
    }
    if (status != 0) state.SkipWithError("ttt-par failed");
    state.SetIterationTime(watch.seconds());
    state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
  }
  posix_spawn_file_actions_destroy(&actions);
}

void time_many_jobs(benchmark::State& state, int jobs, const std::string& format) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("ttt-bench-{}.txt", getpid());
  Output file(path);
  for (int seed = 0; seed < jobs; ++seed) file.write(fmt::format("{} 100\n", seed));
  file.commit();
  time_program(state, {path, "--format", format});
  std::filesystem::remove(path);
}

void add_command(const std::string& name, std::string_view command) {
  const std::vector<std::string_view> words = split(command, ' ');
  add(name, [=](benchmark::State& state) { time_program(state, {words.begin(), words.end()}); });
}

}  // namespace

void add_program() {
  add("program/sample_file", [](benchmark::State& state) { time_program(state, {TTT_SAMPLE}); });
  add_command("program/1e10_games", "--seed 42 --games 1e10");
  add_command("program/lab_generator", "--seed 42 --games 1e7 --rng lab");
  add_command("program/exact_4x4", "exact --board 4x4 -k 4");
  add_command("program/exact_5x5", "exact --board 5x5 -k 4");
  for (const int jobs : {100'000, 1'000'000, 10'000'000}) {
    add(fmt::format("jobs/{}/text", jobs),
        [=](benchmark::State& state) { time_many_jobs(state, jobs, "text"); });
  }
  add("jobs/1000000/json",
      [](benchmark::State& state) { time_many_jobs(state, 1'000'000, "json"); });
}

}  // namespace ttt::bench
