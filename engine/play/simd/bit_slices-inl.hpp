// Bit-sliced arithmetic. A plane holds one bit of every game's number, so one logic instruction
// works on as many games as a vector has bits. Three games with the numbers 2, 3 and 1 are the two
// planes 011 (their low bits) and 110. A single plane is also a set of games. This is Biham's
// bit-slicing; sums ripple from plane to plane, as in a hardware adder.

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#if defined(TTT_BIT_SLICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_BIT_SLICES_INL
#undef TTT_BIT_SLICES_INL
#else
#define TTT_BIT_SLICES_INL
#endif

#include "play/simd/highway-inl.hpp"

// Planes stay in registers only where every index is a constant.
#define TTT_UNROLL _Pragma("GCC unroll 64")

// g++ spills far fewer planes from a long stretch of logic if it may reorder the stretch first.
#if HWY_COMPILER_CLANG
#define TTT_REORDER
#else
#define TTT_REORDER __attribute__((flatten, optimize("schedule-insns", "sched-pressure")))
#endif

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::uint64_t> d64;
using Plane = hn::Vec<decltype(d64)>;
inline constexpr int vector_bytes = hn::MaxLanes(d64) * 8;
inline constexpr std::size_t plane_games = 8 * vector_bytes;

/// A number for each game, lowest bit first.
template <std::size_t bits>
using Sliced = std::array<Plane, bits>;

HWY_INLINE Plane no_games() { return hn::Zero(d64); }
HWY_INLINE Plane all_games() { return hn::Set(d64, ~std::uint64_t{0}); }

/// A plane in a form that scalar code can read and write.
struct PlaneBits {
  std::array<std::uint64_t, plane_games / 64> words{};

  void set(std::size_t game, std::uint64_t bit) { words[game / 64] |= bit << (game % 64); }
  [[nodiscard]] Plane plane() const { return hn::LoadU(d64, words.data()); }
};

/// Slices up to `plane_games` numbers. Further games get 0.
template <std::size_t bits, class Numbers>
Sliced<bits> slice(const Numbers& numbers) {
  assert(numbers.size() <= plane_games);
  std::array<PlaneBits, bits> planes;
  for (std::size_t game = 0; game < numbers.size(); ++game) {
    for (std::size_t bit = 0; bit < bits; ++bit) planes[bit].set(game, (numbers[game] >> bit) & 1);
  }
  Sliced<bits> sliced;
  for (std::size_t bit = 0; bit < bits; ++bit) sliced[bit] = planes[bit].plane();
  return sliced;
}

HWY_INLINE Plane first_games(std::uint64_t count) {
  if (HWY_LIKELY(count >= plane_games)) return all_games();
  PlaneBits bits;
  for (std::size_t word = 0; word < count / 64; ++word) bits.words[word] = ~std::uint64_t{0};
  bits.words[count / 64] = (std::uint64_t{1} << (count % 64)) - 1;
  return bits.plane();
}

HWY_INLINE bool is_empty(Plane games) { return hn::AllTrue(d64, hn::Eq(games, no_games())); }

/// Calls `visit` with the place of each game in the set.
template <class Visit>
HWY_INLINE void for_each_game(Plane games, const Visit& visit) {
  if (HWY_LIKELY(is_empty(games))) return;
  PlaneBits bits;
  hn::StoreU(games, d64, bits.words.data());
  for (std::size_t word = 0; word < bits.words.size(); ++word) {
    for (std::uint64_t rest = bits.words[word]; rest != 0; rest &= rest - 1) {
      visit(word * 64 + std::countr_zero(rest));
    }
  }
}

/// How many games are set in each 64-bit lane.
HWY_INLINE Plane count_games(Plane games) {
#if HWY_TARGET == HWY_SCALAR
  return hn::PopulationCount(games);
#else
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(hn::ScalableTag<std::uint8_t>(), games)));
#endif
}

// AVX-512 does any logic of three inputs in one instruction, given its truth table. The result
// overwrites the first input, so that place goes to the one that is needed least.

/// Exchanges `a` and `b` in the games that `which` has.
HWY_INLINE void swap_in(Plane which, Plane& a, Plane& b) {
#if HWY_TARGET <= HWY_AVX3
  const Plane old_a = a;
  a.raw = _mm512_ternarylogic_epi64(a.raw, which.raw, b.raw, 0xb8);
  b.raw = _mm512_ternarylogic_epi64(b.raw, which.raw, old_a.raw, 0xb8);
#else
  const Plane change = hn::And(which, hn::Xor(a, b));
  a = hn::Xor(a, change);
  b = hn::Xor(b, change);
#endif
}

/// One bit of a + b, or of a - b. Updates the carry, or the borrow.
template <bool adds = true>
HWY_INLINE Plane add_bits(Plane a, Plane b, Plane& carry) {
#if HWY_TARGET <= HWY_AVX3
  // The carry out is a function of any two inputs and the sum, so no input needs a copy.
  const Plane sum = hn::Xor3(a, b, carry);
  carry.raw = _mm512_ternarylogic_epi64(carry.raw, b.raw, sum.raw, adds ? 0xd4 : 0xe8);
#else
  const Plane differ = hn::Xor(a, b);
  const Plane sum = hn::Xor(differ, carry);
  carry = hn::Or(hn::And(differ, adds ? carry : b), hn::AndNot(differ, adds ? b : carry));
#endif
  return sum;
}

}  // namespace ttt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
