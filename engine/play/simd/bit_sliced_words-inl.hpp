// The job's pcg32 in bit-sliced form, without a single multiplication in its loop.
//
// Taken 2^k steps at a time, the generator's multiplier is 1 modulo 2^(k+2). So each forward
// difference of its states has k+2 more low zero bits than the one before, and soon one is 0.
// The states are then a polynomial in the step number, which additions alone can run: the method of
// finite differences, as in Babbage's engine.
//
//   stride           2^k: a game's next word in this generator is so many words on
//   differences_[0]  each game's 64-bit state
//   differences_[n]  what one stride adds to differences_[n - 1]; its low `zero_bits(n)` are 0
//   increase         what one single step adds to lane 0's number; `lane_factors` spreads it

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "random/stream.hpp"
#include "ttt/game.hpp"

#if defined(TTT_BIT_SLICED_WORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_BIT_SLICED_WORDS_INL
#undef TTT_BIT_SLICED_WORDS_INL
#else
#define TTT_BIT_SLICED_WORDS_INL
#endif

#include "play/simd/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE {

// Lane l is l steps on from lane 0. Its state is lane 0's plus `lane_factors()[l]` times lane 0's
// next increase, whatever the seed: the factor is 1 + a + ... + a^(l-1) for the multiplier a.
inline const Sliced<64>& lane_factors() {
  static const std::vector<std::uint64_t> factors = [] {
    std::vector<std::uint64_t> sums(plane_games);
    for (std::size_t lane = 0; lane < plane_games; ++lane) sums[lane] = unit_leap(lane).increment;
    return sums;
  }();
  static const Sliced<64> sliced = slice<64>(factors);
  return sliced;
}

// number = base + lane_factors() * factor
HWY_NOINLINE inline void spread_over_lanes(Sliced<64>& number, std::uint64_t base,
                                           std::uint64_t factor) {
  const Sliced<64>& factors = lane_factors();
  for (int bit = 0; bit < 64; ++bit) number[bit] = hn::Set(d64, 0 - ((base >> bit) & 1));
  for (; factor != 0; factor &= factor - 1) {
    const int shift = std::countr_zero(factor);
    Plane carry = no_games();
    for (int bit = shift; bit < 64; ++bit) {
      number[bit] = add_bits(number[bit], factors[bit - shift], carry);
    }
  }
}

// Rotates some bits right by `amount`, with a butterfly network: bit p is bound
// for place p - amount, and each stage settles one bit of that place.
template <std::size_t stages>
HWY_INLINE void rotate_right(Sliced<1U << stages>& bits, const Sliced<stages>& amount) {
  TTT_UNROLL
  for (int stage = stages - 1; stage >= 0; --stage) {
    TTT_UNROLL
    for (int place = 0; place < 1 << stages; ++place) {
      if ((place >> stage & 1) != 0) continue;
      Plane borrow = no_games();
      TTT_UNROLL
      for (int i = 0; i < stage; ++i) {
        borrow = (place >> i & 1) != 0 ? hn::And(amount[i], borrow) : hn::Or(amount[i], borrow);
      }
      swap_in(hn::Xor(amount[stage], borrow), bits[place], bits[place + (1 << stage)]);
    }
  }
}

/// The words of `plane_games` consecutive indices, then of those 2^log_stride further on, ...
template <int log_stride>
class SlicedWords {
 public:
  static constexpr std::uint64_t stride = std::uint64_t{1} << log_stride;

  SlicedWords(const Stream& stream, std::uint64_t first) {
    const Leap leap = stream.leap(stride);
    const std::uint64_t state = stream.state_at(first);
    std::uint64_t increase = stream.leap(1)(state) - state;
    spread_over_lanes(differences_[0], state, increase);
    std::uint64_t difference = leap(state) - state;
    for (int order = 1; order < orders; ++order) {
      increase *= leap.multiplier - 1;
      spread_over_lanes(differences_[order], difference, increase);
      assert(std::countr_zero(difference) >= zero_bits(order));
      difference *= leap.multiplier - 1;
    }
    assert(difference == 0);  // So the polynomial is exact.
  }

  HWY_INLINE void next(Sliced<32>& words) {
    output(words);
    step();
  }

