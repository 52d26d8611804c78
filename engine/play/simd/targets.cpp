// Highway includes this file once for each instruction set, and so compiles the kernels for each.

#include "play/simd/targets.hpp"

#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "play/moves/move_graph_kernel.hpp"
#include "play/moves/scalar_bitboards.hpp"
#include "play/moves/scalar_windows.hpp"
#include "play/shuffle/lab_deck.hpp"
#include "play/shuffle/scalar_shuffle.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "play/simd/targets.cpp"
#include "play/simd/highway_targets.hpp"

// It must come after those settings, and before all that is compiled for a target.
#include <hwy/foreach_target.h>

#include "play/moves/lane_bitboards-inl.hpp"
#include "play/moves/move_graph-inl.hpp"
#include "play/shuffle/bit_sliced_3x3-inl.hpp"
#include "play/shuffle/bit_sliced_labels-inl.hpp"
#include "play/shuffle/lane_labels-inl.hpp"
#include "play/shuffle/mixed_labels-inl.hpp"
#include "play/simd/board_screen-inl.hpp"

namespace ttt::HWY_NAMESPACE {

template <class Kind>
void add(const KernelContext& context, Kernels& kernels) {
  if (Kind::knows(context)) kernels.push_back(std::make_unique<Kind>(context));
}

void add_kernels(const KernelContext& context, Kernels& kernels) {
  add_scalar_shuffle_kernel(context, kernels);
  add_lab_deck_kernel(context, kernels);
  add_scalar_bitboard_kernel(context, kernels);
  add_scalar_window_kernel(context, kernels);
  add<bit_sliced_3x3::BitSliced3x3Kernel>(context, kernels);
#if TTT_HAS_LANES
  add<mixed_labels::MixedLabelKernel>(context, kernels);
  add<lane_labels::LaneLabelKernel>(context, kernels);
  add<bit_sliced_labels::BitSlicedLabelKernel>(context, kernels);
  add<lane_bitboards::LaneBitboardKernel>(context, kernels);
  add_move_graph_kernel(context, kernels,
                        {.play = move_graph::play,
                         .move_ns = 0.12 + 18.0 / vector_bytes,
                         .careless_ns = 5.0 / vector_bytes,
                         .overlap = vector_bytes / 3.0});
#else
  add_move_graph_kernel(context, kernels, {});
#endif
}

constexpr Target target{
    .add_kernels = add_kernels,
    .count_odd_words = bit_sliced_3x3::count_odd_words,
#if TTT_HAS_LANES
    .count_empty_cells = lanes::count_empty_cells,
#endif
};

}  // namespace ttt::HWY_NAMESPACE

#if HWY_ONCE
namespace ttt {

std::span<const Target> available_targets() {
  static const std::vector<Target> targets = [] {
    std::vector<Target> found;
    const auto offer = [&](std::string_view name, bool is_supported, const Target* compiled) {
      if (compiled != nullptr && is_supported) found.emplace_back(*compiled).name = name;
    };
    // Not hwy::SupportedTargets. That loads libhwy, which in 1.0 spends 4 ms on calibrating a
    // timer, and it turns down CPUs without AES, which no kernel uses.
#if HWY_ARCH_X86
    const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    const bool has_avx2 = has_sse4 && __builtin_cpu_supports("avx2") &&
                          __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2");
    const bool has_avx512 =
        has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512cd");
    offer("avx512", has_avx512, HWY_CHOOSE_AVX3(target));
    offer("avx2", has_avx2, HWY_CHOOSE_AVX2(target));
    offer("sse4", has_sse4, HWY_CHOOSE_SSE4(target));
#else
    offer("neon", HWY_ARCH_ARM_A64 != 0, HWY_CHOOSE_NEON(target));
#endif
    offer("scalar", true, HWY_CHOOSE_FALLBACK(target));
    found.push_back({"reference"});
    return found;
  }();
  return targets;
}

Target find_target(std::string_view name) {
  for (const Target& target : available_targets()) {
    if (name.empty() || target.name == lower_case(name)) return target;
  }
  throw bad_input("this machine has no vector target {}; choose from {}", quote(name),
                  join(mapped(available_targets(), &Target::name), ", "));
}

}  // namespace ttt
#endif
