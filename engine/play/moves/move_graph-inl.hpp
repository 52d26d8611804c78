// Walks the graph of move_graph.hpp with one game in each 32-bit lane: a move is one pick and one
// gather.
//
//   states  the generator's, at the next move's first word: even lanes' games, and odd lanes'
//   at      the position that each game has reached, as the edge that led there

#include "play/moves/move_graph.hpp"
#include "play/shuffle/digits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::move_graph {
using namespace lanes;
using lanes::d64;

inline constexpr std::size_t width = Row<std::uint32_t>::size;

HWY_INLINE Words pick(const Pair& states, Words ranges, Words& slack) {
  const States even_ranges = hn::BitCast(d64, ranges);
  const Pair scaled = scale(states, {even_ranges, hn::ShiftRight<32>(even_ranges)}, slack);
  return interleave(d32, hn::ShiftRight<32>(scaled[0]), scaled[1]);
}

HWY_INLINE Words step(const MoveGraph& plan, Words at, std::uint32_t care, const Pair& states,
                      Leap to_next_word, Words& slack) {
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
  assert(
      hn::AllTrue(d32, hn::Lt(index, hn::Set(d32, static_cast<std::uint32_t>(plan.edges.size())))));
  return hn::GatherIndex(d32, plan.edges.data(),
                         hn::BitCast(hn::ScalableTag<std::int32_t>(), index));
}

/// Adds the games to `ended`, by winning move and with the draws at 0. Returns those that it leaves
/// to scalar code: the last few, and any vector's worth that may have a rejected word.
inline std::vector<Range> play(const MoveGraph& plan, const Stream& stream, Range range,
                               std::span<std::uint64_t> ended) {
  const MoveStream move_stream(stream, plan.moves);
  const Leap to_next_word = stream.leap(1);
  const Leap to_next_move = stream.leap(MoveStream::words_per_move);
  const Leap to_next_block = stream.leap(width * MoveStream::words_per_move * plan.moves);
  Spread<std::uint64_t, std::uint32_t> spread;
  MoveStream::Move words = move_stream.first_move_of(range.first);
  for (std::size_t lane = 0; lane < width; ++lane, words = move_stream.in_next_game(words))
    spread.of(lane) = words.state;

  std::vector<Range> left;
  Pair starts{spread.rows[0].load(), spread.rows[1].load()};
  for (; range.size() >= width; range.first += width, starts = take_leap(starts, to_next_block)) {
    Pair states = starts;
    Words at = hn::Set(d32, plan.start);
    Words slack = hn::Set(d32, UINT32_MAX);
    for (int move = 0; move < plan.moves; ++move, states = take_leap(states, to_next_move))
      at = step(plan, at, plan.players[move % 2].care, states, to_next_word, slack);
    if (HWY_UNLIKELY(may_reject(slack))) {
      left.push_back({range.first, range.first + width});
      continue;
    }
    for (int move = 0; move <= plan.moves; ++move)
      ended[move] += hn::CountTrue(d32, hn::Eq(at, hn::Set(d32, MoveGraph::ending(move))));
  }
  left.push_back(range);
  return left;
}

}  // namespace ttt::HWY_NAMESPACE::move_graph
HWY_AFTER_NAMESPACE();
