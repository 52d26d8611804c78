// Highway includes this file once for each instruction set. The -inl.hpp files are its parts: they
// have no guards or includes of their own, and each builds on those above it.
//
// The standard library is compiled for no target. So it must never take or return a vector by
// value: unless it is inlined, it would use another calling convention than its caller.

// Highway marks its NEON code +crypto, and g++ inlines that into std::array only if the whole file
// is. No kernel uses those instructions. Unlike a flag, this adds to the user's own -mcpu.
#if defined(__aarch64__) && !defined(__clang__)
#pragma GCC target("+crypto")
#endif

#include "play/simd/targets.hpp"

#include <bit>
#include <cassert>
#include <cstring>
#include <limits>
#include <memory_resource>
#include <numeric>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "play/moves/strips.hpp"
#include "play/shuffle/labels.hpp"

// The kernels keep vectors in arrays, so they need targets whose vectors have a fixed size.
#define HWY_DISABLED_TARGETS ~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR)
#define HWY_COMPILE_ALL_ATTAINABLE  // Also those below the baseline, for --simd.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "play/simd/targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
// clang-format off
#include "play/simd/bit_slices-inl.hpp"
#include "play/simd/bit_sliced_words-inl.hpp"
#include "play/shuffle/bit_sliced_3x3-inl.hpp"
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
#include "play/simd/lanes-inl.hpp"
#include "play/simd/lane_generators-inl.hpp"
#include "play/simd/board_screen-inl.hpp"
#include "play/shuffle/digits-inl.hpp"
#include "play/shuffle/label_boards-inl.hpp"
#include "play/shuffle/bit_sliced_labels-inl.hpp"
#include "play/shuffle/lane_labels-inl.hpp"
#include "play/shuffle/mixed_labels-inl.hpp"
#include "play/moves/lane_lines-inl.hpp"
#include "play/moves/lane_bitboards-inl.hpp"
#include "play/moves/move_graph-inl.hpp"
#endif
// clang-format on
HWY_AFTER_NAMESPACE();

namespace ttt::HWY_NAMESPACE {

template <class Kind>
void add(const KernelContext& context, Kernels& kernels) {
  if (Kind::knows(context)) kernels.push_back(std::make_unique<Kind>(context));
}

void add_kernels(const KernelContext& context, Kernels& kernels) {
  add_scalar_shuffle_kernel(context, kernels);
  add_lab_deck_kernel(context, kernels);
  add_scalar_bitboard_kernel(context, kernels);
  add<bit_sliced_3x3::BitSliced3x3Kernel>(context, kernels);
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  add<mixed_labels::MixedLabelKernel>(context, kernels);
  add<lane_labels::LaneLabelKernel>(context, kernels);
  add<bit_sliced_labels::BitSlicedLabelKernel>(context, kernels);
  add<lane_bitboards::LaneBitboardKernel>(context, kernels);
  add_move_graph_kernel(context, kernels, {move_graph::play, 48.0 / vector_bytes});
#else
  add_move_graph_kernel(context, kernels, {});
#endif
}

constexpr Target target{
    .add_kernels = add_kernels,
    .count_odd_words = bit_sliced_3x3::count_odd_words,
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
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
