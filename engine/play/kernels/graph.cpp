// The graph kernel, for players on a very small board: its plan, its cost, and the games that
// graph_game-inl.hpp leaves to scalar code.
//
//   known  by a position's number, the edge to it, once its own edges are listed
//   ended  games by their winning move, with the draws at 0

#include <cassert>

#include "game/solver.hpp"
#include "play/kernel.hpp"

namespace ttt {
namespace {

using Edge = GraphPlan::Edge;

struct GraphBuilder {
  // NOLINTBEGIN(misc-no-recursion): no deeper than a game is long.
  Edge edge_to(const Positions::Node& node, int moves) {
    if (node.legal == 0) return GraphPlan::ending(0);
    if (known[node.number] != 0) return known[node.number];
    const Player& player = game->player_at(moves);
    const Positions::Cells winning = solver->positions().wins(node);
    const Positions::Cells picks = solver->picked_out(node, *player.rule);
    const Positions::Cells legal = player.care < Player::full_care ? node.legal : 0;

    std::size_t next = edges.size();
    const Edge edge = GraphPlan::edge(next, std::popcount(picks), std::popcount(node.legal));
    assert(GraphPlan::first_of(edge) == next);
    edges.resize(next + std::popcount(picks) + std::popcount(legal));
    for (const Positions::Cells some : {picks, legal}) {
      for_each_bit(some, [&](int bit) {
        const Edge onward = (winning >> bit & 1) != 0
                                ? GraphPlan::ending(moves + 1)
                                : edge_to(solver->positions().after(node, bit), moves + 1);
        edges[next++] = onward;
      });
    }
    return known[node.number] = edge;
  }
  // NOLINTEND(misc-no-recursion)

  const Game& game;
  std::vector<Edge>& edges;
  std::shared_ptr<const Solver> solver = Solver::of(game->start);
  std::vector<Edge> known =
      std::vector<Edge>(static_cast<std::size_t>(Positions::numbers_for(game->start)));
};

class Graph final : public Kernel {
 public:
  explicit Graph(const Brief& brief) : routines_(*brief.target.routines), plan_(brief.game) {
    const double move_ns = routines_.play_graph != nullptr ? 48.0 / routines_.vector_bytes : 5;
    cost_ = {.game_ns = move_ns * plan_.moves, .start_ns = 600, .smallest_piece = 256};
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& /*pulse*/) const override {
    const Stream stream(seed);
    std::vector<std::uint64_t> ended(plan_.moves + 1);
    const std::vector<Range> left = routines_.play_graph != nullptr
                                        ? routines_.play_graph(plan_, stream, range, ended)
                                        : std::vector{range};
    const Choices choices(stream, plan_.moves);
    for (const Range some : left) {
      Choices::Move words = choices.first_move_of(some.first);
      for (std::uint64_t i = 0; i < some.size(); ++i, words = choices.in_next_game(words))
        ++ended[GraphPlan::first_of(walk(choices, words)) / 2];
    }
    const std::uint64_t draws = std::exchange(ended[0], 0);
    return make_tally(ended, draws);
  }

 private:
  [[nodiscard]] Edge walk(const Choices& choices, Choices::Move words) const {
    Edge at = plan_.start;
    for (int move = 0; move < plan_.moves; ++move, words = choices.next_move(words)) {
      const std::uint32_t care = plan_.cares[move % 2];
      const bool takes_care =
          care == Player::full_care || choices.second_pick(words, Player::full_care) < care;
      const std::uint32_t first =
          GraphPlan::first_of(at) + (takes_care ? 0 : GraphPlan::picks_of(at));
      const std::uint32_t picks = takes_care ? GraphPlan::picks_of(at) : GraphPlan::legal_of(at);
      at = plan_.edges[first + choices.first_pick(words, picks)];
    }
    return at;
  }

  const Routines& routines_;
  GraphPlan plan_;
};

}  // namespace

bool GraphPlan::fits(const Game& game) {
  constexpr double most_numbers = 60'000;  // Ten empty cells: a millisecond, and under 1 MB.
  return Positions::numbers_for(game->start) <= most_numbers;
}

GraphPlan::GraphPlan(const Game& game)
    : moves(game->start.empty_count()), cares{game->player_at(0).care, game->player_at(1).care} {
  for (int move = 0; move <= moves; ++move) edges.insert(edges.end(), 2, ending(move));
  GraphBuilder builder{game, edges};
  start = builder.edge_to(builder.solver->positions().start(), 0);
}

std::unique_ptr<Kernel> graph_kernel(const Brief& brief) {
  const bool can_play =
      brief.wants_choices() && !brief.lengths.empty() && GraphPlan::fits(brief.game);
  return can_play ? std::make_unique<Graph>(brief) : nullptr;
}

}  // namespace ttt
