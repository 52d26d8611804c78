#pragma once

#include "play/kernel.hpp"

namespace ttt {

/// If it knows the rules.
void add_move_graph_kernel(const KernelContext& context, Kernels& kernels,
                           MoveGraph::Walker walker);

}  // namespace ttt
