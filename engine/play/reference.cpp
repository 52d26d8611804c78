// The reference kernel. It follows docs/stream.md with no shortcuts, and every other kernel is
// tested against it.

#include "play/reference.hpp"

#include <cmath>

#include "play/scalar_kernel.hpp"

namespace ttt {
namespace {

std::vector<int> moves_that_meet(const Aim& aim, const Board& board, const Solver* solver) {
  std::vector<int> moves = board.legal_moves();
  if (aim.is_best) {
    const Positions& positions = solver->positions();
    const Positions::Cells best = solver->best_moves(positions.node_of(board.view()));
    std::erase_if(moves, [&](int cell) { return (best >> positions.bit_of(cell) & 1) == 0; });
  } else {
    std::erase_if(moves, [&](int cell) {
      return !aim.is_met(aim.own_line && board.makes_line(cell, board.mover()),
                         aim.other_line && board.makes_line(cell, opponent(board.mover())));
    });
  }
  return moves;
}

std::vector<int> picked_out(std::span<const Aim> aims, const Board& board, const Solver* solver) {
  for (const Aim& aim : aims) {
    std::vector<int> moves = moves_that_meet(aim, board, solver);
    if (!moves.empty()) return moves;
  }
  return board.legal_moves();
}

// A guess at the time to see whether a mark makes a line. Each further axis has three times as many
// directions, and without edges there is no quick way to rule one out.
double look_ns(const Shape& shape) {
  if (const LineList& listed = shape.listed_lines())
    return 40 + 3.0 * static_cast<double>(listed.text().size()) / shape.cells();
  return (shape.wraps() ? 150 : 40) * std::pow(3, shape.size().axes() - 2);
}

class ReferenceKernel final : public ScalarKernel {
 public:
  explicit ReferenceKernel(const KernelContext& context) : ScalarKernel(context, "reference") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    return Cost{.game_ns = (context_.moves(load.start) + 5) * move_ns_,
                .task_ns = 1000 + context_.search_ns(load.start),
                .fewest_games = rules_.rng->is_sequential ? Cost::whole_job : 1};
  }

 private:
  void play_games(std::span<const Task> tasks, const OnProgress& on_progress,
                  Scorer scorer) const override {
    for (const Task& task : tasks) play_task(task, on_progress, scorer);
  }

  void play_task(const Task& task, const OnProgress& on_progress, Scorer scorer) const {
    const Board start = context_.board_of(task.start);
    Board board;
    std::vector<Cell> cells;
    const auto play_out = [&](std::uint64_t game, const auto& next_cell) {
      cells.clear();
      for (board = start; !board.is_over();) {
        cells.push_back(static_cast<Cell>(next_cell()));
        board.play(cells.back());
      }
      scorer.take(task, game, cells, board.winner() != Mark::none);
    };

    if (rules_.are_plain()) {
      const std::unique_ptr<Deck> deck = rules_.rng->make_deck(task.seed, start.empty_cells());
      return for_each_game(*deck, task.range, on_progress, [&](std::uint64_t game) {
        play_out(game, [&] { return deck->next_cell(); });
      });
    }
    const MoveStream stream(Stream(task.seed), start.empty_count());
    const auto solver = start.is_over() ? nullptr : context_.solver_for(task.start);
    for (std::uint64_t game = task.range.first; game < task.range.end; ++game) {
      MoveStream::Move next = stream.first_move_of(game);
      play_out(game, [&] {
        on_progress(0);  // On a large board, one game can take seconds.
        const MoveStream::Move words = next;
        next = stream.next_move(words);
        const std::vector<int> moves =
            rules_.player(board.mover()).takes_care(stream, words)
                ? picked_out(rules_.aims_of(board.mover()), board, solver.get())
                : board.legal_moves();
        return moves[stream.pick(words, static_cast<std::uint32_t>(moves.size()))];
      });
    }
  }

  const Rules& rules_ = context_.rules;
  double look_ns_ = look_ns(rules_.shape);
  double move_ns_ = rules_.are_plain() ? look_ns_ : 100 + look_ns_ / 2 * rules_.shape.cells();
};

}  // namespace

void add_reference_kernel(const KernelContext& context, Kernels& kernels) {
  kernels.push_back(std::make_unique<ReferenceKernel>(context));
}

}  // namespace ttt
