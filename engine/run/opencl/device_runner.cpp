#include "run/opencl/device_runner.hpp"

#include <future>
#include <mutex>
#include <utility>

#include "base/stopwatch.hpp"
#include "run/opencl/program.hpp"
#include "run/speed_estimate.hpp"

namespace ttt::opencl {
namespace {

// A driver cannot be interrupted, so a run that stops leaves its launch to end by itself.
// Only the end of the process waits for it.
void abandon(std::future<Chunk> launch) {
  static std::mutex mutex;
  static std::vector<std::future<Chunk>> abandoned;
  const std::scoped_lock lock(mutex);
  std::erase_if(abandoned, [](auto& old) {
    return old.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  abandoned.push_back(std::move(launch));
}

// An abandoned launch keeps it alive.
class DeviceRunner final : public Runner, public std::enable_shared_from_this<DeviceRunner> {
 public:
  DeviceRunner(Choice choice, std::shared_ptr<ThreadRunner> threads)
      : threads_(std::move(threads)), device_(choice) {}

  [[nodiscard]] Setup setup() const override {
    Setup setup = threads_->setup();
    setup.device = device_.name;
    return setup;
  }
  ThreadRunner& local() override { return *threads_; }
  std::vector<RankEffort> take_efforts() override { return threads_->take_efforts(); }

  // In stretches of tasks that share a kernel on the device, or are all for the threads.
  void run(const Work& work, const Listener& listener) override {
    refuse_if_forked();
    double games = 0;  // In the stretches before.
    double told = 0;   // Each stretch ends with a tick of all its games.
    const Listener of_stretch{listener.played,
                              [&](double more) { listener.tick(told = games + more); }};
    for (Work stretch = work; stretch.tasks.first < work.tasks.end; games = told) {
      std::optional<DeviceKernel> kernel;
      bool has_moves = false;
      stretch.games = 0;
      for (stretch.tasks.end = stretch.tasks.first; stretch.tasks.end < work.tasks.end;) {
        const Series series = work.series({stretch.tasks.end, work.tasks.end});
        const std::optional<DeviceKernel> its =
            kernel_for(series, work, stretch.tasks.end, of_stretch);
        if (stretch.tasks.size() > 0 && its != kernel) break;
        kernel = its;
        has_moves = has_moves || series.load.games > 0;
        stretch.tasks.end += series.load.tasks;
        stretch.games +=
            static_cast<double>(series.load.games) * static_cast<double>(series.load.tasks);
      }
      if (!kernel && has_moves) {
        listener.note(fmt::format(
            "some jobs are played on the CPU, since {} has no good kernel for them", device_.name));
      }
      kernel ? play_on_device(stretch, *kernel, of_stretch) : threads_->run(stretch, of_stretch);
      stretch.tasks.first = stretch.tasks.end;
    }
  }

 private:
  using DeviceKernel = std::pair<Rules, bool>;  // An empty board may have one of its own.

  std::shared_ptr<SpeedEstimate> speed_of(const DeviceKernel& kernel) {
    return speeds_.get(kernel, [] { return SpeedEstimate(); });
  }

  // None if the threads play the series, which begins with task number `first`.
  std::optional<DeviceKernel> kernel_for(const Series& series, const Work& work, std::size_t first,
                                         const Listener& listener) {
    constexpr int most_cells_always_played = 256;
    constexpr double worth_building_seconds = 3;
    const auto& [rules, load, range] = series;
    if (load.games == 0 || !Program::plays(device_, *rules)) return std::nullopt;
    const DeviceKernel kernel{*rules, load.starts_empty(*rules)};
    if (rules->shape.cells() <= most_cells_always_played) return kernel;

    // A job that outlasts the building of a kernel is tried, on games that are not counted.
    const auto kernels = threads_->kernel_cache.of(*rules, static_cast<double>(load.games));
    const Cost cost = kernels->cheapest(load).cost;
    const int threads = threads_->threads.count();
    if (cost.seconds(load.games) < worth_building_seconds * threads) return std::nullopt;
    Work trial = work;
    trial.tasks = {first, first + load.tasks};
    const auto speed = speed_of(kernel);
    for (Chunker chunker(trial, threads_->kernel_cache, Program::cost);
         !speed->has_had_full_turn() && !chunker.is_empty();)
      launch(chunker, trial, kernel, [&] { listener.tick(0); });
    const double game_ns = Program::cost(kernels->context(), load.start).game_ns / speed->speed();
    return game_ns < cost.game_ns / threads ? std::optional(kernel) : std::nullopt;
  }

  void play_on_device(const Work& work, const DeviceKernel& kernel, const Listener& listener) {
    double games = 0;
    for (Chunker chunker(work, threads_->kernel_cache, Program::cost); !chunker.is_empty();) {
      const Chunk chunk = launch(chunker, work, kernel, [&] { listener.tick(games); });
      chunk.report_to(listener);
      listener.tick(games += chunk.games);
    }
  }

  // On a thread of its own, so that ticks go on while the driver builds a kernel, or hangs.
  Chunk launch(Chunker& chunker, const Work& work, const DeviceKernel& kernel,
               const std::function<void()>& tick) {
    ChunkLimits limits = speed_of(kernel)->chunk_limits();
    limits.most_games = Program::most_games;
    Chunk chunk = chunker.next(limits);
    chunk.fill(work);
    std::future<Chunk> launched = std::async(std::launch::async, &DeviceRunner::play,
                                             shared_from_this(), std::move(chunk), kernel);
    try {
      while (launched.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) tick();
    } catch (...) {
      abandon(std::move(launched));
      throw;
    }
    return launched.get();
  }

  // A shape of game is built once, and checked once for each set of rules. This owns the chunk,
  // since the run may give up waiting for it.
  Chunk play(Chunk chunk, const DeviceKernel& kernel) {
    const TaskList& list = chunk.parts.front().list;  // There is one, since the rules are the same.
    if (list.open().empty()) return chunk;
    const std::scoped_lock lock(launching_);
    return device_.use([&] {
      const Rules shape = Program::shape_of(list.rules());
      const auto program = programs_.get(shape, [&] { return Program(device_, shape); });
      checked_.get(kernel, [&] {
        check(*program, kernel, list.open().front().start);
        return true;
      });
      const Stopwatch watch;
      const double moves = program->play(list, kernel.second);
      speed_of(kernel)->learn(chunk, moves, watch.seconds());
      return std::move(chunk);
    });
  }

  // Against the CPU: with ragged ends, the far end of the stream, and on 3x3 a rejected word.
  void check(Program& program, const DeviceKernel& kernel, Start start) const {
    const auto& [rules, start_empty] = kernel;
    const std::uint64_t end = rules.most_games(start.empty_cells);
    const std::uint64_t games = 300'000 / start.empty_cells;
    TaskList list(rules, 3, start.empty_cells);
    list.add(start, 1, {0, games});
    list.add(start, 2, {77, 78});
    list.add(start, UINT64_MAX, {end - 333, end});
    program.play(list, start_empty);
    const auto kernels = threads_->kernel_cache.of(rules, static_cast<double>(games));
    for (const Task& task : list.open()) {
      if (task.tally() == kernels->play(kernels->context().board_of(start), task.seed, task.range))
        continue;
      throw failure(
          "{} miscounts: its games on {} are not the CPU's; try another driver or `device`",
          device_.name, size_text(rules.shape.size()));
    }
  }

  std::shared_ptr<ThreadRunner> threads_;
  Device device_;
  std::mutex launching_;
  Cache<Rules, Program> programs_{32};
  Cache<DeviceKernel, bool> checked_{4096};
  Cache<DeviceKernel, SpeedEstimate> speeds_{256};
};

}  // namespace

std::shared_ptr<Runner> make_device_runner(Choice choice, std::shared_ptr<ThreadRunner> threads) {
  const auto destroy = [](Runner* runner) {
    if (!is_forked()) delete runner;  // Or it would wait for the driver's threads.
  };
  return std::shared_ptr<DeviceRunner>(new DeviceRunner(choice, std::move(threads)), destroy);
}

}  // namespace ttt::opencl
