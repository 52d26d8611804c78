// Walks the graph of move_graph.hpp with one game in each 32-bit lane: a move is one pick and one
// gather.

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

#include "play/moves/move_graph.hpp"

#if defined(TTT_MOVE_GRAPH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_MOVE_GRAPH_INL
#undef TTT_MOVE_GRAPH_INL
#else
#define TTT_MOVE_GRAPH_INL
#endif

#include "play/simd/lanes-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::move_graph {
using namespace lanes;

inline constexpr std::size_t width = Row<std::uint32_t>::size;

/// Two vectors of 64-bit lanes, since the generator makes words for two at once.
using Pair = std::array<States, 2>;

HWY_INLINE Pair take_leap(const Pair& states, Leap leap) {
  return {lanes::take_leap(states[0], leap), lanes::take_leap(states[1], leap)};
}

/// Each state's pick below its range, unless `may_reject(slack)`. That holds for all the picks that
/// have lowered the same `slack`.
HWY_INLINE Words pick(const Pair& states, Words ranges, Words& slack) {
  const auto odd = [](Words all) HWY_ATTR {
    return hn::BitCast(d32, hn::ShiftRight<32>(hn::BitCast(d64, all)));
  };
  const Words words = words_of(states[0], states[1]);
  const Pair scaled{hn::MulEven(words, ranges), hn::MulEven(odd(words), odd(ranges))};
  slack = hn::Min(slack, hn::Min(hn::BitCast(d32, scaled[0]), hn::BitCast(d32, scaled[1])));
  return interleave(d32, hn::ShiftRight<32>(scaled[0]), scaled[1]);
}

/// A word can be rejected only if the low half of its product is below the range, and so 2^14.
HWY_INLINE bool may_reject(Words slack) {
  const States upper_bits = hn::And(hn::BitCast(d64, slack), hn::Set(d64, 0xffffc000));
  return !hn::AllFalse(d64, hn::Eq(upper_bits, hn::Zero(d64)));
}

/// A vector of games under way.
struct Games {
  Range range;
  Pair states;  ///< The generator's, at the next move's first word: of even lanes, and of odd ones.
  Words at;     ///< The position that each has reached, as the edge that led there.
  Words slack;
};

/// Makes a move in each game, and leaves its state as it is.
HWY_INLINE void step(Games& games, std::span<const MoveGraph::Edge> edges, const Player& mover,
                     Leap to_next_word) {
  auto& [range, states, at, slack] = games;
  const Words count_mask = hn::Set(d32, MoveGraph::count_mask);
  Words first = hn::ShiftRight<2 * MoveGraph::count_bits>(at);
  Words picks = hn::And(at, count_mask);
  if (mover.is_careless()) {
    const Words luck =
        pick(take_leap(states, to_next_word), hn::Set(d32, Player::full_care), slack);
    const auto takes_care = hn::Lt(luck, hn::Set(d32, mover.care));
    first = hn::Add(first, hn::IfThenZeroElse(takes_care, picks));
    picks = hn::IfThenElse(takes_care, picks,
                           hn::And(hn::ShiftRight<MoveGraph::count_bits>(at), count_mask));
  }
  const Words index = hn::Add(first, pick(states, picks, slack));
  assert(hn::AllTrue(d32, hn::Lt(index, hn::Set(d32, static_cast<std::uint32_t>(edges.size())))));
  at = hn::GatherIndex(d32, edges.data(), hn::BitCast(hn::ScalableTag<std::int32_t>(), index));
}

/// Scalar code plays them again if they may have had a rejected word.
HWY_INLINE void count(const Games& games, const MoveGraph::Walk& walk, const Task& task) {
  if (HWY_UNLIKELY(may_reject(games.slack))) return walk.play_without_vectors(games.range);
  for (int move = 1, before = walk.moves_from_root; move <= task.start.empty_cells; ++move) {
    const Words ending = hn::Set(d32, MoveGraph::ending(before + move));
    task.count_lines(move, hn::CountTrue(d32, hn::Eq(games.at, ending)));
  }
}

/// It leaves the last few games to scalar code.
inline void play(const MoveGraph::Walk& walk) {
  const Task task = walk.task;
  if (task.range.size() < width) return walk.play_without_vectors(task.range);
  const int moves = task.start.empty_cells;
  const Stream stream(task.seed);
  const MoveStream move_stream(stream, moves);
  const Leap to_next_word = stream.leap(1);
  const Leap to_next_move = stream.leap(MoveStream::words_per_move);
  const Leap to_next_block = stream.leap(width * MoveStream::words_per_move * moves);
  Spread<std::uint64_t, std::uint32_t> spread;
  MoveStream::Move words = move_stream.first_move_of(task.range.first);
  for (std::size_t lane = 0; lane < width; ++lane, words = move_stream.in_next_game(words))
    spread.of(lane) = words.state;

  Range range = task.range;
  Pair starts{spread.rows[0].load(), spread.rows[1].load()};
  std::array<Games, MoveGraph::Walk::side_by_side> vectors;
  while (range.size() >= width) {
    const std::span in_turn =
        std::span(vectors).first(std::min<std::uint64_t>(vectors.size(), range.size() / width));
    for (Games& games : in_turn) {
      games = {.range = {range.first, range.first + width},
               .states = starts,
               .at = hn::Set(d32, walk.start),
               .slack = hn::Set(d32, UINT32_MAX)};
      range.first += width;
      starts = take_leap(starts, to_next_block);
    }
    for (const Player& mover : walk.players) {
      for (Games& games : in_turn) {
        step(games, walk.edges, mover, to_next_word);
        games.states = take_leap(games.states, to_next_move);
      }
    }
    for (const Games& games : in_turn) count(games, walk, task);
  }
  if (range.size() > 0) walk.play_without_vectors(range);
}

}  // namespace ttt::HWY_NAMESPACE::move_graph
HWY_AFTER_NAMESPACE();
#endif

#endif
