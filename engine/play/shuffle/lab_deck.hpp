#pragma once

#include "play/kernel.hpp"

namespace ttt {

/// If it knows the rules.
void add_lab_deck_kernel(const KernelContext& context, Kernels& kernels);

}  // namespace ttt
