// Highway, as the kernels use it. Every -inl.hpp includes this. They are compiled once for each
// target, so their guards toggle, and what they include without a target stands outside those.
//
// The standard library is compiled for no target. So it must never take or return a vector by
// value: unless it is inlined, it would use another calling convention than its caller.

#include "play/simd/highway_targets.hpp"

// Its own guard toggles too.
#include <hwy/highway.h>

// Whether this target has real vectors. Without them, only the bit-sliced code is compiled.
#undef TTT_HAS_LANES
#define TTT_HAS_LANES (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)
