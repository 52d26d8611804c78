#include "run/opencl/program.hpp"

#include <bit>
#include <thread>

#include "opencl_sources.hpp"
#include "random/stream.hpp"

namespace ttt::opencl {
namespace {

// As kernels/stream.cl has them.
struct DevicePlayer {
  cl_uint aims, care;
};
struct DeviceTask {
  cl_ulong key_a, key_b, first_game, end_game, first_group, first_mark, first_batch, words_per_game;
  std::array<DevicePlayer, 2> players;
};
static_assert(sizeof(Batch) == 4 * sizeof(cl_uint));

// How kernels/lines.cl lays a board out.
struct Lines {
  explicit Lines(Size size)
      : columns(std::max(size.width, size.height)), rows(std::min(size.width, size.height)) {}

  [[nodiscard]] int row_step() const { return std::max(columns, 16); }  // Shifts, for most boards.
  [[nodiscard]] int cell_bits() const { return rows * row_step() <= 256 ? 8 : 16; }

  /// The most threads, up to a warp, whose games fit into local memory. One more holds the start.
  [[nodiscard]] std::uint64_t group(const Device& device) const {
    const std::size_t cells = columns * rows;
    const std::size_t crosses = columns + 2 * (columns + rows - 1);
    const std::size_t game = cells * bytes_for(cell_bits()) +
                             2 * (rows * bytes_for(columns) + crosses * bytes_for(rows)) + 12;
    const std::size_t counters = 4 * (cells + 1) + 64;
    const std::size_t games = (device.local_bytes - std::min(counters, device.local_bytes)) / game;
    return std::bit_floor(
        std::min<std::size_t>({games - std::min<std::size_t>(games, 1), 32, device.largest_group}));
  }

  static std::size_t bytes_for(int bits) { return std::bit_ceil<std::size_t>((bits + 7) / 8); }
  static std::string_view type_for(int bits) {
    return std::array{"uchar", "ushort", "uint", "ulong"}.at(std::countr_zero(bytes_for(bits)));
  }

  int columns;
  int rows;
};

bool has_bitboards(Size size) { return (size.width + 1) * size.height <= 64; }
// kernels/choices.cl has a byte for each row, or with gravity each column, and spares its top bit.
bool fits_bytes(const Rules& rules) {
  const auto [width, height, depths] = rules.shape.size();
  return rules.shape.has_gravity() ? width <= 8 && height <= 7 : width <= 7 && height <= 8;
}
bool has_slices(const Rules& rules) {
  return rules.shape.size() == Size{} && rules.shape.in_a_row() == 3;
}

std::string source_for(const Device& device, const Rules& rules, std::uint64_t group) {
  // Intel's compiler halves the width of every kernel that calls a function.
  const bool is_intel = device.handle.getInfo<CL_DEVICE_VENDOR_ID>() == 0x8086;
  const Lines lines(rules.shape.size());
  std::string batches;
  for (int move = 0; move < rules.shape.cells();) {
    const auto [first_move, end_move, product, threshold] = batch_from(move, rules.shape.cells());
    batches += fmt::format("{{{}, {}, {}, {}}}, ", first_move, end_move, product, threshold);
    move = end_move;
  }
  std::string source = fmt::format(
      "#define OUT_OF_LINE {}\n#define GRAVITY {:d}\n#define HAS_AIMS {:d}\n"
      "#define WIDTH {}\n#define HEIGHT {}\n#define IN_A_ROW {}\n"
      "#define GROUP {}\n#define LINES_GROUP {}\n#define EMPTY_BATCHES {}\n#define ROW_STEP {}\n"
      "typedef {} Cell;\ntypedef {} RowMask;\ntypedef {} CrossMask;\n{}",
      is_intel ? "" : "__attribute__((noinline))", rules.shape.has_gravity(), rules.have_aims(),
      rules.shape.size().width, rules.shape.size().height, rules.shape.in_a_row(), group,
      lines.group(device), batches, lines.row_step(), Lines::type_for(lines.cell_bits()),
      Lines::type_for(lines.columns), Lines::type_for(lines.rows), stream_source);
  if (!rules.are_plain()) return source += choices_source;
  source += lines_source;
  if (has_bitboards(rules.shape.size()))
    source += has_slices(rules) ? sliced_source : bitboards_source;
  return source;
}

DevicePlayer on_device(const Player& player) {
  DevicePlayer coded{0, player.care};
  for (int bit = 0; const Aim aim : player.policy->aims) {
    coded.aims |= (aim.own_line ? 1U : 2U) << bit;
    bit += 2;
  }
  return coded;
}

// What a launch's kernel reads: its tasks, and their starts end to end.
struct LaunchInput {
  void add(const Rules& rules, const Task& task, std::uint64_t first_group) {
    const Start start = task.start;
    const auto [key_a, key_b] = Stream(task.seed).keys();
    const std::array players{on_device(rules.player(start.mover)),
                             on_device(rules.player(opponent(start.mover)))};
    tasks.push_back({key_a, key_b, task.range.first, task.range.end, first_group, marks.size(),
                     batches.size(), rules.words_per_game(start.empty_cells), players});
    for (int move = 0; move < start.empty_cells; move = batches.back().end_move)
      batches.push_back(look_up_batch(move, start.empty_cells));
    for (const Mark mark : std::span(start.marks, rules.shape.cells()))
      marks.push_back(static_cast<cl_uchar>(
          mark == start.mover ? 1 : 2 * static_cast<int>(mark != Mark::none)));
  }

