// Deals digits, a vector's worth of games at a time. Each lane runs the job's pcg32 through one
// game's words. Values narrow from states to words to digits by interleaving two vectors, which no
// target has to do across lanes. A digit is the top of word times range, and the bottom is the word
// for the next: Lemire's multiply-and-shift, with one test for bias in each batch.
//
//   states, words  64 and 32 bits for each game; `Spread` says which vector and lane has which game
//   fractions      16 bits that have the same next few digits as what is left of the word
//   digits[j]      move j's digit in every game, from 0 to the empty cells less j + 1
//   t              the number of a batch within its game

#if defined(TTT_DIGITS_INL) == defined(HWY_TARGET_TOGGLE)  // Once for each target.
#ifdef TTT_DIGITS_INL
#undef TTT_DIGITS_INL
#else
#define TTT_DIGITS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "play/shuffle/label_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {
namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::uint64_t> d64;
inline constexpr hn::ScalableTag<std::uint32_t> d32;
inline constexpr hn::ScalableTag<std::uint16_t> d16;
using States = hn::Vec<decltype(d64)>;
using Words = hn::Vec<decltype(d32)>;
using Digits = hn::Vec<decltype(d16)>;

/// One vector's worth of games, a value for each.
template <class T>
struct alignas(sizeof(States)) Row {
  static constexpr hn::ScalableTag<T> d{};
  static constexpr std::size_t size = hn::MaxLanes(d);

  [[nodiscard]] auto load() const { return hn::Load(d, lane.data()); }
  void store(hn::Vec<hn::ScalableTag<T>> values) { hn::Store(values, d, lane.data()); }

  std::array<T, size> lane;
};

HWY_INLINE States take_leap(States states, Leap leap) {
#if HWY_TARGET <= HWY_AVX3
  const States product = hn::Mul(states, hn::Set(d64, leap.multiplier));
#else  // Here Highway's 64-bit product goes through memory or computes all 128 bits.
  const auto times = [](States a, std::uint64_t b) HWY_ATTR {
    return hn::MulEven(hn::BitCast(d32, a), hn::BitCast(d32, hn::Set(d64, b)));
  };
  const States across = hn::Add(times(states, leap.multiplier >> 32),
                                times(hn::ShiftRight<32>(states), leap.multiplier));
  const States product = hn::Add(times(states, leap.multiplier), hn::ShiftLeft<32>(across));
#endif
  return hn::Add(product, hn::Set(d64, leap.increment));
}

/// The low halves of `even`'s lanes and the high halves of `odd`'s.
template <class Narrow, class Wide>
HWY_INLINE auto interleave(Narrow d, Wide even, Wide odd) {
  return hn::OddEven(hn::BitCast(d, odd), hn::BitCast(d, even));
}

/// A `Wide` value for each lane of a `Label` vector.
template <class Wide, class Label>
struct Spread {
  static constexpr std::size_t vectors = sizeof(Wide) / sizeof(Label);

  Wide& of(std::size_t lane) { return rows[lane % vectors].lane[lane / vectors]; }
  [[nodiscard]] Wide of(std::size_t lane) const {
    return rows[lane % vectors].lane[lane / vectors];
  }

  std::array<Row<Wide>, vectors> rows;
};

// PCG's XSH RR for two vectors of states.
HWY_INLINE Words words_of(States even, States odd) {
  const Words high = interleave(d32, hn::ShiftRight<32>(even), odd);
  const Words middle = interleave(d32, hn::ShiftRight<27>(even), hn::ShiftLeft<5>(odd));
  const Words mixed = hn::Xor(middle, hn::ShiftRight<13>(high));
  const Words right = hn::ShiftRight<27>(high);
  const Words left = hn::And(hn::Sub(hn::Zero(d32), right), hn::Set(d32, 31));
  return hn::Or(hn::Shr(mixed, right), hn::Shl(mixed, left));
}

/// Two vectors of 64-bit lanes, since the generator makes words for two at once.
using Pair = std::array<States, 2>;

HWY_INLINE Pair take_leap(const Pair& states, Leap leap) {
  return {take_leap(states[0], leap), take_leap(states[1], leap)};
}

/// Each state's word times its range, which is below 2^14. The high half is then its pick, unless
/// `may_reject(slack)`. That holds for all the picks that have lowered the same `slack`.
HWY_INLINE Pair scale(const Pair& states, const Pair& ranges, Words& slack) {
  const Words words = words_of(states[0], states[1]);
  const Words odd_words = hn::BitCast(d32, hn::ShiftRight<32>(hn::BitCast(d64, words)));
  const Pair scaled{hn::MulEven(words, hn::BitCast(d32, ranges[0])),
                    hn::MulEven(odd_words, hn::BitCast(d32, ranges[1]))};
  slack = hn::Min(slack, hn::Min(hn::BitCast(d32, scaled[0]), hn::BitCast(d32, scaled[1])));
  return scaled;
}

