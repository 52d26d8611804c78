#include "run/opencl/source.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "opencl_sources.hpp"
#include "random/stream.hpp"

namespace ttt::opencl {
namespace {

std::size_t bytes_for(int bits) { return std::bit_ceil<std::size_t>((bits + 7) / 8); }

std::string_view type_for(int bits) {
  return std::array{"uchar", "ushort", "uint", "ulong"}.at(std::countr_zero(bytes_for(bits)));
}

// How shuffle.cl keeps a game in local memory, with lines.cl or windows.cl.
struct ShuffleLayout {
  explicit ShuffleLayout(const Shape& shape)
      : is_flat(shape.is_flat_grid()),
        cells(shape.cells()),
        columns(std::max(shape.size().width, shape.size().height)),
        rows(std::min(shape.size().width, shape.size().height)) {}

  [[nodiscard]] int row_step() const { return std::max(columns, 16); }  // Shifts, for most boards.
  [[nodiscard]] int card_bits() const {
    return (is_flat ? rows * row_step() : cells) <= 256 ? 8 : 16;
  }

  [[nodiscard]] std::size_t bytes_each_side() const {
    const std::size_t crosses = columns + 2 * (columns + rows - 1);
    return is_flat ? rows * bytes_for(columns) + crosses * bytes_for(rows) : cells / 8 + 4;
  }

  // The most threads, up to a warp, whose games fit. One more game holds the start.
  [[nodiscard]] std::uint64_t group(const Device& device) const {
    const std::size_t game = cells * bytes_for(card_bits()) + 2 * bytes_each_side() + 12;
    const std::size_t counters = 4 * (cells + 1) + 64;
    if (device.local_bytes < counters + game) return 0;
    const std::size_t games = (device.local_bytes - counters) / game - 1;
    return std::bit_floor(std::min<std::size_t>({games, 32, device.largest_group}));
  }

  bool is_flat;
  int cells;
  int columns;
  int rows;
};

std::uint64_t usual_group(const Device& device) {
  return std::min<std::size_t>(128, device.largest_group);
}

bool has_bitboards(const Shape& shape) {
  return shape.is_flat_grid() && (shape.size().width + 1) * shape.size().height <= 64;
}

bool has_slices(const Rules& rules) { return rules.shape == Shape() && rules.turns.alternate(); }

// choices.cl has a byte for each row, or with gravity each column, and spares its top bit.
bool has_choices(const Rules& rules) {
  const Size size = rules.shape.size();
  const bool fits_bytes = rules.shape.has_gravity() ? size.width <= 8 && size.height <= 7
                                                    : size.width <= 7 && size.height <= 8;
  return rules.shape.is_flat_grid() && fits_bytes && rules.turns.alternate() &&
         !rules.avoid_lines() && !rules.need_search();
}

std::string batches_text(int cells) {
  std::string text;
  for (int move = 0; move < cells;) {
    const auto [first_move, end_move, product, threshold] = batch_from(move, cells);
    text += fmt::format("{{{}, {}, {}, {}}}, ", first_move, end_move, product, threshold);
    move = end_move;
  }
  return text;
}

std::string definitions_for(const Device& device, const Rules& rules) {
  const Shape& shape = rules.shape;
  const ShuffleLayout layout(shape);
  std::string text;
  const auto define = [&](std::string_view name, const auto& value) {
    text += fmt::format("#define {} {}\n", name, value);
  };
  // Intel's compiler halves the width of every kernel that calls a function.
  const bool is_intel = device.handle.getInfo<CL_DEVICE_VENDOR_ID>() == 0x8086;
  define("OUT_OF_LINE", is_intel ? "" : "__attribute__((noinline))");
  define("CELLS", shape.cells());
  define("WIDTH", shape.size().width);
  define("HEIGHT", shape.size().height);
  define("IN_A_ROW", shape.in_a_row());
  define("GRAVITY", shape.has_gravity() ? 1 : 0);
  define("HAS_AIMS", rules.have_aims() ? 1 : 0);
  define("ALTERNATE", rules.turns.alternate() ? 1 : 0);
  std::vector<std::size_t> movers(shape.cells());
  for (int marks = 0; marks < shape.cells(); ++marks)
    movers[marks] = side_of(rules.turns.mover(marks));
  define("MOVERS", join(movers, ", "));
  define("EMPTY_BATCHES", batches_text(shape.cells()));
  define("GROUP", usual_group(device));
  define("SHUFFLE_GROUP", layout.group(device));
  define("ROW_STEP", layout.row_step());
  return text + fmt::format("typedef {} Card;\ntypedef {} RowMask;\ntypedef {} CrossMask;\n",
                            type_for(layout.card_bits()), type_for(layout.columns),
                            type_for(layout.rows));
}

}  // namespace

// The sizes of groups and shares come from a trial program on an NVIDIA H200. No GPU has timed them
// in these kernels.
std::vector<KernelPlan> kernels_for(const Device& device, const Rules& rules) {
  const std::uint64_t group = usual_group(device);
  if (!rules.are_plain()) {
    if (!has_choices(rules)) return {};
    return {{"play_choices", group, 1, 512}};
  }
  const KernelPlan shuffle{"play_shuffle", ShuffleLayout(rules.shape).group(device), 1, 128};
  if (!rules.use_stream() || shuffle.group < 8) return {};
  if (has_slices(rules)) return {shuffle, {"play_empty", group, 32, 2048}};
  if (!has_bitboards(rules.shape)) return {shuffle};
  return {shuffle, {"play_empty", group, 1, rules.shape.cells() <= 32 ? 1024U : 512U}};
}

std::string source_for(const Device& device, const Rules& rules) {
  std::string source = definitions_for(device, rules) + stream_source;
  if (!rules.are_plain()) return source + choices_source;
  source += rules.shape.is_flat_grid() ? lines_source : windows_source;
  source += shuffle_source;
  if (has_bitboards(rules.shape)) source += has_slices(rules) ? sliced_source : bitboards_source;
  return source;
}

std::vector<cl_uint> players_table(const Rules& rules) {
  std::vector<cl_uint> table;
  for (const Mark side : {Mark::x, Mark::o}) {
    cl_uint aims = 0;
    for (int bit = 0; const Aim& aim : rules.aims_of(side)) {
      aims |= (aim.own_line ? 1U : 2U) << bit;
      bit += 2;
    }
    table.insert(table.end(), {aims, rules.player(side).care});
  }
  return table;
}

std::vector<cl_uint> windows_table(const Shape& shape) {
  std::vector<std::vector<cl_uint>> terms_through(shape.cells());
  shape.for_each_window([&](Window window) {
    std::map<cl_uint, cl_uint> bits_by_word;
    for (const Cell cell : window) bits_by_word[cell / 32] |= 1U << cell % 32;
    const cl_uint last_word = bits_by_word.rbegin()->first;
    for (const Cell cell : window) {
      for (const auto& [word, bits] : bits_by_word) {
        terms_through[cell].insert(terms_through[cell].end(),
                                   {2 * word + (word == last_word ? 1 : 0), bits});
      }
    }
  });
  std::vector<cl_uint> table{static_cast<cl_uint>(shape.cells() + 1)};
  for (const std::vector<cl_uint>& terms : terms_through)
    table.push_back(table.back() + static_cast<cl_uint>(terms.size()));
  for (const std::vector<cl_uint>& terms : terms_through)
    table.insert(table.end(), terms.begin(), terms.end());
  return table;
}

}  // namespace ttt::opencl
