#pragma once

#include "play/kernel.hpp"

namespace ttt {

/// If it knows the rules.
void add_scalar_shuffle_kernel(const KernelContext& context, Kernels& kernels);

}  // namespace ttt