/// A word can be rejected only if the low half of its product is below the range.
HWY_INLINE bool may_reject(Words slack) {
  const States upper_bits = hn::And(hn::BitCast(d64, slack), hn::Set(d64, 0xffffc000));
  return !hn::AllFalse(d64, hn::Eq(upper_bits, hn::Zero(d64)));
}

/// Words in 16-bit halves, since no target multiplies 32-bit lanes fast.
struct Halves {
  Digits low;
  Digits high;

  /// Takes digits whose ranges multiply to `product`, and returns a 16-bit fraction that has the
  /// same ones. That is the high half, or one more if the low half carries into the last digit.
  /// In decimal, with halves of two places: 0.33|40 times 3 is 1.002, so the digit is 1. The high
  /// half alone gives 0.99 and the digit 0. The low half has carried, so the fraction is 0.34.
  HWY_INLINE Digits take(Digits product) {
    const Digits before = high;
    const Digits middle = hn::Mul(high, product);
    high = hn::Add(middle, hn::MulHigh(low, product));
    low = hn::Mul(low, product);
    return hn::Sub(before, hn::VecFromMask(d16, hn::Lt(high, middle)));
  }
};

HWY_INLINE Halves halves_of(Words even, Words odd) {
  return {interleave(d16, even, hn::ShiftLeft<16>(odd)),
          interleave(d16, hn::ShiftRight<16>(even), odd)};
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
  void deal(const Block<Label>& block, int moves, std::span<Row<Label>> digits) const {
    assert(moves > 0 && moves <= deals_.back().batch.end_move);
    const Leap step = step_;
    std::array<States, 2 * vectors> states;
    for (std::size_t i = 0; i < states.size(); ++i) states[i] = block.state.rows[i].load();
    for (std::size_t t = 0;; ++t) {
      std::array<Words, vectors> words;
      for (std::size_t i = 0; i < vectors; ++i) words[i] = words_of(states[i], states[i + vectors]);
      if (HWY_UNLIKELY(has_rejected(words, deals_[t].batch))) words = mended(words, block, t);
      take_digits(words, deals_[t], digits);
      if (deals_[t].batch.end_move >= moves) return;
      for (States& some : states) some = take_leap(some, step);
    }
  }

 private:
  static constexpr std::size_t vectors = Spread<std::uint32_t, Label>::vectors;

  template <std::size_t count>
  static HWY_INLINE bool has_rejected(const std::array<Words, count>& words, const Batch& batch) {
    Words least = hn::Mul(words[0], hn::Set(d32, batch.product));
    for (std::size_t i = 1; i < count; ++i)
      least = hn::Min(least, hn::Mul(words[i], hn::Set(d32, batch.product)));
    return !hn::AllFalse(d32, hn::Lt(least, hn::Set(d32, batch.threshold)));
  }

  [[nodiscard]] HWY_INLINE std::array<Words, vectors> mended(std::array<Words, vectors> words,
                                                             const Block<Label>& block,
                                                             std::size_t t) const {
    const Batch& batch = deals_[t].batch;
    for (std::size_t i = 0; i < vectors; ++i) {
      if (!has_rejected(std::array{words[i]}, batch)) continue;
      Row<std::uint32_t> row;
      row.store(words[i]);
      for (std::size_t lane = i; std::uint32_t& word : row.lane) {
        if (!batch.accepts(word))
          word =
              stream_.replacement((block.first_game + block.game[lane]) * deals_.size() + t, batch);
        lane += vectors;
      }
      words[i] = row.load();
    }
    return words;
  }

  Stream stream_;
  Leap step_;
  Leap to_next_block_;
  std::span<const Deal> deals_;
};

/// Deals up to a row's worth of accepted words, on a board whose moves make one batch.
inline void deal_words(std::span<const std::uint32_t> some, const Deal& deal,
                       std::span<Row<std::uint8_t>> digits) {
  Spread<std::uint32_t, std::uint8_t> spread{};
  for (std::size_t lane = 0; lane < std::min(some.size(), Row<std::uint8_t>::size); ++lane)
    spread.of(lane) = some[lane];
  const auto& rows = spread.rows;
  take_digits(std::array{rows[0].load(), rows[1].load(), rows[2].load(), rows[3].load()}, deal,
              digits);
}

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
#endif
