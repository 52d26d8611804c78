#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <shared_mutex>
#include <vector>

#include "game/solver.hpp"
#include "play/task.hpp"

namespace ttt {

/// For the positions that follow a root with few empty cells, the moves that the mover's policy
/// picks out and where they lead. A game that has ended leads on to itself, so all take equally
/// many steps. It grows as it is asked for more starts. Threads may share one.
class MoveGraph {
 public:
  /// 3^14, or 14 empty cells. So a position has at most 14 moves, and a graph under 2^24 edges.
  static constexpr double most_numbers = 4'782'969;
  static constexpr int most_moves = 22;  ///< Each empty cell has two states or more.

  /// All that a graph depends on. How careful a player is only matters to those who walk it.
  struct Key {
    Key(const Rules& rules, Board its_root);

    Board root;
    std::array<const Policy*, 2> policies;  ///< By side.
    std::array<bool, 2> is_careless;

    auto operator<=>(const Key&) const = default;
  };

  /// Leads to a position, by naming the edges that leave it: `picks` edges from `first` on for the
  /// moves that the policy picks out, and after those `legal` edges for all its moves. The three
  /// share 32 bits, so that one look-up fetches them.
  using Edge = std::uint32_t;
  static constexpr int count_bits = 4;
  static constexpr Edge count_mask = (1 << count_bits) - 1;

  static constexpr Edge edge(std::size_t first, int picks, int legal) {
    return static_cast<Edge>(first << 2 * count_bits | legal << count_bits | picks);
  }
  static constexpr std::uint32_t first_of(Edge edge) { return edge >> 2 * count_bits; }
  static constexpr std::uint32_t legal_of(Edge edge) { return edge >> count_bits & count_mask; }
  static constexpr std::uint32_t picks_of(Edge edge) { return edge & count_mask; }
  /// To the game that has a line at `move` from the root, or for 0 to a draw.
  static constexpr Edge ending(int move) { return edge(2 * static_cast<std::size_t>(move), 1, 1); }

  /// A task's way through the graph.
  struct Walk {
    /// So many games, or vectors of them, take turns to move. Their waits for memory then overlap.
    static constexpr std::size_t side_by_side = 16;

    /// Plays and counts some of its games.
    void play_without_vectors(Range range) const;

    const Task& task;
    std::span<const Edge> edges;
    Edge start;
    int moves_from_root;              ///< To the start.
    std::span<const Player> players;  ///< Who makes each move from there.
  };

  /// A way to play walks. This one is for a target without vectors.
  struct Walker {
    void (*play)(const Walk&) = [](const Walk& walk) {
      walk.play_without_vectors(walk.task.range);
    };
    double move_ns = 2.5;
    double careless_ns = 6;  ///< What a careless player adds to that.
    double overlap = 3;      ///< How many misses of the caches cost as much as one.
  };

  explicit MoveGraph(Key key);

  /// Plays each task's walk. Their starts must have all the marks of the root.
  void walk(std::span<const Task> tasks, const Rules& rules, Walker walker);

 private:
  void grow_to(const Positions::Node& node);
  Edge edge_to(const Positions::Node& node);

  const Key key_;
  const Solver solver_;
  std::shared_mutex growing_;
  std::vector<Edge> edges_;  // Those of the endings come first.
  std::vector<Edge> known_;  // By a position's number: the edge to it, once its own are listed.
};

/// The graphs of recent roots. Threads may share it.
class MoveGraphs {
 public:
  std::shared_ptr<MoveGraph> of(const MoveGraph::Key& key);
  /// The games that a graph has been asked for since it was last built, by any rules with its key.
  /// It is built only once they repay that.
  std::shared_ptr<std::atomic<double>> demand_for(const MoveGraph::Key& key);
  [[nodiscard]] bool has(const MoveGraph::Key& key) { return graphs_.contains(key); }

 private:
  Cache<MoveGraph::Key, MoveGraph> graphs_{move_graph_budget};
  Cache<MoveGraph::Key, std::atomic<double>> demands_{1000};
};

}  // namespace ttt
