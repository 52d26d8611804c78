#pragma once

// The kernels keep vectors in arrays, so they need targets whose vectors have a fixed size.
#define HWY_DISABLED_TARGETS ~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR)

#ifdef HWY_TARGET_INCLUDE
#define HWY_COMPILE_ALL_ATTAINABLE  // Also those below the baseline, for --simd.
#elif defined(__x86_64__)
// A header that is compiled by itself, as in an editor, would otherwise have no vectors.
#define HWY_BASELINE_TARGETS (HWY_AVX2 | HWY_SCALAR)
#endif
