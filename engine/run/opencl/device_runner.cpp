#include "run/opencl/device_runner.hpp"

#include <atomic>
#include <future>
#include <utility>

#include "base/stopwatch.hpp"
#include "run/opencl/launch_queue.hpp"
#include "run/opencl/program.hpp"
#include "run/speed_estimate.hpp"

namespace ttt::opencl {
namespace {

using DeviceKernel = std::pair<Rules, bool>;  // An empty board may have one of its own.

// What is learnt of a kernel over many runs.
struct KernelRecord {
  SpeedEstimate speed{LaunchQueue::launch_seconds};
  std::atomic<double> cpu_seconds = 0;  // That the games so far would have taken one thread.
};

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
    const auto tick = [&](double more) {
      told = games + more;
      listener.tick(told);
    };
    const Listener of_stretch{listener.played, tick};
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
  std::shared_ptr<KernelRecord> record_of(const DeviceKernel& kernel) {
    return records_.get(kernel, [] { return KernelRecord(); });
  }

  // None if the threads play the series, which begins with task number `first`.
  std::optional<DeviceKernel> kernel_for(const Series& series, const Work& work, std::size_t first,
                                         const Listener& listener) {
    constexpr int most_cells_always_played = 256;
    constexpr double worth_building_seconds = 3;
    const auto& [rules, load, range] = series;
    if (load.games == 0 || !Program::plays(device_, *rules)) return std::nullopt;
    DeviceKernel kernel{*rules, load.starts_empty(*rules)};
    if (rules->shape.cells() <= most_cells_always_played) return kernel;

    // Work that outlasts the building of a kernel is tried, on games that are not counted. A rank
    // gets a long job in small pieces, so the work adds up over runs.
    const auto kernels = threads_->kernel_cache.of(*rules, static_cast<double>(load.games));
    const Cost cost = kernels->cheapest(load).cost;
    const int threads = threads_->threads.count();
    const auto record = record_of(kernel);
    record->cpu_seconds += cost.seconds(load.games, load.tasks);
    if (record->cpu_seconds < worth_building_seconds * threads) return std::nullopt;
    const auto beats_threads = [&] {
      return Program::cost(kernels->context(), load.start).game_ns / record->speed.speed() <
             cost.game_ns / threads;
    };
    Work trial = work;
    trial.tasks = {first, first + load.tasks};
    Chunker chunker(trial, threads_->kernel_cache, Program::cost);
    while (!beats_threads() && !record->speed.has_had_full_turn() && !chunker.is_empty()) {
      LaunchQueue queue;
      queue.add(launch(chunker, trial, kernel));
      queue.take([&] { listener.tick(0); });
    }
    return beats_threads() ? std::optional(kernel) : std::nullopt;
  }

  void play_on_device(const Work& work, const DeviceKernel& kernel, const Listener& listener) {
    Chunker chunker(work, threads_->kernel_cache, Program::cost);
    LaunchQueue queue;
    double games = 0;
    while (!chunker.is_empty() || !queue.is_empty()) {
      while (!chunker.is_empty() && !queue.is_full()) queue.add(launch(chunker, work, kernel));
      const Chunk chunk = queue.take([&] { listener.tick(games); });
      chunk.report_to(listener);
      games += chunk.games;
      listener.tick(games);
    }
  }

  std::future<Chunk> launch(Chunker& chunker, const Work& work, const DeviceKernel& kernel) {
    ChunkLimits limits = record_of(kernel)->speed.chunk_limits();
    limits.most_games = Program::most_games;
    Chunk chunk = chunker.next(limits);
    chunk.fill(work);
    return std::async(std::launch::async, &DeviceRunner::play, shared_from_this(), std::move(chunk),
                      kernel);
  }

  // A program is built once, and checked once for each set of rules. This owns the chunk, since the
  // run may give up waiting for it.
  Chunk play(Chunk chunk, const DeviceKernel& kernel) {
    const TaskList& list = chunk.parts.front().list;  // There is one, since the rules are the same.
    if (list.open().empty()) return chunk;
    return device_.use([&] {
      const Rules key = Program::key_for(list.rules());
      const auto program = programs_.get(key, [&] { return Program(device_, key); });
      checked_.get(kernel, [&] {
        check(*program, kernel, list.open().front().start);
        return true;
      });
      const double begun = clock_.seconds();
      const double moves = program->play(list, kernel.second);
      // The time in which it waited behind another launch is not its own.
      const double ended = clock_.seconds();
      const double own_seconds = ended - std::max(begun, last_ended_.exchange(ended));
      if (own_seconds > 0) record_of(kernel)->speed.learn(chunk, moves, own_seconds);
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
  Stopwatch clock_;
  std::atomic<double> last_ended_ = 0;  // The last launch, by that clock.
  Cache<Rules, Program> programs_{32};
  Cache<DeviceKernel, bool> checked_{4096};
  Cache<DeviceKernel, KernelRecord> records_{256};
};

}  // namespace

std::shared_ptr<Runner> make_device_runner(Choice choice, std::shared_ptr<ThreadRunner> threads) {
  const auto destroy = [](Runner* runner) {
    if (!is_forked()) delete runner;  // Or it would wait for the driver's threads.
  };
  return std::shared_ptr<DeviceRunner>(new DeviceRunner(choice, std::move(threads)), destroy);
}

}  // namespace ttt::opencl
