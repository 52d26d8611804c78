#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "play/cost.hpp"
#include "play/kernel_context.hpp"
#include "play/task.hpp"

namespace ttt {

/// Hears how many more games are played, and throws to stop the kernel. A kernel whose work may
/// last far longer than its cost says, or cannot be cut, calls it many times a second.
using OnProgress = std::function<void(std::uint64_t more_games)>;
inline void ignore_progress(std::uint64_t /*more_games*/) {}

/// Hears of each game in turn: the cells of its moves, and whether the last one made a line.
using OnGame = std::function<void(std::span<const Cell> cells, bool has_line)>;

/// What a kernel can tell of its games. Each includes those before it.
enum class Detail : std::uint8_t {
  counts,
  endings,  ///< It fills in a task's `endings`.
  moves,    ///< It can `list` them.
};

/// One way to play by some rules. Threads may share a kernel.
class Kernel {
 public:
  Kernel(const KernelContext& context, std::string_view called, Detail most_detail = Detail::counts)
      : name(called), detail(most_detail), context_(context) {}
  virtual ~Kernel() = default;

  /// Hears that so many more games are coming, which may repay something that it could build.
  virtual void expect(double /*games*/) const {}
  /// None unless it can play every such task.
  [[nodiscard]] virtual std::optional<Cost> cost(const Workload& load) const = 0;
  /// Counts the lines of a `TaskList`'s open tasks.
  virtual void play(std::span<const Task> tasks, const OnProgress& on_progress) const = 0;
  /// Only for a kernel that tells of moves. The task need be no `TaskList`'s.
  virtual void list(const Task& /*task*/, const OnProgress& /*on_progress*/,
                    const OnGame& /*on_game*/) const {}
  /// Of any tables of its own.
  [[nodiscard]] virtual std::size_t bytes() const { return 0; }

  const std::string_view name;
  const Detail detail;

 protected:
  const KernelContext& context_;
};

using Kernels = std::vector<std::unique_ptr<Kernel>>;

}  // namespace ttt
