// Finds lines in bitboards that have a lane for each strip (strips.hpp), and a bit for each place.
// On a flat grid, `marks[i * step]` is the strip i further on, and those past the board's edge are
// empty.
//
// x86 cannot shift bytes, so they are shifted in pairs. No line leaks from one into the other,
// since the top bit of each is never marked.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <span>

#include "play/moves/window_patterns.hpp"

#if defined(TTT_LANE_LINES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LANE_LINES_INL
#undef TTT_LANE_LINES_INL
#else
#define TTT_LANE_LINES_INL
#endif

#include "play/simd/lanes-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

template <class Lane>
struct Lines {
  static constexpr hn::ScalableTag<Lane> d{};
  using Bits = hn::Vec<hn::ScalableTag<Lane>>;
  using Shifted = hn::ScalableTag<std::conditional_t<sizeof(Lane) == 1, std::uint16_t, Lane>>;

  static HWY_INLINE Bits up(Bits bits, int places) {
    return hn::BitCast(d, hn::ShiftLeftSame(hn::BitCast(Shifted(), bits), places));
  }
  static HWY_INLINE Bits down(Bits bits, int places) {
    return hn::BitCast(d, hn::ShiftRightSame(hn::BitCast(Shifted(), bits), places));
  }

  /// Not zero if there is a line along the strip. Its runs double in length.
  static HWY_INLINE Bits along(Bits marks, int in_a_row) {
    for (int length = 1; length < in_a_row; length *= 2)
      marks = hn::And(marks, down(marks, std::min(length, in_a_row - length)));
    return marks;
  }

  /// The places on which one more mark would make a line: those with i marks just before them and
  /// the rest just after, for some i. Horner's rule shares the work between the values of i. It
  /// looks in the three directions across the strips, or in all four.
  template <std::size_t directions>
  static HWY_INLINE Bits threats(const Lane* marks, std::ptrdiff_t step, int in_a_row) {
    const Bits own = hn::LoadU(d, marks);
    std::array<Bits, directions> run_before;
    run_before.fill(hn::Not(hn::Zero(d)));
    std::array<Bits, directions> found = run_before;
    for (int i = 1; i < in_a_row; ++i) {
      const int rest = in_a_row - i;
      const Bits left = hn::LoadU(d, marks - i * step);
      const Bits right = hn::LoadU(d, marks + rest * step);
      const std::array before{left, up(left, i), down(left, i), up(own, i)};
      const std::array after{right, down(right, rest), up(right, rest), down(own, rest)};
      for (std::size_t way = 0; way < directions; ++way) {
        run_before[way] = hn::And(run_before[way], before[way]);
        found[way] = hn::OrAnd(run_before[way], found[way], after[way]);
      }
    }
    for (std::size_t way = 1; way < directions; ++way) found[0] = hn::Or(found[0], found[way]);
    return found[0];
  }

  /// The `threats` of so many vectors. If `step` is 1, each holds many strips of one board.
  static HWY_NOINLINE void find_threats(const Lane* marks, std::ptrdiff_t step, int vectors,
                                        int in_a_row, Lane* found) {
    with_length(in_a_row, [&](int length) HWY_ATTR __attribute__((always_inline)) {
      for (std::size_t i = 0; i < vectors * Row<Lane>::size; i += Row<Lane>::size)
        hn::StoreU(threats<4>(marks + i, step, length), d, found + i);
    });
  }

  /// Not zero if there is a line anywhere, on any shape.
  static HWY_NOINLINE Bits find_lines(const WindowPatterns& windows, const Row<Lane>* marks) {
    Bits lines = hn::Zero(d);
    for (const auto& [terms, lowest_places] : windows.patterns()) {
      Bits full = hn::Set(d, static_cast<Lane>(lowest_places));
      for (const auto [strip, shift] : terms)
        full = hn::And(full, down(marks[strip].load(), shift));
      lines = hn::Or(lines, full);
    }
    return lines;
  }

  /// The threats on any shape. They include the marks of each window that lacks only one.
  static HWY_NOINLINE void find_threats(const WindowPatterns& windows, const Row<Lane>* marks,
                                        std::span<Row<Lane>> found) {
    for (Row<Lane>& strip : found) strip.store(hn::Zero(d));
    for (const auto& [terms, lowest_places] : windows.patterns()) {
      Bits lacks_none = hn::Set(d, static_cast<Lane>(lowest_places));
      Bits lacks_one = lacks_none;  // Or none.
      for (const auto [strip, shift] : terms) {
        const Bits has = down(marks[strip].load(), shift);
        lacks_one = hn::OrAnd(lacks_none, lacks_one, has);
        lacks_none = hn::And(lacks_none, has);
      }
      for (const auto [strip, shift] : terms)
        found[strip].store(hn::Or(found[strip].load(), up(lacks_one, shift)));
    }
  }

  /// Bit number `n`, from 0. It counts the bits in fields of 1, 2, 4, ... places, and then goes
  /// down that tree, shifting the half that it chooses to the bottom.
  static HWY_INLINE Bits nth_bit(Bits bits, Bits n) {
    constexpr int levels = std::countr_zero(8 * sizeof(Lane));
    constexpr hn::RebindToSigned<hn::ScalableTag<Lane>> small;  // x86 compares those faster.
    const auto all = [](std::uint64_t value)
                         HWY_ATTR { return hn::Set(d, static_cast<Lane>(value)); };
    std::array<Bits, levels> counts{bits};
#pragma GCC unroll 5
    for (int level = 1; level < levels; ++level) {
      const int half = 1 << (level - 1);
      const Bits lower_halves = all(UINT32_MAX / ((1U << half) + 1));
      const Bits finer = counts[level - 1];
      counts[level] =
          hn::Add(hn::And(finer, lower_halves), hn::And(down(finer, half), lower_halves));
    }
    Bits bit = all(1);
#pragma GCC unroll 5
    for (int level = levels - 1; level >= 0; --level) {
      const int half = 1 << level;
      const Bits in_lower_half = hn::And(counts[level], all((1U << half) - 1));
      const auto stays =
          hn::RebindMask(d, hn::Gt(hn::BitCast(small, in_lower_half), hn::BitCast(small, n)));
      n = hn::IfThenElse(stays, n, hn::Sub(n, in_lower_half));
      bit = hn::IfThenElse(stays, bit, up(bit, half));
      for (int finer = 0; finer < level; ++finer)
        counts[finer] = hn::IfThenElse(stays, counts[finer], down(counts[finer], half));
    }
    return bit;
  }
};

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
#endif

#endif
