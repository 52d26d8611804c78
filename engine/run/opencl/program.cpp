#include "run/opencl/program.hpp"

#include <map>
#include <thread>

#include "random/stream.hpp"

namespace ttt::opencl {
namespace {

constexpr std::uint64_t divided_up(std::uint64_t count, std::uint64_t by) {
  return (count + by - 1) / by;
}

// As kernels/stream.cl has them.
struct DeviceTask {
  cl_ulong key_a, key_b, first_game, end_game, games_each;
  cl_ulong first_group, first_mark, first_batch, words_per_game;
};
static_assert(sizeof(Batch) == 4 * sizeof(cl_uint));

// What a launch's kernel reads. Tasks share their marks and their batches where they can.
class LaunchInput {
 public:
  LaunchInput(const TaskList& list, const KernelPlan& kernel, std::size_t compute_units) {
    // Long shares save on leaps into the stream, but every compute unit needs many work-groups.
    const std::uint64_t at_once = kernel.group * kernel.at_once;
    const auto all_games = static_cast<std::uint64_t>(list.games());
    const std::uint64_t most_rounds = std::min(divided_up(all_games, 64 * compute_units * at_once),
                                               kernel.most_games / kernel.at_once);

    const Rules& rules = list.rules();
    for (const Task& task : list.open()) {
      // A short task gets shorter shares, so that its work-group has no idle threads.
      const std::uint64_t rounds = std::min(most_rounds, divided_up(task.range.size(), at_once));
      const auto [key_a, key_b] = Stream(task.seed).keys();
      tasks.push_back({key_a, key_b, task.range.first, task.range.end, rounds * kernel.at_once,
                       groups, place_of_marks(task.start, rules.shape.cells()),
                       place_of_batches(task.start.empty_cells),
                       rules.words_per_game(task.start.empty_cells)});
      groups += divided_up(task.range.size(), rounds * at_once);
    }
  }

  std::vector<DeviceTask> tasks;
  std::vector<Mark> marks;
  std::vector<Batch> batches;
  std::uint64_t groups = 0;

 private:
  std::size_t place_of_marks(Start start, int cells) {
    if (start.marks != last_marks_) marks.insert(marks.end(), start.marks, start.marks + cells);
    last_marks_ = start.marks;
    return marks.size() - cells;
  }

  std::size_t place_of_batches(int empty_cells) {
    const auto [place, is_new] = first_batch_for_.try_emplace(empty_cells, batches.size());
    for (int move = 0; is_new && move < empty_cells; move = batches.back().end_move) {
      batches.push_back(look_up_batch(move, empty_cells));
    }
    return place->second;
  }

  const Mark* last_marks_ = nullptr;
  std::map<int, std::size_t> first_batch_for_;
};

template <class T>
cl::Buffer buffer_of(const Device& device, const std::vector<T>& items,
                     cl_mem_flags access = CL_MEM_READ_ONLY) {
  // OpenCL only copies from there.
  return {device.context, access | CL_MEM_COPY_HOST_PTR, items.size() * sizeof(T),
          const_cast<T*>(items.data())};
}

template <class... Arguments>
void set_arguments(cl::Kernel& kernel, const Arguments&... arguments) {
  cl_uint index = 0;
  (kernel.setArg(index++, arguments), ...);
}

// NVIDIA's and Intel's drivers keep a core busy in any call that waits.
void sleep_until_done(const cl::Event& launch) {
  using std::chrono::microseconds;
  for (microseconds pause(20); true; pause = std::min(pause * 9 / 8, microseconds(1000))) {
    const cl_int status = launch.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    if (status < 0) throw cl::Error(status, "the launch");
    if (status == CL_COMPLETE) return;
    std::this_thread::sleep_for(pause);
  }
}

cl::Program build(const Device& device, const Rules& rules) {
  cl::Program program(device.context, source_for(device, rules));
  try {
    program.build({device.handle}, "-cl-std=CL1.2 -w");  // A driver may print its warnings.
  } catch (const cl::BuildError&) {
    const std::string log =
        program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle).substr(0, 1000);
    std::string lines;
    for (const std::string_view line : split(log, '\n')) {
      if (!line.empty()) lines += "\n  " + printable(line);
    }
    throw failure("{} cannot build the kernels for {}{}", device.name,
                  size_text(rules.shape.size()),
                  lines.empty() ? ", and gives no reason" : ':' + lines);
  }
  return program;
}

// Hands a launch's counters to its tasks, and returns their moves.
double count(const Device& device, const TaskList& list, std::span<const cl_uint> counters) {
  double moves = 0;
  for (const Task& task : list.open()) {
    std::uint64_t played = counters[0];  // The draws.
    moves += static_cast<double>(played * task.start.empty_cells);
    for (int move = 1; move <= task.start.empty_cells; ++move) {
      task.count_lines(move, counters[move]);
      played += counters[move];
      moves += static_cast<double>(counters[move]) * move;
    }
    if (played != task.range.size()) {
      throw failure("{} miscounts: it has played {} games of {}", device.name, played,
                    task.range.size());
    }
    counters = counters.subspan(list.rules().shape.cells() + 1);
  }
  return moves;
}

}  // namespace