  std::vector<DeviceTask> tasks;
  std::vector<cl_uchar> marks;
  std::vector<Batch> batches;
};

template <class T>
cl::Buffer buffer_of(const Device& device, cl_mem_flags access, std::vector<T>& items) {
  return {device.context, access | CL_MEM_COPY_HOST_PTR, items.size() * sizeof(T), items.data()};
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

constexpr std::uint64_t divided_up(std::uint64_t count, std::uint64_t by) {
  return (count + by - 1) / by;
}

}  // namespace

bool Program::plays(const Device& device, const Rules& rules) {
  if (!rules.use_stream() || !rules.shape.is_flat_grid() || !rules.turns.alternate()) return false;
  if (rules.are_plain()) return Lines(rules.shape.size()).group(device) >= 8;
  return !rules.avoid_lines() && !rules.need_search() && fits_bytes(rules);
}

// Each game first copies its start, which on a large board takes as long as several moves.
Cost Program::cost(const KernelContext& context, Start start) {
  return {.game_ns = 4 * (context.moves(start) + 2 + context.rules.shape.cells() / 20.0)};
}

Rules Program::shape_of(Rules rules) {
  const Player with_aims = parse_player("win");
  rules.x_player = rules.o_player = rules.have_aims() ? with_aims : Player();
  return rules;
}

// The sizes of groups and shares come from a trial program on an NVIDIA H200. No GPU has timed them
// in these kernels.
Program::Program(const Device& device, const Rules& rules) : device_(device) {
  const std::uint64_t group = std::min<std::size_t>(128, device.largest_group);
  const cl::Program program(device.context, source_for(device, rules, group));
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
  // A kernel that needs many registers takes fewer threads than its device. Its arrays in local
  // memory then have room to spare.
  const auto add = [&](const char* name, std::uint64_t threads, std::uint64_t at_once,
                       std::uint64_t games) {
    cl::Kernel kernel(program, name);
    const std::uint64_t most = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle);
    kernels_.push_back({std::move(kernel), std::min(threads, most), at_once, games});
  };
  if (!rules.are_plain()) {
    add("play_choices", group, 1, 512);
    return;
  }
  add("play_lines", Lines(rules.shape.size()).group(device), 1, 128);
  if (has_slices(rules)) {
    add("play_empty", group, 32, 2048);
  } else if (has_bitboards(rules.shape.size())) {
    add("play_empty", group, 1, rules.shape.cells() <= 32 ? 1024 : 512);
  }
}

double Program::play(const TaskList& list, bool start_empty) {
  const std::span tasks = list.open();
  if (tasks.empty()) return 0;
  Kernel& kernel = start_empty ? kernels_.back() : kernels_.front();
  // Long shares save on leaps into the stream, but every compute unit needs many work-groups.
  std::uint64_t games = 0;
  for (const Task& task : tasks) games += task.range.size();
  const std::uint64_t rounds =
      divided_up(games, 64 * device_.compute_units * kernel.group * kernel.at_once);
  const std::uint64_t games_each = std::min(rounds * kernel.at_once, kernel.most_games);

  LaunchInput input;
  std::uint64_t groups = 0;
  for (const Task& task : tasks) {
    input.add(list.rules(), task, groups);
    groups += divided_up(task.range.size(), games_each * kernel.group);
  }
  const std::size_t counters = list.rules().shape.cells() + 1;
  std::vector<cl_uint> ended(tasks.size() * counters);

  const cl::Buffer tallies = buffer_of(device_, CL_MEM_READ_WRITE, ended);
  const auto launch = [&](const auto&... arguments) {
    cl_uint index = 0;
    (kernel.handle.setArg(index++, arguments), ...);
    cl::Event launched;
    device_.queue.enqueueNDRangeKernel(kernel.handle, cl::NullRange, groups * kernel.group,
                                       kernel.group, nullptr, &launched);
    device_.queue.flush();
    sleep_until_done(launched);
    device_.queue.enqueueReadBuffer(tallies, CL_TRUE, 0, ended.size() * sizeof(cl_uint),
                                    ended.data());
  };
  launch(buffer_of(device_, CL_MEM_READ_ONLY, input.tasks), static_cast<cl_uint>(tasks.size()),
         static_cast<cl_uint>(games_each), tallies,
         buffer_of(device_, CL_MEM_READ_ONLY, input.marks),
         buffer_of(device_, CL_MEM_READ_ONLY, input.batches));

  double moves = 0;
  for (const cl_uint* counts = ended.data(); const Task& task : tasks) {
    std::uint64_t played = counts[0];  // The draws.
    moves += static_cast<double>(played * task.start.empty_cells);
    for (int move = 1; move <= task.start.empty_cells; ++move) {
      task.count_lines(move, counts[move]);
      played += counts[move];
      moves += static_cast<double>(counts[move]) * move;
    }
    if (played != task.range.size()) {
      throw failure("{} miscounts: it has played {} games of {}", device_.name, played,
                    task.range.size());
    }
    counts += counters;
  }
  return moves;
}

}  // namespace ttt::opencl
