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
        const Positions::Cells best = solver->best_moves(positions.node_of(board));
        keep_if([&](int cell) { return (best >> positions.bit_of(cell) & 1) != 0; });
    }
    if (!moves.empty()) return moves;
  }
  return board.legal_moves();
}

class ReferenceKernel final : public ScalarKernel {
 public:
  explicit ReferenceKernel(const KernelContext& context) : ScalarKernel(context, "reference") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    return Cost{
        .game_ns = piece.start.is_over() ? 1e-12 : (context_.moves(piece.start) + 5) * move_ns_,
        .smallest_piece = rules_.rng->is_sequential ? Cost::whole_job : 1};
  }

  [[nodiscard]] Tally play(const Piece& piece, const OnProgress& on_progress) const override {
    if (!piece.start.is_over()) return ScalarKernel::play(piece, on_progress);
    std::ranges::fill(piece.winners, piece.start.winner());
    const std::uint64_t won = piece.start.winner() == Mark::none ? 0 : piece.range.size();
    return tally_of_wins({&won, 1}, piece.range.size());
  }

  void list(const Piece& piece, const OnProgress& on_progress, const Visit& visit) const override {
    const Board& start = piece.start;
    Board board;
    std::vector<int> cells;
    const auto play_out = [&](const auto& next_cell) {
      cells.clear();
      for (board = start; !board.is_over();) board.play(cells.emplace_back(next_cell()));
      visit(cells, board.winner() != Mark::none);
    };

    if (rules_.are_plain()) {
      const std::unique_ptr<Deck> deck = rules_.rng->make_deck(piece.seed, start.empty_cells());
      return for_each_game(*rules_.rng, *deck, piece.range, on_progress,
                           [&] { play_out([&] { return deck->next_cell(); }); });
    }
    const MoveStream move_stream(Stream(piece.seed), start.empty_count());
    const std::shared_ptr<const Solver> solver =
        rules_.have(Aim::best) && !start.is_over() ? context_.solvers.of(start) : nullptr;
    for (std::uint64_t game = piece.range.first; game < piece.range.end; ++game) {
      MoveStream::Move next = move_stream.first_move_of(game);
      play_out([&] {
        const MoveStream::Move words = std::exchange(next, move_stream.next_move(next));
        const Player& player = rules_.player_at(board, 0);
        const std::vector<int> moves = player.takes_care(move_stream, words)
                                           ? picked_out(board, *player.policy, solver.get())
                                           : board.legal_moves();
        return moves[move_stream.pick(words, static_cast<std::uint32_t>(moves.size()))];
      });
    }
  }

 private:
  const Rules& rules_ = context_.rules;
  double move_ns_ = rules_.are_plain() ? 40 : 100 + 20 * rules_.board.cells();
};

}  // namespace

std::unique_ptr<Kernel> reference_kernel(const KernelContext& context) {
  return std::make_unique<ReferenceKernel>(context);
}

}  // namespace ttt
