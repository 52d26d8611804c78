#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "game/tally.hpp"
#include "play/moves/bitboard_plan.hpp"
#include "play/moves/file_plan.hpp"
#include "play/moves/move_graph.hpp"
#include "play/shuffle/label_plan.hpp"
#include "random/stream.hpp"

namespace ttt {

struct Piece;

/// The vector kernels' inner loops, as compiled for one instruction set. The entries that take or
/// make words are their halves on their own, for tests and benchmarks.
struct SimdRoutines {
  int vector_bytes;

  // Bit-sliced, for the lab's board.
  Tally (*play_bit_sliced_3x3)(const Stream&, Range);
  Tally (*play_bit_sliced_words)(std::span<const std::uint32_t>);
  /// Makes a range's words, and counts those that have an odd number of bits set.
  std::uint64_t (*count_odd_words)(const Stream&, Range);

  // These deal one game per lane. Null on a target without vectors.
  Tally (*play_lane_labels)(const LabelPlan&, int horizon, const Piece&) = nullptr;
  Tally (*play_bit_sliced_labels)(const LabelPlan&, const Stream&, Range) = nullptr;
  Tally (*play_lane_words)(const LabelPlan&, std::span<const std::uint32_t>) = nullptr;
  Tally (*play_bitboards)(const BitboardPlan&, const Stream&, Range) = nullptr;
  std::vector<Range> (*play_move_graph)(const MoveGraph&, const Stream&, Range,
                                        std::span<std::uint64_t>) = nullptr;
  std::vector<std::uint64_t> (*play_lane_bitboards)(const FilePlan&, const Stream&, Range,
                                                    std::span<std::uint64_t>) = nullptr;
};

struct Target {
  std::string_view name;
  const SimdRoutines* routines;  ///< Null for "reference".
};

/// The targets that this CPU can run, fastest first. The last is "reference".
std::span<const Target> available_targets();

/// The fastest, for no name. Throws, naming the choices, unless this CPU has that target.
Target find_target(std::string_view name = "");

}  // namespace ttt
