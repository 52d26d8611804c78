#include "play/moves/move_graph.hpp"

#include <cassert>
#include <mutex>
#include <utility>

namespace ttt {
namespace {

struct GameUnderWay {
  MoveStream::Move words;
  MoveGraph::Edge at;
};

// Plays and counts so many games, and moves `first_words` on past them.
template <std::size_t count>
[[gnu::always_inline]] inline void play_in_turn(const MoveGraph::Walk& walk,
                                                const MoveStream& stream,
                                                MoveStream::Move& first_words) {
  std::array<GameUnderWay, count> games;
  for (GameUnderWay& game : games) {
    game = {first_words, walk.start};
    first_words = stream.in_next_game(first_words);
  }
  for (const Player& mover : walk.players) {
    for (auto& [words, at] : games) {
      const bool takes_care = mover.takes_care(stream, words);
      const std::uint32_t picks = MoveGraph::picks_of(at);
      const std::uint32_t first = MoveGraph::first_of(at) + (takes_care ? 0 : picks);
      at = walk.edges[first + stream.pick(words, takes_care ? picks : MoveGraph::legal_of(at))];
      words = stream.next_move(words);
    }
  }
  for (const GameUnderWay& game : games) {
    if (game.at == MoveGraph::ending(0)) continue;
    walk.task.count_lines(MoveGraph::first_of(game.at) / 2 - walk.moves_from_root, 1);
  }
}

}  // namespace

MoveGraph::Key::Key(const Rules& rules, Board its_root)
    : root(std::move(its_root)),
      policies{rules.x_player.policy, rules.o_player.policy},
      is_careless{rules.x_player.is_careless(), rules.o_player.is_careless()} {}

MoveGraph::MoveGraph(Key key)
    : key_(std::move(key)),
      solver_(key_.root),
      known_(static_cast<std::size_t>(Positions::numbers_for(key_.root))) {
  for (int move = 0; move <= key_.root.empty_count(); ++move)
    edges_.insert(edges_.end(), 2, ending(move));
}

void MoveGraph::walk(std::span<const Task> tasks, const Rules& rules, Walker walker) {
  std::array<Player, most_moves> players;  // Who makes each move from the root.
  for (int move = 0; move < key_.root.empty_count(); ++move)
    players[move] = rules.player(key_.root.mover(move));
  std::shared_lock reading(growing_);
  for (const Task& task : tasks) {
    const Positions::Node node = solver_.positions().node_of(task.start);
    if (known_[node.number] == 0) {
      reading.unlock();
      grow_to(node);
      reading.lock();
    }
    walker.play({task, edges_, known_[node.number], node.moves,
                 std::span(players).subspan(node.moves, task.start.empty_cells)});
  }
}

void MoveGraph::grow_to(const Positions::Node& node) {
  const std::scoped_lock writing(growing_);
  edge_to(node);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long.
MoveGraph::Edge MoveGraph::edge_to(const Positions::Node& node) {
  if (node.legal == 0) return ending(0);
  if (known_[node.number] != 0) return known_[node.number];
  const Positions& positions = solver_.positions();
  const std::size_t side = side_of(key_.root.mover(node.moves));
  const Positions::Cells lines = positions.own_lines(node);
  const Positions::Cells picks =
      solver_.picked_out(node, key_.policies[side]->aims_under(key_.root.turns()));
  const Positions::Cells legal = key_.is_careless[side] ? node.legal : 0;

  std::size_t next = edges_.size();
  const Edge to_node = edge(next, std::popcount(picks), std::popcount(node.legal));
  assert(first_of(to_node) == next);
  edges_.resize(next + std::popcount(picks) + std::popcount(legal));
  for (const Positions::Cells some : {picks, legal}) {
    for_each_bit(some, [&](int bit) {  // NOLINT(misc-no-recursion)
      const bool makes_line = (lines >> bit & 1) != 0;
      const Edge onward = makes_line ? ending(node.moves + 1) : edge_to(positions.after(node, bit));
      edges_[next++] = onward;
    });
  }
  known_[node.number] = to_node;
  return to_node;
}

void MoveGraph::Walk::play_without_vectors(Range range) const {
  const MoveStream stream(Stream(task.seed), task.start.empty_cells);
  MoveStream::Move first_words = stream.first_move_of(range.first);
  std::uint64_t left = range.size();
  for (; left >= side_by_side; left -= side_by_side)
    play_in_turn<side_by_side>(*this, stream, first_words);
  for (; left > 0; --left) play_in_turn<1>(*this, stream, first_words);
}

std::shared_ptr<MoveGraph> MoveGraphs::of(const MoveGraph::Key& key) {
  const auto build = [&] {
    *demand_for(key) = 0;  // If this graph is dropped, new games must pay for the next.
    return MoveGraph(key);
  };
  const auto bytes = static_cast<std::size_t>(40'000 + 18 * Positions::numbers_for(key.root));
  return graphs_.get(key, build, bytes);
}

std::shared_ptr<std::atomic<double>> MoveGraphs::demand_for(const MoveGraph::Key& key) {
  return demands_.get(key, [] { return 0.0; });
}

}  // namespace ttt
