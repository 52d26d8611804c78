// pcg32 in vectors, with one game in each lane. Values narrow from states to words to digits by
// interleaving two vectors, which no target has to do across lanes.

#include <array>
#include <cstdint>

#include "random/stream.hpp"

#if defined(TTT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LANES_INL
#undef TTT_LANES_INL
#else
#define TTT_LANES_INL
#endif

#include "play/simd/bit_slices-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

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

/// A bit for each lane.
template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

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

  std::array<Row<Wide>, vectors> rows;
};

/// PCG's output function XSH RR, from the high halves of the states and their bits 27 to 58.
HWY_INLINE Words output_of(Words high, Words middle) {
  const Words mixed = hn::Xor(middle, hn::ShiftRight<13>(high));
  const Words right = hn::ShiftRight<27>(high);
#if HWY_TARGET <= HWY_AVX3  // Highway 1.0 cannot rotate each lane by its own amount.
  return {_mm512_rorv_epi32(mixed.raw, right.raw)};
#else
  const Words left = hn::And(hn::Sub(hn::Zero(d32), right), hn::Set(d32, 31));
  return hn::Or(hn::Shr(mixed, right), hn::Shl(mixed, left));
#endif
}

HWY_INLINE Words words_of(States even, States odd) {
  return output_of(interleave(d32, hn::ShiftRight<32>(even), odd),
                   interleave(d32, hn::ShiftRight<27>(even), hn::ShiftLeft<5>(odd)));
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

/// Four and five in a row are the usual games, and as constants they unroll the loops of `find`.
template <class Find>
HWY_INLINE auto with_length(int in_a_row, const Find& find) {
  if (in_a_row == 4) return find(4);
  return in_a_row == 5 ? find(5) : find(in_a_row);
}

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
#endif

#endif
