#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "game/solver.hpp"
#include "play/moves/move_graph.hpp"
#include "play/task.hpp"

namespace ttt {

/// What a kernel is chosen for: some tasks that are much alike, and have moves to play.
struct Workload {
  /// The one that they share. If theirs differ, it has no marks, and the most empty cells of any.
  Start start;
  std::uint64_t games = 0;  ///< In the longest.
  std::size_t tasks = 1;
  int fewest_empty_cells = start.empty_cells;

  [[nodiscard]] bool starts_empty(const Rules& rules) const {
    return start.marks != nullptr && start.empty_cells == rules.board.cells();
  }
};

/// A kernel's guess at its own speed, as measured on one x86 core. It steers the choice of kernels
/// and the size of chunks, and so never shows in a tally.
struct Cost {
  static constexpr std::uint64_t whole_job = std::numeric_limits<std::uint64_t>::max();

  double game_ns = 0;
  double task_ns = 0;
  double call_ns = 0;              ///< For all the tasks of a workload together.
  std::uint64_t at_once = 1;       ///< A power of two. Fewer games of a task take as long.
  std::uint64_t fewest_games = 1;  ///< A task that is cut shorter is played well below full speed.

  [[nodiscard]] double seconds(std::uint64_t games, std::size_t tasks = 1) const {
    const std::uint64_t played = (games + at_once - 1) & ~(at_once - 1);
    const double each_ns = task_ns + game_ns * static_cast<double>(played);
    return 1e-9 * (call_ns + each_ns * static_cast<double>(tasks));
  }
};

/// Hears how many more games are played, and throws to stop the kernel. A kernel whose work may
/// last far longer than its cost says, or cannot be cut, calls it many times a second.
using OnProgress = std::function<void(std::uint64_t more_games)>;
inline void ignore_progress(std::uint64_t /*more_games*/) {}

/// Starts each game of `range` on the deck and calls `play`, with reports of progress in between.
template <class Play>
void for_each_game(const Generator& generator, Deck& deck, Range range,
                   const OnProgress& on_progress, const Play& play) {
  constexpr std::uint64_t report_every = 1 << 14;
  for (std::uint64_t game = generator.is_sequential ? 0 : range.first; game < range.end; ++game) {
    if ((game + 1) % report_every == 0)
      on_progress(game >= range.first + report_every ? report_every : 0);
    deck.start(game);
    if (game >= range.first) play();
  }
}

/// What an engine has learnt about positions, for the kernels of all rules to share.
struct PositionCaches {
  Solvers solvers;
  Cache<std::pair<Rules, Board>, MoveGraph> move_graphs{move_graph_budget};
};

/// What kernels are prepared for. It outlives them.
struct KernelContext {
  Rules rules;
  PositionCaches& caches;
  /// The games that these rules were asked for. Nothing costly is built until they repay it.
  std::shared_ptr<std::atomic<double>> games_asked = std::make_shared<std::atomic<double>>();
  Board empty = rules.set_up();
  std::vector<int> lengths{};  ///< Of some games from there, shortest first. None before tuning.
  double mean_length = empty.empty_count();

  /// A guess at a game's length. It errs on the long side, so that chunks err on the short side.
  [[nodiscard]] double moves(Start start) const {
    return std::min<double>(mean_length, start.empty_cells);
  }
  [[nodiscard]] Board board_of(Start start) const {
    return rules.set_up({start.marks, empty.marks().size()});
  }
  /// Whether one solver, that of the empty board, serves all starts.
  [[nodiscard]] bool shares_solver() const {
    return Positions::numbers_for(empty) <= Positions::most_numbers;
  }
  /// Null unless a player searches.
  [[nodiscard]] std::shared_ptr<const Solver> solver_for(Start start) const {
    if (!rules.have(Aim::best)) return nullptr;
    return shares_solver() ? caches.solvers.of(empty) : caches.solvers.of(board_of(start));
  }
  /// What its search adds to a task.
  [[nodiscard]] double search_ns(Start start) const {
    if (!rules.have(Aim::best) || shares_solver()) return 0;
    return 5000 + std::min(Positions::numbers_for(empty, start), Positions::most_numbers) / 4;
  }
};

/// One way to play by some rules. Threads may share a kernel.
class Kernel {
 public:
  Kernel(const KernelContext& context, std::string_view called) : name(called), context_(context) {}
  virtual ~Kernel() = default;

  /// None unless it can play every such task.
  [[nodiscard]] virtual std::optional<Cost> cost(const Workload& load) const = 0;
  /// Counts the wins of a `TaskList`'s open tasks.
  virtual void play(std::span<const Task> tasks, const OnProgress& on_progress) const = 0;

  const std::string_view name;

 protected:
  const KernelContext& context_;
};

/// Hears of each game in turn: its task, the cells of its moves, and whether the last one won.
using OnGame = std::function<void(const Task& task, std::span<const int> cells, bool is_won)>;

/// A kernel that plays one game at a time, and so can tell their moves.
class ScalarKernel : public Kernel {
 public:
  using Kernel::Kernel;

  /// The tasks need be no `TaskList`'s.
  virtual void list(std::span<const Task> tasks, const OnProgress& on_progress,
                    const OnGame& on_game) const = 0;

  void play(std::span<const Task> tasks, const OnProgress& on_progress) const final {
    list(tasks, on_progress, [](const Task& task, std::span<const int> cells, bool is_won) {
      task.count_wins(cells.size(), is_won ? 1 : 0);
    });
  }
};

using Kernels = std::vector<std::unique_ptr<Kernel>>;

// Each adds its kernel, if that knows the rules. The reference knows all.
void add_reference_kernel(const KernelContext& context, Kernels& kernels);
void add_scalar_shuffle_kernel(const KernelContext& context, Kernels& kernels);
void add_lab_deck_kernel(const KernelContext& context, Kernels& kernels);
void add_scalar_bitboard_kernel(const KernelContext& context, Kernels& kernels);
void add_move_graph_kernel(const KernelContext& context, Kernels& kernels,
                           MoveGraph::Walker walker);

}  // namespace ttt