// Each game first copies its start, which on a large board takes as long as several moves. Off a
// flat grid, a move tests each of its windows.
Cost Program::cost(const KernelContext& context, Start start) {
  const double steps_each_move =
      context.rules.shape.is_flat_grid() ? 1 : 1 + context.windows->windows_per_cell() / 2;
  return {.game_ns = 4 * (context.moves(start) * steps_each_move + 2 +
                          context.rules.shape.cells() / 20.0)};
}

Rules Program::key_for(Rules rules) {
  const Player with_aims = parse_player("win");
  rules.x_player = rules.o_player = rules.have_aims() ? with_aims : Player();
  rules.turns.is_misere = false;
  return rules;
}

Program::Program(const Device& device, const Rules& rules) : device_(device) {
  const cl::Program program = build(device, rules);
  for (KernelPlan plan : kernels_for(device, rules)) {
    cl::Kernel kernel(program, plan.name);
    // A kernel that needs many registers takes fewer threads than its device. Its arrays in local
    // memory then have room to spare.
    plan.group = std::min<std::uint64_t>(
        plan.group, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle));
    kernels_.push_back({std::move(kernel), plan});
  }
  if (!rules.shape.is_flat_grid()) windows_ = buffer_of(device, windows_table(rules.shape));
}

double Program::play(const TaskList& list, bool start_empty) {
  if (list.open().empty()) return 0;
  const Rules& rules = list.rules();
  auto& [kernel, plan] = start_empty ? kernels_.back() : kernels_.front();
  const LaunchInput input(list, plan, device_.compute_units);
  std::vector<cl_uint> counters(input.tasks.size() * (rules.shape.cells() + 1));

  const cl::Buffer tasks = buffer_of(device_, input.tasks);
  const cl::Buffer tallies = buffer_of(device_, counters, CL_MEM_READ_WRITE);
  const cl::Buffer marks = buffer_of(device_, input.marks);
  const cl::Buffer batches = buffer_of(device_, input.batches);
  const cl::Buffer players = buffer_of(device_, players_table(rules));
  cl::Event is_read;
  {
    const std::scoped_lock lock(queueing_);
    set_arguments(kernel, tasks, static_cast<cl_uint>(input.tasks.size()), tallies, marks, batches,
                  rules.shape.is_flat_grid() ? players : windows_);
    device_.queue.enqueueNDRangeKernel(kernel, cl::NullRange, input.groups * plan.group,
                                       plan.group);
    device_.queue.enqueueReadBuffer(tallies, CL_FALSE, 0, counters.size() * sizeof(cl_uint),
                                    counters.data(), nullptr, &is_read);
    device_.queue.flush();
  }
  sleep_until_done(is_read);
  return count(device_, list, counters);
}

}  // namespace ttt::opencl
