#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "play/moves/move_graph.hpp"
#include "play/moves/strips.hpp"
#include "play/shuffle/label_plan.hpp"
#include "play/simd/board_screen.hpp"
#include "play/task.hpp"

namespace ttt {

/// The vector kernels' inner loops, as compiled for one instruction set.
struct SimdRoutines {
  using Tasks = std::span<const Task>;

  int vector_bytes;

  void (*play_bit_sliced_3x3)(const Task&);
  /// Its generator alone, to be tested and timed: how many words have an odd number of bits set.
  std::uint64_t (*count_odd_words)(const Stream&, Range);

  // The others are null on a target without vectors.
  void (*play_mixed_labels)(const LabelPlan& empty_board, Tasks) = nullptr;
  void (*play_lane_labels)(const PlanFor&, Tasks) = nullptr;
  void (*play_bit_sliced_labels)(const PlanFor&, Tasks) = nullptr;
  /// Hands the games that grow too high for a lane to `play_otherwise`.
  void (*play_lane_bitboards)(const Rules&, const Strips&, Tasks,
                              const std::function<void(const Task&)>& play_otherwise) = nullptr;
  void (*play_move_graph)(const MoveGraph::Walk&) = nullptr;
  /// For each board, or 0 unless it is open and legal. They need a `TaskList`'s padding.
  void (*count_empty_cells)(const BoardScreen&, const Mark*, std::span<int>) = nullptr;

  [[nodiscard]] bool has_vectors() const { return play_lane_labels != nullptr; }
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
