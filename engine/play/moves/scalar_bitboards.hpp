#pragma once

#include "play/kernel.hpp"

namespace ttt {

/// If it knows the rules.
void add_scalar_bitboard_kernel(const KernelContext& context, Kernels& kernels);

}  // namespace ttt
