#include "run/opencl/device_runner.hpp"

#include <future>
#include <utility>

#include "play/lineup.hpp"
#include "run/opencl/launcher.hpp"

namespace ttt::opencl {
namespace {

// Long against a launch's own cost, and far from the seconds after which a watchdog bites.
constexpr double launch_seconds = 0.2;
constexpr std::uint64_t fewest_games = 1 << 14;  // In a full launch.
constexpr std::size_t most_pieces = 4096;
constexpr int most_cells_always_played = 256;

// The size of the next launch. It grows eightfold at most, since small ones say little of the
// speed.
std::uint64_t games_after(std::uint64_t games, double seconds) {
  const double factor = std::min(launch_seconds / seconds, 8.0);
  return std::clamp(static_cast<std::uint64_t>(static_cast<double>(games) * factor),
                    fewest_games / 16, Program::most_games);
}

// A driver cannot be interrupted, so a run that stops leaves its launch to end by itself.
// Only the end of the process waits for it.
void abandon(std::future<Launcher::Launch> launch) {
  static std::mutex mutex;
  static std::vector<std::future<Launcher::Launch>> abandoned;
  const std::scoped_lock lock(mutex);
  std::erase_if(abandoned, [](auto& old) {
    return old.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  abandoned.push_back(std::move(launch));
}

// What has been learnt of the device's speed. Threads may share it.
class Speeds {
 public:
  struct Speed {
    std::uint64_t games_per_launch = fewest_games;
    std::optional<bool> beats_cpu;
  };

  Speed of(const Game& game) {
    const std::scoped_lock lock(mutex_);
    const auto known = known_.find(game);
    return known == known_.end() ? Speed() : known->second;
  }
  void set(const Game& game, Speed speed) {
    const std::scoped_lock lock(mutex_);
    known_[game] = speed;
  }

 private:
  std::mutex mutex_;
  std::map<Game, Speed> known_;
};

class DeviceRunner final : public Runner {
 public:
  DeviceRunner(Choice choice, std::shared_ptr<Runner> threads)
      : launcher_(std::make_shared<Launcher>(choice)),
        threads_(std::move(threads)),
        lineups_(find_target(threads_->setup().simd)) {}

  [[nodiscard]] Setup setup() const override {
    Setup setup = threads_->setup();
    setup.device = launcher_->device().name;
    return setup;
  }

  void run(const Work& work, const Listener& listener) override {
    Run run{work, listener};
    bool has_noted = false;
    for (std::size_t first = 0, end = 0; first < work.tasks; first = end) {
      if (is_for_device(work.task(first), run)) {
        const Game& game = work.task(first).job->game;
        while (end < work.tasks && work.task(end).job->game == game &&
               is_for_device(work.task(end), run))
          ++end;
        play_on_device(first, end, run);
        continue;
      }
      for (; end < work.tasks && !is_for_device(work.task(end), run); ++end) {
        if (!has_moves(work.task(end)) || std::exchange(has_noted, true)) continue;
        listener.note(
            fmt::format("some jobs are played on the CPU, since {} has no good kernel for them",
                        launcher_->device().name));
      }
      play_on_threads(first, end, run);
    }
  }

 private:
  struct Run {
    const Work& work;
    const Listener& listener;
    double games = 0;  // Played so far.
  };

  static bool has_moves(const Task& task) {
    return task.range.size() > 0 && !task.job->game->start.is_over();
  }

  bool is_for_device(const Task& task, const Run& run) {
    const Game& game = task.job->game;
    if (!has_moves(task) || !game->plays_digits() ||
        !Program::fits(launcher_->device(), game->start))
      return false;
    return game->start.size().cells() <= most_cells_always_played || is_faster_on_device(task, run);
  }

  // Only a job that outlasts the building of a kernel is tried, on games that are not counted.
  bool is_faster_on_device(const Task& task, const Run& run) {
    constexpr double worth_building_seconds = 3;
    const Game& game = task.job->game;
    const std::shared_ptr<Lineup> lineup = lineups_.of(game);
    const auto cpu_seconds = [&](std::uint64_t games) {
      return lineup->cost(games).seconds(games) / threads_->setup().threads;
    };
    if (cpu_seconds(task.range.size()) >= worth_building_seconds) lineup->tuned();
    if (cpu_seconds(task.range.size()) < worth_building_seconds) return false;

    Speeds::Speed speed = speeds_.of(game);
    while (!speed.beats_cpu) {
      const std::uint64_t games = speed.games_per_launch;
      const double seconds = launch(game, {{0, {0, games}}}, run).seconds;
      speed.games_per_launch = games_after(games, seconds);
      if (speed.games_per_launch < 2 * games) speed.beats_cpu = seconds < cpu_seconds(games);
    }
    speeds_.set(game, speed);
    return *speed.beats_cpu;
  }

  // The tasks from `first` up to `end` are all of one game. A launch takes many small ones, or part
  // of a large one.
  void play_on_device(std::size_t first, std::size_t end, Run& run) {
    const Game& game = run.work.task(first).job->game;
    Speeds::Speed speed = speeds_.of(game);
    for (Task rest = run.work.task(first); first < end;) {
      std::vector<Piece> pieces;
      std::uint64_t games = 0;
      std::size_t next = first;  // The task that `rest` is of.
      while (next < end && games < speed.games_per_launch && pieces.size() < most_pieces) {
        const Range range{
            rest.range.first,
            rest.range.first + std::min(rest.range.size(), speed.games_per_launch - games)};
        pieces.push_back({rest.job->seed, range});
        games += range.size();
        rest.range.first = range.end;
        if (rest.range.size() == 0 && ++next < end) rest = run.work.task(next);
      }
      const auto [tallies, seconds] = launch(game, std::move(pieces), run);
      if (games == speed.games_per_launch) {
        speed.games_per_launch = games_after(games, seconds);
        speeds_.set(game, speed);
      }
      for (std::size_t i = 0; i < tallies.size(); ++i)
        run.listener.played(first + i, tallies[i], first + i < next);
      run.listener.tick(run.games += static_cast<double>(games));
      first = next;
    }
  }

  // On a thread of its own, so that ticks go on while the driver builds a kernel, or hangs.
  Launcher::Launch launch(const Game& game, std::vector<Piece> pieces, const Run& run) {
    std::future<Launcher::Launch> launched =
        std::async(std::launch::async, [launcher = launcher_, game, all = std::move(pieces)] {
          return launcher->play(game, all);
        });
    try {
      while (launched.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        run.listener.tick(run.games);
    } catch (...) {
      abandon(std::move(launched));
      throw;
    }
    return launched.get();
  }

  void play_on_threads(std::size_t first, std::size_t end, Run& run) {
    const Work some{end - first, [&](std::size_t i) { return run.work.task(first + i); }};
    const double games = some.games();
    threads_->run(some, {[&](std::size_t i, const Tally& tally, bool finished) {
                           run.listener.played(first + i, tally, finished);
                         },
                         [&](double played) { run.listener.tick(run.games + played); }});
    run.games += games;
  }

  std::shared_ptr<Launcher> launcher_;  // An abandoned launch keeps it alive.
  std::shared_ptr<Runner> threads_;
  Lineups lineups_;  // Only for their costs.
  Speeds speeds_;
};

}  // namespace

std::shared_ptr<Runner> make_device_runner(Choice choice, std::shared_ptr<Runner> threads) {
  return std::make_shared<DeviceRunner>(choice, std::move(threads));
}

}  // namespace ttt::opencl
