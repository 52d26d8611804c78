// The reference kernel. It follows docs/stream.md with no shortcuts, and every other kernel is
// tested against it.

#include "play/kernel.hpp"

namespace ttt {
namespace {

// The moves that the mover's policy picks out.
std::vector<int> picked_out(const Board& board, const Policy& policy, const Solver* solver) {
  for (const Aim aim : policy.aims) {
    std::vector<int> moves = board.legal_moves();
    const auto keep_if = [&](const auto& meets) { std::erase_if(moves, std::not_fn(meets)); };
    switch (aim) {
      case Aim::win:
        keep_if([&](int cell) { return board.makes_line(cell, board.mover()); });
        break;
      case Aim::block:
        keep_if([&](int cell) { return board.makes_line(cell, opponent(board.mover())); });
        break;
      case Aim::best:
        const Positions& positions = solver->positions();
        const Positions::Cells best = solver->best_moves(positions.node_of(board.view()));
        keep_if([&](int cell) { return (best >> positions.bit_of(cell) & 1) != 0; });
    }
    if (!moves.empty()) return moves;
  }
  return board.legal_moves();
}

class ReferenceKernel final : public ScalarKernel {
 public:
  explicit ReferenceKernel(const KernelContext& context) : ScalarKernel(context, "reference") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    return Cost{.game_ns = (context_.moves(load.start) + 5) * move_ns_,
                .task_ns = 1000 + context_.search_ns(load.start),
                .fewest_games = rules_.rng->is_sequential ? Cost::whole_job : 1};
  }

  void list(std::span<const Task> tasks, const OnProgress& on_progress,
            const OnGame& on_game) const override {
    for (const Task& task : tasks) list_task(task, on_progress, on_game);
  }

 private:
  void list_task(const Task& task, const OnProgress& on_progress, const OnGame& on_game) const {
    const Board start = context_.board_of(task.start);
    Board board;
    std::vector<int> cells;
    const auto play_out = [&](const auto& next_cell) {
      cells.clear();
      for (board = start; !board.is_over();) board.play(cells.emplace_back(next_cell()));
      on_game(task, cells, board.winner() != Mark::none);
    };

    if (rules_.are_plain()) {
      const std::unique_ptr<Deck> deck = rules_.rng->make_deck(task.seed, start.empty_cells());
      return for_each_game(*rules_.rng, *deck, task.range, on_progress,
                           [&] { play_out([&] { return deck->next_cell(); }); });
    }
    const MoveStream stream(Stream(task.seed), start.empty_count());
    const auto solver = start.is_over() ? nullptr : context_.solver_for(task.start);
    for (std::uint64_t game = task.range.first; game < task.range.end; ++game) {
      MoveStream::Move next = stream.first_move_of(game);
      play_out([&] {
        on_progress(0);  // On a large board, one game can take seconds.
        const MoveStream::Move words = std::exchange(next, stream.next_move(next));
        const Player& player = rules_.player(board.mover());
        const std::vector<int> moves = player.takes_care(stream, words)
                                           ? picked_out(board, *player.policy, solver.get())
                                           : board.legal_moves();
        return moves[stream.pick(words, static_cast<std::uint32_t>(moves.size()))];
      });
    }
  }

  const Rules& rules_ = context_.rules;
  double move_ns_ = rules_.are_plain() ? 40 : 100 + 20 * rules_.board.cells();
};

}  // namespace

void add_reference_kernel(const KernelContext& context, Kernels& kernels) {
  kernels.push_back(std::make_unique<ReferenceKernel>(context));
}

}  // namespace ttt
