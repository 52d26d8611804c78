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

void time_file(benchmark::State& state, const std::function<void(Output&)>& write_jobs,
               std::vector<std::string> words) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("ttt-bench-{}.txt", getpid());
  Output file(path);
  write_jobs(file);
  file.commit();
  words.push_back(path);
  time_program(state, std::move(words));
  std::filesystem::remove(path);
}

void time_many_jobs(benchmark::State& state, int jobs, const std::string& format) {
  const auto write_jobs = [&](Output& file) {
    for (int seed = 0; seed < jobs; ++seed) file.write(fmt::format("{} 100\n", seed));
  };
  time_file(state, write_jobs, {"--format", format});
}

void write_sweep_of_care(Output& file) {
  file.write("seed,games,board,k,x_player\n");
  for (int seed = 0; seed < 15; ++seed) {
    for (int percent = 5; percent <= 100; percent += 5)
      file.write(fmt::format("{},1e4,4x3,3,perfect:{}%\n", seed, percent));
  }
}

void write_positions_of_5x5(Output& file) {
  file.write("seed,games,board,k,position\n");
  for (int job = 0; job < 40; ++job) {
    file.write(fmt::format("1,1000,5x5,4,a1 e5 c3 {}2 {}4 {}\n", "abcde"[job % 5],
                           "abcd"[job / 5 % 4], job < 20 ? "" : "a5"));
  }
}

void write_many_boards(Output& file) {
  file.write("seed,games,board,k\n");
  for (int board = 0; board < 1024; ++board)
    file.write(fmt::format("1,10,{}x{},5\n", 33 + board / 32, 33 + board % 32));
}

void add_file(const std::string& name, void (*write_jobs)(Output&),
              const std::vector<std::string>& words) {
  add(name, [=](benchmark::State& state) { time_file(state, write_jobs, words); });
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
  add_command("program/exact_3x3x3", "exact --board 3x3x3 -k 3");
  add_command("program/openings_5x5",
              "openings -t 1 --games 1000 -k 4 --position XO.../..X../...O./...../.....");
  add_command("program/openings_7x7", "openings -t 1 --games 2000 --board 7x7 -k 4");
  add_command("program/perfect_12_cells",
              "-t 1 --seed 1 --games 1e6 -k 4 --x-player perfect --position XO../.X../..O./....");
  add_command("program/perfect_13_cells",
              "-t 1 --seed 1 --games 1e6 -k 4 --x-player perfect --position XO../.X../..../....");
  add_file("program/sweep_of_care", write_sweep_of_care, {"-t", "1"});
  add_file("program/stats_of_positions", write_positions_of_5x5, {"-t", "1", "--stats"});
  add_file("program/many_boards", write_many_boards, {"-t", "1"});
  for (const int jobs : {100'000, 1'000'000, 10'000'000}) {
    add(fmt::format("jobs/{}/text", jobs),
        [=](benchmark::State& state) { time_many_jobs(state, jobs, "text"); });
  }
  add("jobs/1000000/json",
      [](benchmark::State& state) { time_many_jobs(state, 1'000'000, "json"); });
}

}  // namespace ttt::bench
