#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "play/kernel.hpp"
#include "play/simd/board_screen.hpp"

namespace ttt {

/// An instruction set, and the code that is compiled for it. The target "reference" has no code.
struct Target {
  std::string_view name{};
  /// Adds all but the reference, as far as they know the rules.
  void (*add_kernels)(const KernelContext&, Kernels&) = nullptr;
  /// The bit-sliced generator alone, to be tested and timed: it counts the words of odd parity.
  std::uint64_t (*count_odd_words)(const Stream&, Range) = nullptr;
  /// For each board, or 0 unless it is open and legal. They need a `TaskList`'s padding. Null
  /// without vectors.
  void (*count_empty_cells)(const BoardScreen&, const Mark*, std::span<int>) = nullptr;
};

/// The targets that this CPU can run, fastest first. The last is "reference".
std::span<const Target> available_targets();

/// The fastest, for no name. Throws, naming the choices, unless this CPU has that target.
Target find_target(std::string_view name = "");

}  // namespace ttt
