// A generator for each lane of a vector of `Lane`s, each at its own place in its own stream.
//
// The states are kept as two halves of 32 bits, so that a vector of them is a vector of words.
// Lane l is in vector l % vectors, at place l / vectors: `Spread` again, by which interleaving
// brings the picks into the order of the lanes.

#include <array>
#include <cstdint>

#include "random/stream.hpp"

#if defined(TTT_LANE_GENERATORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LANE_GENERATORS_INL
#undef TTT_LANE_GENERATORS_INL
#else
#define TTT_LANE_GENERATORS_INL
#endif

#include "play/simd/lanes-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

template <class Lane>
class LaneGenerators {
 public:
  static constexpr hn::ScalableTag<Lane> d{};
  static constexpr std::size_t vectors = sizeof(std::uint32_t) / sizeof(Lane);
  using Vector = hn::Vec<hn::ScalableTag<Lane>>;
  using LaneWords = std::array<Words, vectors>;

  /// Each call of `next` leaps so many words.
  explicit LaneGenerators(std::uint64_t words) : step_(unit_leap(words)) {}

  [[nodiscard]] std::uint64_t increment_of(const Stream& stream) const {
    return stream.leap(step_).increment;
  }
  HWY_INLINE void set(std::size_t lane, std::uint64_t state, std::uint64_t increment) {
    low_.of(lane) = static_cast<std::uint32_t>(state);
    high_.of(lane) = static_cast<std::uint32_t>(state >> 32);
    increments_.of(lane) = increment;
  }

  HWY_INLINE LaneWords next() {
    LaneWords words;
    const Words times_low = hn::Set(d32, static_cast<std::uint32_t>(step_.multiplier));
    const Words times_high = hn::Set(d32, static_cast<std::uint32_t>(step_.multiplier >> 32));
    for (std::size_t i = 0; i < vectors; ++i) {
      const Words low = low_.rows[i].load();
      const Words high = high_.rows[i].load();
      words[i] = output_of(high, hn::Or(hn::ShiftLeft<5>(high), hn::ShiftRight<27>(low)));
      const auto times = [&](Words factor, std::size_t row) HWY_ATTR {
        return hn::BitCast(d32,
                           hn::Add(hn::MulEven(factor, times_low), increments_.rows[row].load()));
      };
      const Words even = times(low, i);
      const Words odd = times(hn::DupOdd(low), i + vectors);
      const Words across = hn::Add(hn::Mul(low, times_high), hn::Mul(high, times_low));
      low_.rows[i].store(hn::OddEven(hn::DupEven(odd), even));
      high_.rows[i].store(hn::Add(hn::OddEven(odd, hn::DupOdd(even)), across));
    }
    return words;
  }

  static HWY_INLINE std::uint32_t word_in(const LaneWords& words, std::size_t lane) {
    Row<std::uint32_t> row;
    row.store(words[lane % vectors]);
    return row.lane[lane / vectors];
  }

  /// Each word's pick below its range. It may be wrong only if `may_reject` is set.
  static HWY_INLINE Vector pick(const LaneWords& words, Vector ranges, bool& may_reject) {
    const Digits both = hn::BitCast(d16, ranges);
    if constexpr (sizeof(Lane) == 4) {  // Both halves of a lane make the same pick.
      const Digits picks =
          pick(words, 0, hn::BitCast(d16, hn::Or(ranges, hn::ShiftLeft<16>(ranges))), may_reject);
      return hn::ShiftRight<16>(hn::BitCast(d, picks));
    }
    if constexpr (sizeof(Lane) == 2) return hn::BitCast(d, pick(words, 0, both, may_reject));
    const Digits even = pick(words, 0, hn::And(both, hn::Set(d16, 0xff)), may_reject);
    const Digits odd = pick(words, 1, hn::ShiftRight<8>(both), may_reject);
    return hn::BitCast(d, hn::Or(even, hn::ShiftLeft<8>(odd)));
  }

  /// All bits are set where the word's pick below `range` is below `chance`. Likewise.
  static HWY_INLINE Vector says_yes(const LaneWords& words, std::uint16_t chance,
                                    std::uint16_t range, bool& may_reject) {
    const auto some = [&](std::size_t i) HWY_ATTR {
      const Digits picks = pick(words, i, hn::Set(d16, range), may_reject);
      return hn::VecFromMask(d16, hn::Lt(picks, hn::Set(d16, chance)));
    };
    return sizeof(Lane) == 1 ? interleave(d, some(0), some(1)) : hn::BitCast(d, some(0));
  }

 private:
  // For the lanes of 16 bits, or the even or the odd ones of 8.
  static HWY_INLINE Digits pick(const LaneWords& words, std::size_t i, Digits ranges,
                                bool& may_reject) {
    Halves halves = halves_of(words[i], words[i + vectors / 2]);
    // The high half settles the pick, unless its product is within the range of a whole number.
    if (HWY_LIKELY(hn::AllFalse(d16, hn::Lt(hn::Mul(hn::Add(halves.high, hn::Set(d16, 1)), ranges),
                                            hn::Add(ranges, hn::Set(d16, 1))))))
      return hn::MulHigh(halves.high, ranges);
    const Digits picks = hn::MulHigh(halves.take(ranges), ranges);
    // A word can be rejected only if the low 32 bits of its product are below the range.
    may_reject |= !hn::AllFalse(d16, hn::Eq(halves.high, hn::Zero(d16)));
    return picks;
  }

  Leap step_;
  Spread<std::uint32_t, Lane> low_{};
  Spread<std::uint32_t, Lane> high_{};
  Spread<std::uint64_t, Lane> increments_{};
};

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
#endif

#endif
