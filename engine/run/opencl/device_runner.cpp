#include "run/opencl/device_runner.hpp"

#include <future>
#include <utility>

#include "base/number.hpp"
#include "run/opencl/launcher.hpp"

namespace ttt::opencl {
namespace {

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

bool has_moves(const Task& task) {
  return task.range.size() > 0 && !task.job->game->start.is_over();
}

class DeviceRunner final : public Runner {
 public:
  DeviceRunner(Choice choice, std::shared_ptr<ThreadRunner> threads)
      : threads_(std::move(threads)),
        launcher_(new Launcher(choice, threads_), [](const Launcher* launcher) {
          if (!is_forked()) delete launcher;
        }) {}

  [[nodiscard]] Setup setup() const override {
    Setup setup = threads_->setup();
    setup.device = launcher_->device().name;
    return setup;
  }
  ThreadRunner& local() override { return *threads_; }

  // In stretches of tasks that share a kernel on the device, or are all for the threads.
  void run(const Work& work, const Listener& listener) override {
    refuse_if_forked();
    std::size_t first = 0;
    double games_before = 0;
    const Listener of_stretch{[&](std::size_t i, const Tally& tally, bool finished) {
                                listener.played(first + i, tally, finished);
                              },
                              [&](double games) { listener.tick(games_before + games); }};
    while (first < work.tasks) {
      const std::shared_ptr<SpeedEstimate> estimate = speed_for(work.task(first), of_stretch);
      Work stretch{0, [&](std::size_t i) { return work.task(first + i); }};
      bool has_any_moves = false;
      for (; first + stretch.tasks < work.tasks; ++stretch.tasks) {
        const Task task = stretch.task(stretch.tasks);
        if (stretch.tasks > 0 && speed_for(task, of_stretch) != estimate) break;
        stretch.games += static_cast<double>(task.range.size());
        has_any_moves = has_any_moves || has_moves(task);
      }
      if (!estimate && has_any_moves) {
        listener.note(
            fmt::format("some jobs are played on the CPU, since {} has no good kernel for them",
                        launcher_->device().name));
      }
      estimate ? play_on_device(stretch, *estimate, of_stretch)
               : threads_->run(stretch, of_stretch);
      first += stretch.tasks;
      games_before += stretch.games;
    }
  }

 private:
  // That of the kernel which plays the task, or null if the threads do.
  std::shared_ptr<SpeedEstimate> speed_for(const Task& task, const Listener& listener) {
    constexpr int most_cells_always_played = 256;
    constexpr double worth_building_seconds = 3;
    const Rules& rules = task.job->game->rules();
    if (!has_moves(task) || !Program::plays(launcher_->device(), rules)) return nullptr;
    auto estimate =
        speeds_.get({rules, task.job->game->start.is_empty()}, [] { return SpeedEstimate(); });
    if (rules.board.cells() <= most_cells_always_played) return estimate;

    // A job that outlasts the building of a kernel is tried, on games that are not counted.
    const std::uint64_t games = task.range.size();
    const Board& start = task.job->game->start;
    const auto kernel_set = threads_->kernel_cache.of(rules, games);
    const Cost cost = kernel_set->cheapest(task.piece()).cost;
    if (cost.seconds(games) < worth_building_seconds * threads_->threads.count()) return nullptr;
    const Work trial{1, [&](std::size_t) { return task; }, static_cast<double>(games)};
    Chunker chunker(trial, threads_->kernel_cache, Program::cost);
    while (!estimate->has_had_full_turn() && !chunker.is_empty())
      launch(chunker, *estimate, [&] { listener.tick(0); });
    const double game_ns =
        Program::cost(start, kernel_set->context().moves(start)).game_ns / estimate->speed();
    return game_ns < cost.game_ns / threads_->threads.count() ? estimate : nullptr;
  }

  void play_on_device(const Work& work, SpeedEstimate& estimate, const Listener& listener) {
    double games = 0;
    for (Chunker chunker(work, threads_->kernel_cache, Program::cost); !chunker.is_empty();) {
      const Chunk chunk = launch(chunker, estimate, [&] { listener.tick(games); });
      chunk.report_to(listener);
      listener.tick(games += chunk.games);
    }
  }

  // On a thread of its own, so that ticks go on while the driver builds a kernel, or hangs.
  Chunk launch(Chunker& chunker, SpeedEstimate& estimate, const std::function<void()>& tick) {
    ChunkLimits limits = estimate.chunk_limits();
    limits.most_parts = Program::most_errands;
    limits.most_games = Program::most_games;
    Chunk chunk = chunker.next(limits);
    std::future<Launcher::Launch> launched =
        std::async(std::launch::async, &Launcher::play, launcher_, errands_of(chunk));
    try {
      while (launched.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) tick();
    } catch (...) {
      abandon(std::move(launched));
      throw;
    }
    auto [tallies, seconds] = launched.get();
    estimate.take(chunk, std::move(tallies), seconds);
    return chunk;
  }

  std::shared_ptr<ThreadRunner> threads_;
  std::shared_ptr<Launcher> launcher_;  // An abandoned launch keeps it alive.
  Cache<std::pair<Rules, bool>, SpeedEstimate> speeds_{
      256};  // An empty board has a kernel of its own.
};

}  // namespace
}  // namespace ttt::opencl

std::optional<std::uint64_t> ttt::parse_device(std::string_view text) {
  constexpr std::string_view numbered = "opencl:";
  const std::string name = lower_case(text);
  if (name.empty() || name == "cpu") return std::nullopt;
  if (name.starts_with(numbered))
    return parse_whole(text.substr(numbered.size()), "`device`: the number");
  if (name == "gpu") return 0;
  throw bad_input("`device`: {} is unknown; choose from cpu, gpu and opencl:N", quote(text));
}

std::shared_ptr<ttt::Runner> ttt::make_local_runner(const Setup& setup, std::uint64_t process) {
  const auto threads = std::make_shared<ThreadRunner>(setup);
  const std::optional<std::uint64_t> number = parse_device(setup.device);
  if (!number) return threads;
  const bool is_gpu = lower_case(setup.device) == "gpu";
  return std::make_shared<opencl::DeviceRunner>(opencl::Choice{is_gpu, is_gpu ? process : *number},
                                                threads);
}
