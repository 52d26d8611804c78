// The graph kernel, for players on a very small board: its plan, its cost, and the games that
// move_graph-inl.hpp leaves to scalar code.
//
//   known  by a position's number, the edge to it, once its own edges are listed
//   ended  games by their winning move, with the draws at 0

#include <cassert>
#include <cmath>

#include "play/kernel.hpp"

namespace ttt {
namespace {

using Edge = MoveGraph::Edge;

struct GraphBuilder {
  // NOLINTBEGIN(misc-no-recursion): no deeper than a game is long.
  Edge edge_to(const Positions::Node& node, int moves) {
    if (node.legal == 0) return MoveGraph::ending(0);
    if (known[node.number] != 0) return known[node.number];
    const Player& player = plan.players[moves % 2];
    const Positions::Cells winning = solver.positions().wins(node);
    const Positions::Cells picks = solver.picked_out(node, *player.policy);
    const Positions::Cells legal = player.care < Player::full_care ? node.legal : 0;

    std::vector<Edge>& edges = plan.edges;
    std::size_t next = edges.size();
    const Edge edge = MoveGraph::edge(next, std::popcount(picks), std::popcount(node.legal));
    assert(MoveGraph::first_of(edge) == next);
    edges.resize(next + std::popcount(picks) + std::popcount(legal));
    for (const Positions::Cells some : {picks, legal}) {
      for_each_bit(some, [&](int bit) {
        const Edge onward = (winning >> bit & 1) != 0
                                ? MoveGraph::ending(moves + 1)
                                : edge_to(solver.positions().after(node, bit), moves + 1);
        edges[next++] = onward;
      });
    }
    return known[node.number] = edge;
  }
  // NOLINTEND(misc-no-recursion)

  MoveGraph& plan;
  Solver solver;
  std::vector<Edge> known;
};

class MoveGraphKernel final : public Kernel {
 public:
  explicit MoveGraphKernel(const KernelContext& context) : Kernel(context, "move_graph") {}

  // The building is spread over all the games that a start has been offered. So it is done only
  // once it repays, whether those come in one large job or in many small ones.
  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    constexpr double most_numbers = 600'000;  // Twelve empty cells: 20 ms, and 3 MB.
    const int cells = piece.start.empty_count();
    if (std::exp2(cells) > most_numbers) return std::nullopt;  // Each has two states or more.
    const double numbers = Positions::numbers_for(piece.start);
    if (numbers > most_numbers) return std::nullopt;
    const auto games = static_cast<double>(piece.range.size());
    const double building_ns = 5000 + 20 * numbers;
    const double move_ns = routines_.play_move_graph != nullptr ? 48.0 / routines_.vector_bytes : 5;
    return Cost{.game_ns = move_ns * cells,
                .start_ns = 600 + building_ns * games / (start_of(piece)->offered += games),
                .smallest_piece = 256};
  }

  [[nodiscard]] Tally play(const Piece& piece, const OnProgress& /*on_progress*/) const override {
    const std::shared_ptr<Start> start = start_of(piece);
    std::call_once(start->building,
                   [&] { start->plan = std::make_unique<MoveGraph>(context_.rules, piece.start); });
    const MoveGraph& plan = *start->plan;
    const Stream stream(piece.seed);
    std::vector<std::uint64_t> ended(plan.moves + 1);
    const std::vector<Range> left =
        routines_.play_move_graph != nullptr
            ? routines_.play_move_graph(plan, stream, piece.range, ended)
            : std::vector{piece.range};
    const MoveStream move_stream(stream, plan.moves);
    for (const Range some : left) {
      MoveStream::Move words = move_stream.first_move_of(some.first);
      for (std::uint64_t i = 0; i < some.size(); ++i, words = move_stream.in_next_game(words))
        ++ended[MoveGraph::first_of(walk(plan, move_stream, words)) / 2];
    }
    ended[0] = 0;
    return tally_of_wins(ended, piece.range.size());
  }

 private:
  struct Start {
    std::atomic<double> offered = 1;
    std::once_flag building{};
    std::unique_ptr<MoveGraph> plan{};
  };

  [[nodiscard]] std::shared_ptr<Start> start_of(const Piece& piece) const {
    const auto weight = static_cast<std::size_t>(1000 + Positions::numbers_for(piece.start));
    return starts_.get(piece.start, [] { return Start(); }, weight);
  }

  static Edge walk(const MoveGraph& plan, const MoveStream& move_stream, MoveStream::Move words) {
    Edge at = plan.start;
    for (int move = 0; move < plan.moves; ++move, words = move_stream.next_move(words)) {
      const bool takes_care = plan.players[move % 2].takes_care(move_stream, words);
      const std::uint32_t first =
          MoveGraph::first_of(at) + (takes_care ? 0 : MoveGraph::picks_of(at));
      const std::uint32_t picks = takes_care ? MoveGraph::picks_of(at) : MoveGraph::legal_of(at);
      at = plan.edges[first + move_stream.pick(words, picks)];
    }
    return at;
  }

  const SimdRoutines& routines_ = *context_.routines;
  mutable Cache<Board, Start> starts_{10'000'000};  // In numbers: 16 of the largest.
};

}  // namespace

MoveGraph::MoveGraph(const Rules& rules, const Board& from)
    : moves(from.empty_count()), players{rules.player_at(from, 0), rules.player_at(from, 1)} {
  for (int move = 0; move <= moves; ++move) edges.insert(edges.end(), 2, ending(move));
  const auto numbers = static_cast<std::size_t>(Positions::numbers_for(from));
  GraphBuilder builder{*this, Solver(from), std::vector<Edge>(numbers)};
  start = builder.edge_to(builder.solver.positions().start(), 0);
}

std::unique_ptr<Kernel> move_graph_kernel(const KernelContext& context) {
  const bool knows = context.rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                            &Rules::o_player, &Rules::gravity>();
  return knows && !context.rules.are_plain() ? std::make_unique<MoveGraphKernel>(context) : nullptr;
}

}  // namespace ttt
