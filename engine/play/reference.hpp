#pragma once

#include "play/kernel.hpp"

namespace ttt {

/// It knows all rules.
void add_reference_kernel(const KernelContext& context, Kernels& kernels);

}  // namespace ttt
