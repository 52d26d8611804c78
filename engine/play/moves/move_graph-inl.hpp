// Walks the graph of move_graph.hpp with one game in each 32-bit lane: a move is one pick and one
// gather.
//
//   states  the generator's, at the next move's first word: even lanes' games, and odd lanes'
//   at      the position that each game has reached, as the edge that led there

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

HWY_INLINE Words step(std::span<const MoveGraph::Edge> edges, Words at, std::uint32_t care,
                      const Pair& states, Leap to_next_word, Words& slack) {
  const Words count_mask = hn::Set(d32, MoveGraph::count_mask);
  Words first = hn::ShiftRight<2 * MoveGraph::count_bits>(at);
  Words picks = hn::And(at, count_mask);
  if (care < Player::full_care) {
    const Words luck =
        pick(take_leap(states, to_next_word), hn::Set(d32, Player::full_care), slack);
    const auto takes_care = hn::Lt(luck, hn::Set(d32, care));
    first = hn::Add(first, hn::IfThenZeroElse(takes_care, picks));
    picks = hn::IfThenElse(takes_care, picks,
                           hn::And(hn::ShiftRight<MoveGraph::count_bits>(at), count_mask));
  }
  const Words index = hn::Add(first, pick(states, picks, slack));
  assert(hn::AllTrue(d32, hn::Lt(index, hn::Set(d32, static_cast<std::uint32_t>(edges.size())))));
  return hn::GatherIndex(d32, edges.data(), hn::BitCast(hn::ScalableTag<std::int32_t>(), index));
}

/// It leaves to scalar code the last few games, and any vector's worth that may have a rejected
/// word.
inline void play(const MoveGraph::Walk& walk) {
  const Task task = walk.task;
  if (task.range.size() < width) return walk.play_singly(task.range);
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
  for (; range.size() >= width; range.first += width, starts = take_leap(starts, to_next_block)) {
    Pair states = starts;
    Words at = hn::Set(d32, walk.start);
    Words slack = hn::Set(d32, UINT32_MAX);
    for (int move = 0; move < moves; ++move, states = take_leap(states, to_next_move))
      at = step(walk.edges, at, walk.players[move].care, states, to_next_word, slack);
    if (HWY_UNLIKELY(may_reject(slack))) {
      walk.play_singly({range.first, range.first + width});
      continue;
    }
    for (int move = 1, before = walk.moves_from_root; move <= moves; ++move) {
      const Words ending = hn::Set(d32, MoveGraph::ending(before + move));
      task.count_lines(move, hn::CountTrue(d32, hn::Eq(at, ending)));
    }
  }
  if (range.size() > 0) walk.play_singly(range);
}

}  // namespace ttt::HWY_NAMESPACE::move_graph
HWY_AFTER_NAMESPACE();
#endif

#endif
