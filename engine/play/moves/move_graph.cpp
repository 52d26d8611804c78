// The kernel for players on a very small board, or late in a game. move_graph-inl.hpp walks the
// graph in vectors.

#include <cassert>

#include "play/kernel.hpp"

namespace ttt {
namespace {

class MoveGraphKernel final : public Kernel {
 public:
  MoveGraphKernel(const KernelContext& context, MoveGraph::Walker walker)
      : Kernel(context, "move_graph"), walker_(walker) {}

  // Building a graph is spread over the games that will walk it.
  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    constexpr int most_cells = 19;  // Each has two states or more.
    if (load.start.empty_cells > most_cells) return std::nullopt;
    const double numbers = Positions::numbers_for(context_.empty, load.start);
    if (numbers > most_numbers && !is_shared_) return std::nullopt;
    const double tasks_each = load.start.marks == nullptr ? 1 : static_cast<double>(load.tasks);
    double task_ns = building_ns(std::min(numbers, board_numbers_)) / tasks_each;
    if (is_shared_) {
      const double share = static_cast<double>(load.games) / (*context_.games_asked + 1);
      task_ns = std::min(task_ns, building_ns(board_numbers_) * share);
    }
    return Cost{.game_ns = walker_.move_ns * load.start.empty_cells,
                .task_ns = 300 + task_ns,
                .fewest_games = 256};
  }

  void play(std::span<const Task> tasks, const OnProgress& on_progress) const override {
    if (is_shared_) return graph_from(context_.empty)->walk(tasks, walker_);
    for (const Task& task : tasks) {
      graph_from(context_.board_of(task.start))->walk({&task, 1}, walker_);
      on_progress(task.range.size());
    }
  }

 private:
  static constexpr double most_numbers = 600'000;  // Twelve empty cells: 20 ms, and 6 MB.

  static double building_ns(double numbers) { return 5000 + 20 * numbers; }

  [[nodiscard]] std::shared_ptr<MoveGraph> graph_from(const Board& root) const {
    const auto build = [&] {
      *context_.games_asked = 0;  // If this graph is dropped, new games must pay for the next.
      return MoveGraph(context_.rules, root);
    };
    const auto bytes = static_cast<std::size_t>(40'000 + 13 * Positions::numbers_for(root));
    return context_.caches.move_graphs.get({context_.rules, root}, build, bytes);
  }

  MoveGraph::Walker walker_;
  double board_numbers_ = Positions::numbers_for(context_.empty);
  bool is_shared_ = board_numbers_ <= most_numbers;  // One graph then serves all starts.
};

}  // namespace

MoveGraph::MoveGraph(const Rules& rules, const Board& root)
    : rules_(rules),
      root_{nullptr, root.empty_count(), root.mover()},
      solver_(root),
      known_(static_cast<std::size_t>(Positions::numbers_for(root))) {
  for (int move = 0; move <= root_.empty_cells; ++move)
    edges_.insert(edges_.end(), 2, ending(move));
}

void MoveGraph::walk(std::span<const Task> tasks, Walker walker) {
  std::shared_lock reading(growing_);
  for (const Task& task : tasks) {
    const Positions::Node node = solver_.positions().node_of(task.start);
    const int moves = root_.empty_cells - task.start.empty_cells;
    if (known_[node.number] == 0) {
      reading.unlock();
      {
        const std::scoped_lock writing(growing_);
        edge_to(node, moves);
      }
      reading.lock();
    }
    const std::array players{rules_.player(task.start.mover),
                             rules_.player(opponent(task.start.mover))};
    walker.play({task, edges_, known_[node.number], moves, players});
  }
}

// NOLINTBEGIN(misc-no-recursion): no deeper than a game is long.
MoveGraph::Edge MoveGraph::edge_to(const Positions::Node& node, int moves_from_root) {
  if (node.legal == 0) return ending(0);
  if (known_[node.number] != 0) return known_[node.number];
  const int move = moves_from_root + 1;
  const Player& player = rules_.player(root_.mover_at(move));
  const Positions::Cells winning = solver_.positions().wins(node);
  const Positions::Cells picks = solver_.picked_out(node, *player.policy);
  const Positions::Cells legal = player.care < Player::full_care ? node.legal : 0;

  std::size_t next = edges_.size();
  const Edge to_node = edge(next, std::popcount(picks), std::popcount(node.legal));
  assert(first_of(to_node) == next);
  edges_.resize(next + std::popcount(picks) + std::popcount(legal));
  for (const Positions::Cells some : {picks, legal}) {
    for_each_bit(some, [&](int bit) {
      const Edge onward = (winning >> bit & 1) != 0
                              ? ending(move)
                              : edge_to(solver_.positions().after(node, bit), move);
      edges_[next++] = onward;
    });
  }
  return known_[node.number] = to_node;
}
// NOLINTEND(misc-no-recursion)

void MoveGraph::Walk::play_singly(Range games) const {
  const MoveStream stream(Stream(task.seed), task.start.empty_cells);
  MoveStream::Move first_words = stream.first_move_of(games.first);
  for (; games.size() > 0; ++games.first) {
    MoveStream::Move words = std::exchange(first_words, stream.in_next_game(first_words));
    Edge at = start;
    for (int move = 0; move < task.start.empty_cells; ++move, words = stream.next_move(words)) {
      const bool takes_care = players[move % 2].takes_care(stream, words);
      const std::uint32_t first = first_of(at) + (takes_care ? 0 : picks_of(at));
      at = edges[first + stream.pick(words, takes_care ? picks_of(at) : legal_of(at))];
    }
    if (at != ending(0)) task.count_wins(first_of(at) / 2 - moves_from_root, 1);
  }
}

void add_move_graph_kernel(const KernelContext& context, Kernels& kernels,
                           MoveGraph::Walker walker) {
  const bool knows = Positions::know(context.rules) && !context.rules.are_plain();
  if (knows) kernels.push_back(std::make_unique<MoveGraphKernel>(context, walker));
}

}  // namespace ttt
