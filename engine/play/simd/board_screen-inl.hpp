// The screen of board_screen.hpp.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "play/simd/board_screen.hpp"

#if defined(TTT_BOARD_SCREEN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_BOARD_SCREEN_INL
#undef TTT_BOARD_SCREEN_INL
#else
#define TTT_BOARD_SCREEN_INL
#endif

#include "play/simd/lanes-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

/// A bit for each cell of some boards.
class CellBits {
 public:
  static constexpr std::size_t most_cells = 2 * Size::most_cells;
  static constexpr std::size_t at_once = 56;  // A word, less a shift within its first byte.

  template <class D>
  HWY_INLINE void set(std::size_t first, D d, hn::Mask<D> mask) {
    hn::StoreMaskBits(d, mask, &bytes_[first / 8]);
  }
  [[nodiscard]] HWY_INLINE std::uint64_t from(std::size_t first) const {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes_[first / 8], sizeof word);
    return word >> first % 8;
  }

 private:
  std::array<std::uint8_t, most_cells / 8 + 16> bytes_;
};

// X is 1 and O is 2, so the AND of a window's marks is 0 unless they are a line.
HWY_INLINE void sort_cells(const BoardScreen& screen, int in_a_row, std::span<const Mark> marks,
                           CellBits& xs, CellBits& os, CellBits& faults) {
  static_assert(static_cast<int>(Mark::x) == 1 && static_cast<int>(Mark::o) == 2);
  constexpr hn::ScalableTag<std::uint8_t> d;
  constexpr std::size_t width = hn::MaxLanes(d);
  const std::size_t cells = screen.cells;
  const std::ptrdiff_t down = screen.width;
  const std::uint8_t* const needs_support = screen.needs_support.data();
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(marks.data());
  // It is called with each vector's first byte, and with that byte's cell.
  const auto for_each_vector = [&](const auto& visit) HWY_ATTR {
    const std::size_t step = width % cells;
    for (std::size_t first = 0, cell = 0; first < marks.size(); first += width) {
      visit(first, cell);
      cell += step - (cell + step < cells ? 0 : cells);
    }
  };

  // Not zero where a mark would be a fault.
  alignas(width) std::array<std::uint8_t, CellBits::most_cells> forbidden;
  for_each_vector([&](std::size_t first, std::size_t cell) HWY_ATTR {
    const auto is_empty_below = hn::Eq(hn::LoadU(d, bytes + first + down), hn::Zero(d));
    hn::Store(hn::IfThenElseZero(is_empty_below, hn::LoadU(d, needs_support + cell)), d,
              &forbidden[first]);
  });
  for (const BoardScreen::Pattern& pattern : screen.patterns) {
    const int* __restrict const offsets = pattern.offsets.data();
    const std::uint8_t* const is_first_cell = pattern.is_first_cell.data();
    const std::size_t others = in_a_row > 0 ? in_a_row - 1 : pattern.offsets.size();
    for_each_vector([&](std::size_t first, std::size_t cell) HWY_ATTR {
      auto rest = hn::LoadU(d, is_first_cell + cell);
      for (std::size_t i = 0; i < others; ++i)
        rest = hn::And(rest, hn::LoadU(d, bytes + first + offsets[i]));
      hn::Store(hn::Or(rest, hn::Load(d, &forbidden[first])), d, &forbidden[first]);
    });
  }
  for (std::size_t first = 0; first < marks.size(); first += width) {
    const auto some = hn::LoadU(d, bytes + first);
    const auto bad =
        hn::OrAnd(hn::SaturatedSub(some, hn::Set(d, 2)), hn::Load(d, &forbidden[first]), some);
    xs.set(first, d, hn::Eq(some, hn::Set(d, 1)));
    os.set(first, d, hn::Eq(some, hn::Set(d, 2)));
    faults.set(first, d, hn::Ne(bad, hn::Zero(d)));
  }
}

inline void count_empty_cells(const BoardScreen& screen, const Mark* marks, std::span<int> counts) {
  const std::size_t cells = screen.cells;
  CellBits xs;
  CellBits os;
  CellBits faults;
  while (!counts.empty()) {
    const std::span some = counts.first(std::min(counts.size(), CellBits::most_cells / cells));
    with_length(screen.in_a_row, [&](int in_a_row) HWY_ATTR __attribute__((always_inline)) {
      sort_cells(screen, in_a_row, {marks, some.size() * cells}, xs, os, faults);
    });
    for (std::size_t first = 0; int& count : some) {
      std::size_t x_marks = 0;
      std::size_t o_marks = 0;
      std::uint64_t bad = 0;
      const auto add = [&](std::size_t bits) HWY_ATTR {
        const std::uint64_t own = (std::uint64_t{1} << bits) - 1;
        x_marks += std::popcount(xs.from(first) & own);
        o_marks += std::popcount(os.from(first) & own);
        bad |= faults.from(first) & own;
        first += bits;
      };
      for (std::size_t word = 0; word < cells / CellBits::at_once; ++word) add(CellBits::at_once);
      add(cells % CellBits::at_once);
      const bool is_legal = bad == 0 && x_marks == screen.xs_due[x_marks + o_marks];
      count = is_legal ? static_cast<int>(cells - x_marks - o_marks) : 0;
    }
    marks += some.size() * cells;
    counts = counts.subspan(some.size());
  }
}

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
#endif

#endif
