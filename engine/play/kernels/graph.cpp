// A scalar kernel for players on a very small board. It lists, for every position, the moves that
// the rule picks out and where they lead. Each move of a game is then one pick and one look-up.
// A game that has ended leads on to itself, so all take equally many steps and nothing branches.
//
//   edges_  for each position in turn, where each of its picks and legal moves leads
//   at      the position that a game has reached, as the edge that led there
//   ended   games by their winning move, with the draws at 0

#include <array>
#include <cassert>

#include "game/solver.hpp"
#include "play/kernel.hpp"

namespace ttt {
namespace {

// Leads to a position, by naming the edges that leave it: `picks` edges from `first` on for the
// moves that the mover's rule picks out, and after those `legal` edges for all its moves.
struct Edge {
  std::uint32_t first = 0;
  std::uint16_t picks = 0;
  std::uint16_t legal = 0;
};

class Graph final : public Kernel {
 public:
  static constexpr double most_numbers = 60'000;  // Ten empty cells: a millisecond, and 1 MB.

  explicit Graph(const Game& game) : game_(game), cells_(game->start.empty_count()) {
    cost_ = {.game_ns = 3.0 * cells_, .start_ns = 300, .at_once = side_by_side};
    for (int move = 0; move <= cells_; ++move) edges_.insert(edges_.end(), 2, ending(move));
    const std::shared_ptr<const Solver> solver = Solver::of(game->start);
    std::vector<Edge> known(static_cast<std::size_t>(Positions::numbers_for(game->start)));
    start_ = edge_to(solver->positions().start(), 0, *solver, known);
  }

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& /*pulse*/) const override {
    const Choices choices(Stream(seed), cells_);
    const std::array cares{game_->player_at(0).care, game_->player_at(1).care};
    std::vector<std::uint64_t> ended(cells_ + 1);
    Choices::Move next_game = choices.first_move_of(range.first);
    for (std::uint64_t game = range.first; game < range.end; game += side_by_side) {
      std::array<Choices::Move, side_by_side> words;
      for (Choices::Move& first : words)
        first = std::exchange(next_game, choices.in_next_game(next_game));
      std::array<Edge, side_by_side> at;
      at.fill(start_);
      for (int move = 0; move < cells_; ++move) {
        for (std::size_t i = 0; i < side_by_side; ++i) {
          at[i] = step(at[i], cares[move % 2], choices, words[i]);
          words[i] = choices.next_move(words[i]);
        }
      }
      for (std::size_t i = 0; i < side_by_side && game + i < range.end; ++i)
        ++ended[at[i].first / 2];
    }
    const std::uint64_t draws = std::exchange(ended[0], 0);
    return make_tally(ended, draws);
  }

 private:
  static constexpr std::size_t side_by_side = 4;  // Games, so that each one's look-up can wait.

  // To the game that is won at `move`, or for 0 to a draw.
  static Edge ending(int move) { return {static_cast<std::uint32_t>(2 * move), 1, 1}; }

  [[nodiscard]] Edge step(Edge at, std::uint32_t care, const Choices& choices,
                          Choices::Move words) const {
    assert(at.picks > 0 && at.first + at.picks <= edges_.size());
    if (care < Player::full_care) {
      const bool takes_care = choices.second_pick(words, Player::full_care) < care;
      at.first += takes_care ? 0 : at.picks;
      at.picks = takes_care ? at.picks : at.legal;
    }
    return edges_[at.first + choices.first_pick(words, at.picks)];
  }

  // NOLINTBEGIN(misc-no-recursion): no deeper than a game is long.
  Edge edge_to(const Positions::Node& node, int moves, const Solver& solver,
               std::vector<Edge>& known) {
    if (node.legal == 0) return ending(0);
    if (known[node.number].legal > 0) return known[node.number];
    const Player& player = game_->player_at(moves);
    const Positions::Cells winning = solver.positions().wins(node);
    const Positions::Cells picks = solver.picked_out(node, *player.rule);
    const Positions::Cells legal = player.care < Player::full_care ? node.legal : 0;

    const Edge edge{static_cast<std::uint32_t>(edges_.size()),
                    static_cast<std::uint16_t>(std::popcount(picks)),
                    static_cast<std::uint16_t>(std::popcount(node.legal))};
    std::size_t next = edges_.size();
    edges_.resize(next + edge.picks + std::popcount(legal));
    for (const Positions::Cells some : {picks, legal}) {
      for_each_bit(some, [&](int bit) {
        const Edge onward = (winning >> bit & 1) != 0 ? ending(moves + 1)
                                                      : edge_to(solver.positions().after(node, bit),
                                                                moves + 1, solver, known);
        edges_[next++] = onward;
      });
    }
    return known[node.number] = edge;
  }
  // NOLINTEND(misc-no-recursion)

  Game game_;
  int cells_;
  std::vector<Edge> edges_;  // Those of the endings come first.
  Edge start_;
};

}  // namespace

std::unique_ptr<Kernel> graph_kernel(const Brief& brief) {
  const bool can_play = brief.wants_choices() && !brief.lengths.empty() &&
                        Positions::numbers_for(brief.game->start) <= Graph::most_numbers;
  return can_play ? std::make_unique<Graph>(brief.game) : nullptr;
}

}  // namespace ttt