 private:
  static constexpr int zero_bits(int order) { return order * (log_stride + 2) - 2; }
  static constexpr int orders = (64 + 2 + log_stride + 1) / (log_stride + 2);
  static_assert(zero_bits(orders - 1) < 64 && zero_bits(orders) >= 64);

  // Adds each difference to the one before it. Bit by bit, so that the carries overlap in time.
  HWY_NOINLINE void step() {
    Sliced<orders - 1> carries;
    carries.fill(no_games());
    TTT_UNROLL
    for (int bit = zero_bits(1); bit < 64; ++bit) {
      TTT_UNROLL
      for (int order = 1; order < orders; ++order) {
        if (bit < zero_bits(order)) continue;
        Plane& sum = differences_[order - 1][bit];
        sum = add_bits(sum, differences_[order][bit], carries[order - 1]);
      }
    }
  }

  // PCG's XSH RR: an xorshift, then a rotation by the state's top five bits. Every fourth bit is
  // rotated first, and then each four, which keeps the planes in use few enough for the registers.
  HWY_NOINLINE void output(Sliced<32>& HWY_RESTRICT words) const {
    const Sliced<64>& state = differences_[0];
    const Sliced<2> within_four{state[59], state[60]};
    // The games in which the bits at each offset leave their four, and so go one four further.
    const Sliced<4> leaves{hn::Or(state[59], state[60]), state[60], hn::And(state[59], state[60]),
                           no_games()};
    Sliced<32> coarse;
    TTT_UNROLL
    for (int offset = 0; offset < 4; ++offset) {
      Sliced<8> every_fourth;
      TTT_UNROLL
      for (int i = 0; i < 8; ++i) {
        const int bit = 27 + 4 * i + offset;
        every_fourth[i] = bit + 18 < 64 ? hn::Xor(state[bit], state[bit + 18]) : state[bit];
      }
      const Plane carry = hn::And(state[61], leaves[offset]);
      rotate_right<3>(every_fourth, {hn::Xor(state[61], leaves[offset]), hn::Xor(state[62], carry),
                                     hn::Xor(state[63], hn::And(state[62], carry))});
      TTT_UNROLL
      for (int i = 0; i < 8; ++i) coarse[4 * i + offset] = every_fourth[i];
    }
    TTT_UNROLL
    for (int first = 0; first < 32; first += 4) {
      Sliced<4> four{coarse[first], coarse[first + 1], coarse[first + 2], coarse[first + 3]};
      rotate_right<2>(four, within_four);
      TTT_UNROLL
      for (int i = 0; i < 4; ++i) words[first + i] = four[i];
    }
  }

  std::array<Sliced<64>, orders> differences_;  // The states are the differences of order 0.
};

// Without AVX-512's ternary logic, the code that makes words and the code that plays them together
// fill a CPU's cache of decoded instructions. If they took turns at every step, the linker's choice
// of their addresses could cost a third of the speed.
inline constexpr std::size_t steps_at_once = HWY_TARGET == HWY_AVX3 ? 1 : 16;

template <int log_stride, class Visit>
HWY_INLINE void sweep_words(const Stream& stream, Range range, const Visit& visit) {
  constexpr std::uint64_t stride = SlicedWords<log_stride>::stride;
  const std::uint64_t last_start = std::min(range.end, range.first + stride);
  for (std::uint64_t start = range.first; start < last_start; start += plane_games) {
    SlicedWords<log_stride> generator(stream, start);
    std::array<Sliced<32>, steps_at_once> store;
    for (std::uint64_t first = start; first < range.end;) {
      const std::size_t steps_left = (range.end - first - 1) / stride + 1;
      const std::span some = std::span(store).first(std::min(store.size(), steps_left));
      for (Sliced<32>& words : some) generator.next(words);
      for (const Sliced<32>& words : some) visit(std::exchange(first, first + stride), words);
    }
  }
}

/// Calls `visit(first, words)` until it has covered `range`. The last words may lie beyond it.
template <class Visit>
HWY_INLINE void for_each_plane_of_words(const Stream& stream, Range range, const Visit& visit) {
  // A long stride needs fewer additions per step, but starts many generators.
  constexpr int long_stride = 14;
  if (range.size() >= std::uint64_t{128} << long_stride) {
    sweep_words<long_stride>(stream, range, visit);
  } else {
    sweep_words<std::countr_zero(plane_games)>(stream, range, visit);
  }
}

}  // namespace ttt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
