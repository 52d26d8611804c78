// Deals digits for the lane kernel. Each lane runs the job's pcg32 through one game's words.

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "random/stream.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {
namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::uint64_t> d64;
inline constexpr hn::ScalableTag<std::uint32_t> d32;
inline constexpr hn::ScalableTag<std::uint16_t> d16;
using States = hn::Vec<decltype(d64)>;
using Words = hn::Vec<decltype(d32)>;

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

// PCG's XSH RR for two vectors of states, worked out on their 32-bit halves.
HWY_INLINE Words words_of(States first, States second) {
  const Words low = hn::ConcatEven(d32, hn::BitCast(d32, second), hn::BitCast(d32, first));
  const Words high = hn::ConcatOdd(d32, hn::BitCast(d32, second), hn::BitCast(d32, first));
  const Words mixed =
      hn::Xor3(hn::ShiftLeft<5>(high), hn::ShiftRight<27>(low), hn::ShiftRight<13>(high));
  const Words right = hn::ShiftRight<27>(high);
  const Words left = hn::And(hn::Sub(hn::Zero(d32), right), hn::Set(d32, 31));
  return hn::Or(hn::Shr(mixed, right), hn::Shl(mixed, left));
}

/// Turns one batch's words into its moves' digits, for the lanes from `lane` on.
template <class Label>
HWY_INLINE void take_digits(Words first, Words second, const Batch& batch,
                            std::span<Row<Label>> digits, std::size_t lane) {
  // No target multiplies 32-bit lanes fast, so the words go in 16-bit halves.
  auto low = hn::ConcatEven(d16, hn::BitCast(d16, second), hn::BitCast(d16, first));
  auto high = hn::ConcatOdd(d16, hn::BitCast(d16, second), hn::BitCast(d16, first));
  auto range = hn::Set(d16, static_cast<std::uint16_t>(digits.size() - batch.first_move));
  for (Row<Label>& row : digits.subspan(batch.first_move, batch.end_move - batch.first_move)) {
    const auto whole = hn::MulHigh(high, range);
    const auto middle = hn::Mul(high, range);
    high = hn::Add(middle, hn::MulHigh(low, range));
    low = hn::Mul(low, range);
    const auto digit = hn::Sub(whole, hn::VecFromMask(d16, hn::Lt(high, middle)));
    if constexpr (sizeof(Label) == 1) {
      const hn::Rebind<Label, decltype(d16)> half;
      const hn::RebindToSigned<decltype(d16)> signed16;
      hn::Store(hn::DemoteTo(half, hn::BitCast(signed16, digit)), half, &row.lane[lane]);
    } else {
      row.store(digit);
    }
    range = hn::Sub(range, hn::Set(d16, 1));
  }
}

/// Up to one game per lane, in any order. Spare lanes are played, but not counted.
template <class Label>
struct Block {
  std::array<std::uint64_t, Row<Label>::size> first_word{};  ///< Its index in the stream.
  std::array<std::uint64_t, Row<Label>::size> state{};       ///< The generator's, at that word.
  std::size_t games = 0;
};

class Dealer {
 public:
  Dealer(const Stream& stream, std::span<const Batch> batches)
      : stream_(stream), step_(stream.leap(1)), batches_(batches) {}

  /// Fills `digits`, which has a row per empty cell, for at least the first `moves` moves.
  template <class Label>
  void deal(const Block<Label>& block, int moves, std::span<Row<Label>> digits) const {
    for (std::size_t lane = 0; lane < block.games; lane += hn::MaxLanes(d16)) {
      std::array<States, 4> states;
      for (std::size_t i = 0; i < states.size(); ++i) {
        states[i] = hn::LoadU(d64, &block.state[lane + i * hn::MaxLanes(d64)]);
      }
      for (std::size_t t = 0;; ++t) {
        const std::uint64_t* const first_word = &block.first_word[lane];
        take_digits(accepted(words_of(states[0], states[1]), t, first_word),
                    accepted(words_of(states[2], states[3]), t, first_word + hn::MaxLanes(d32)),
                    batches_[t], digits, lane);
        if (batches_[t].end_move >= moves) break;
        for (States& some : states) some = take_leap(some, step_);
      }
    }
  }

 private:
  HWY_INLINE Words accepted(Words words, std::size_t t, const std::uint64_t* first_word) const {
    const Batch& batch = batches_[t];
    const Words rest = hn::Mul(words, hn::Set(d32, batch.product));
    if (HWY_LIKELY(hn::AllFalse(d32, hn::Lt(rest, hn::Set(d32, batch.threshold))))) return words;
    Row<std::uint32_t> mended;
    mended.store(words);
    for (std::size_t i = 0; i < mended.lane.size(); ++i) {
      std::uint32_t& word = mended.lane[i];
      if (!batch.accepts(word)) word = stream_.replacement(first_word[i] + t, batch);
    }
    return mended.load();
  }

  Stream stream_;
  Leap step_;
  std::span<const Batch> batches_;
};

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
