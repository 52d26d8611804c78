// Tells each lane of lane_games-inl.hpp when its mover changes.

#include <cstdint>
#include <vector>

#include "game/board.hpp"

#if defined(TTT_LANE_SCHEDULE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LANE_SCHEDULE_INL
#undef TTT_LANE_SCHEDULE_INL
#else
#define TTT_LANE_SCHEDULE_INL
#endif

#include "play/simd/lanes-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lane_bitboards {

inline constexpr int stage_moves = 4;  // Even, so that with XO each stage begins with side 0.

/// By the empty cells before a stage, a bit for each of its moves after which the mover changes.
/// It is empty for XO.
class Schedule {
 public:
  explicit Schedule(const Board& empty) {
    if (empty.turns().alternate()) return;
    const int cells = empty.empty_count();
    changes_.resize((cells / block + 1) * block);
    for (int marks = 0; marks < cells; ++marks) {
      for (int move = 0; move < stage_moves; ++move) {
        if (empty.mover(marks + move) == empty.mover(marks + move + 1)) continue;
        changes_[cells - marks] |= static_cast<std::uint8_t>(1 << move);
      }
    }
  }

  /// Each lane's entry. A vector can look up only one block of bytes at a time.
  template <class D>
  [[nodiscard]] HWY_INLINE hn::Vec<D> at(D d, hn::Vec<D> empty_cells) const {
    using Lane = hn::TFromD<D>;
    constexpr hn::ScalableTag<std::uint8_t> bytes;
    const auto place = hn::And(empty_cells, hn::Set(d, block - 1));
    const auto first = hn::Sub(empty_cells, place);
    auto found = hn::Zero(d);
    for (std::size_t i = 0; i < changes_.size(); i += block) {
      const auto entries = hn::TableLookupBytes(hn::LoadDup128(bytes, &changes_[i]), place);
      found = hn::IfThenElse(hn::Eq(first, hn::Set(d, static_cast<Lane>(i))), entries, found);
    }
    return found;
  }

 private:
  static constexpr int block = 16;

  std::vector<std::uint8_t> changes_;
};

}  // namespace ttt::HWY_NAMESPACE::lane_bitboards
HWY_AFTER_NAMESPACE();
#endif

#endif
