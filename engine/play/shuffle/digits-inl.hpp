// Deals digits, a vector's worth of games at a time. Each lane runs the job's pcg32 through one
// game's words. A digit is the top of word times range, and the bottom is the word
// for the next: Lemire's multiply-and-shift, with one test for bias in each batch.
//
//   states, words  64 and 32 bits for each game; `Spread` says which vector and lane has which game
//   fractions      16 bits that have the same next few digits as what is left of the word
//   digits[j]      move j's digit in every game, from 0 to the empty cells less j + 1
//   t              the number of a batch within its game

#include <array>
#include <cassert>
#include <numeric>
#include <span>
#include <utility>

#include "play/shuffle/label_plan.hpp"

#if defined(TTT_DIGITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_DIGITS_INL
#undef TTT_DIGITS_INL
#else
#define TTT_DIGITS_INL
#endif

#include "play/simd/lanes-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

template <std::size_t vectors>
HWY_INLINE bool has_rejected(const std::array<Words, vectors>& words, const Batch& batch) {
  Words least = hn::Mul(words[0], hn::Set(d32, batch.product));
  for (std::size_t i = 1; i < vectors; ++i)
    least = hn::Min(least, hn::Mul(words[i], hn::Set(d32, batch.product)));
  return !hn::AllFalse(d32, hn::Lt(least, hn::Set(d32, batch.threshold)));
}

/// Puts `replacement(lane)` in the place of each word that the batch does not accept.
template <std::size_t vectors, class Replacement>
HWY_INLINE void replace_rejected(std::array<Words, vectors>& words, const Batch& batch,
                                 const Replacement& replacement) {
  if (HWY_LIKELY(!has_rejected(words, batch))) return;
#pragma GCC unroll 4  // So that the words can stay in registers.
  for (std::size_t i = 0; i < vectors; ++i) {
    if (!has_rejected(std::array{words[i]}, batch)) continue;
    Row<std::uint32_t> row;
    row.store(words[i]);
    for (std::size_t lane = i; std::uint32_t& word : row.lane) {
      if (!batch.accepts(word)) word = replacement(lane);
      lane += vectors;
    }
    words[i] = row.load();
  }
}

/// Turns one batch's words into its moves' digits. `digits` has a row for each empty cell.
template <class Label, std::size_t vectors>
HWY_INLINE void take_digits(const std::array<Words, vectors>& words, const Deal& deal,
                            std::span<Row<Label>> digits) {
  constexpr std::size_t half = vectors / 2;
  std::array<Halves, half> halves;
  for (std::size_t i = 0; i < half; ++i) halves[i] = halves_of(words[i], words[i + half]);
  Digits range = hn::Set(d16, static_cast<std::uint16_t>(digits.size() - deal.batch.first_move));
  Row<Label>* row = &digits[deal.batch.first_move];
  const auto take_run = [&](Deal::Run run) HWY_ATTR {
    std::array<Digits, half> fractions;
    for (std::size_t i = 0; i < half; ++i) fractions[i] = halves[i].take(hn::Set(d16, run.product));
    for (const Row<Label>* const end = row + run.moves; row != end; ++row) {
      Digits both = hn::MulHigh(fractions.front(), range);
      assert(hn::AllTrue(d16, hn::Lt(both, range)));
      if constexpr (half == 2)
        both = hn::Or(both, hn::ShiftLeft<8>(hn::MulHigh(fractions.back(), range)));
      row->store(hn::BitCast(Row<Label>::d, both));
      for (Digits& fraction : fractions) fraction = hn::Mul(fraction, range);
      range = hn::Sub(range, hn::Set(d16, 1));
    }
  };
  take_run(deal.first);
  take_run(deal.second);
}

/// Up to one game per lane, in any order. Spare lanes are played, but not counted.
template <class Label>
struct Block {
  Spread<std::uint64_t, Label> state;                ///< The generator's, at the game's first word.
  std::array<std::uint64_t, Row<Label>::size> game;  ///< Its number, less `first_game`.
  std::uint64_t first_game = 0;
};

template <class Label>
class DigitDealer {
 public:
  static constexpr std::size_t width = Row<Label>::size;

  DigitDealer(const Stream& stream, std::span<const Deal> deals)
      : stream_(stream),
        step_(stream.leap(1)),
        to_next_block_(stream.leap(deals.size() * width)),
        deals_(deals) {}

  /// Consecutive games.
  [[nodiscard]] Block<Label> block_from(std::uint64_t game) const {
    const Leap to_next_game = stream_.leap(deals_.size());
    const Leap to_next_lane = stream_.leap(deals_.size() * Spread<std::uint64_t, Label>::vectors);
    Block<Label> block;
    block.first_game = game;
    std::iota(block.game.begin(), block.game.end(), 0);
    std::uint64_t state = stream_.state_at(game * deals_.size());
    for (std::uint64_t& lane : block.state.rows[0].lane)
      lane = std::exchange(state, to_next_lane(state));
    States states = block.state.rows[0].load();
    for (Row<std::uint64_t>& row : std::span(block.state.rows).subspan(1))
      row.store(states = take_leap(states, to_next_game));
    return block;
  }

  HWY_INLINE void advance(Block<Label>& block) const {
    for (Row<std::uint64_t>& row : block.state.rows)
      row.store(take_leap(row.load(), to_next_block_));
    block.first_game += width;
  }

  /// Fills `digits`, which has a row for each empty cell, for at least the first `moves` moves.
  HWY_INLINE void deal(const Block<Label>& block, int moves, std::span<Row<Label>> digits) const {
    assert(moves > 0 && moves <= deals_.back().batch.end_move);
    const Leap step = step_;
    std::array<States, 2 * vectors> states;
    for (std::size_t i = 0; i < states.size(); ++i) states[i] = block.state.rows[i].load();
    for (std::size_t t = 0;; ++t) {
      std::array<Words, vectors> words;
      for (std::size_t i = 0; i < vectors; ++i) words[i] = words_of(states[i], states[i + vectors]);
      replace_rejected(words, deals_[t].batch, [&](std::size_t lane) {
        const std::uint64_t game = block.first_game + block.game[lane];
        return stream_.replacement(game * deals_.size() + t, deals_[t].batch);
      });
      take_digits(words, deals_[t], digits);
      if (deals_[t].batch.end_move >= moves) return;
      for (States& some : states) some = take_leap(some, step);
    }
  }

 private:
  static constexpr std::size_t vectors = Spread<std::uint32_t, Label>::vectors;

  Stream stream_;
  Leap step_;
  Leap to_next_block_;
  std::span<const Deal> deals_;
};

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
#endif

#endif
