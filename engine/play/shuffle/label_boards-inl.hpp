// Plays one game per lane, on any board. It first labels each cell with the move that marks it,
// and then looks once for the line whose latest label is the earliest.
//
//   digits_[j]  move j's digit in each game: the Fisher-Yates shuffle swaps places j and j + digit
//   labels_[s]  the label of the move that marks slot s in each game, or `never`
//   track       the slots along all the paths of the shape, end to end (label_plan.hpp)
//   pair        two neighbours on the track: when one player has both, or `never`

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <limits>
#include <memory_resource>
#include <span>

#include "play/shuffle/label_plan.hpp"

#if defined(TTT_LABEL_BOARDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LABEL_BOARDS_INL
#undef TTT_LABEL_BOARDS_INL
#else
#define TTT_LABEL_BOARDS_INL
#endif

#include "play/simd/lanes-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lanes {

/// The games in a vector.
inline std::uint64_t lanes_for(const MoveLabels& labels) {
  return vector_bytes / (labels.fit_bytes() ? 1 : 2);
}

/// Measured: the longest rest of a deck that vectors search faster than scalar code indexes it.
constexpr int longest_sweep_for(std::uint64_t lanes) { return static_cast<int>(lanes * 5 / 4); }

/// A guess at the time in which one vector of games deals and labels the first `moves` of its
/// cells.
inline double labelling_ns(int cells, int moves, std::uint64_t lanes) {
  const int indexed = std::clamp(cells - longest_sweep_for(lanes), 0, moves);
  const int swept = moves - indexed;
  const double mean_sweep = cells - indexed - swept / 2.0;
  return 30 + 5.0 * moves + 0.6 * swept * mean_sweep + 0.7 * indexed * static_cast<double>(lanes);
}

template <class Label>
class Boards {
 public:
  static constexpr hn::ScalableTag<Label> d{};
  using Labels = hn::Vec<hn::ScalableTag<Label>>;

  static constexpr Label never = std::numeric_limits<Label>::max();

  /// For starts with up to so many empty cells. It has so many `spare_rows` for its user.
  Boards(const LabelPlan& empty, int cells, int spare_rows = 0)
      : digits_(rows(cells)),
        labels_(rows(cells + 3)),
        block_(rows(empty.tracks.empty() ? 0 : empty.tracks.back().pairs)),
        spare_(rows(spare_rows)) {}

  /// The plan must outlast its games.
  void follow(const LabelPlan& plan) {
    plan_ = &plan;
    labels_[plan.movers_slot()].store(hn::Set(d, 0));
    labels_[plan.opponents_slot()].store(hn::Set(d, 1));
    labels_[plan.gap_slot()].store(hn::Set(d, never));
  }

  std::span<Row<Label>> digits(int cells) { return digits_.first(cells); }
  std::span<Row<Label>> labels() { return labels_; }
  std::span<Row<Label>> spare_rows() { return spare_; }

  /// Gives deck place j the label of move j, for the first `moves` of a deck of so many `cells`.
  /// Undoing the swaps, last first, then carries each label back to the slot that its move marks.
  HWY_NOINLINE void label_slots(int cells, int moves, MoveLabels of_moves) {
    move_labels_ = of_moves;
    constexpr int longest_sweep = longest_sweep_for(Row<Label>::size);
    constexpr int group = 4;
    for (int place = moves; place < cells; ++place) labels_[place].store(hn::Set(d, never));
    int end = moves;
    for (; end >= group && cells - end < longest_sweep; end -= group) sweep<group>(end - 1, cells);
    for (; end > 0 && cells - end < longest_sweep; --end) sweep<1>(end - 1, cells);
    for (; end > 0; --end) swap_lane_by_lane(end - 1);
    assert(has_each_label_once(cells, moves));
  }

  /// The label of the move that makes each game's first line, or `never`.
  [[nodiscard]] HWY_NOINLINE Labels first_lines() const {
    Labels first = hn::Set(d, never);
    for (const Track& track : plan_->tracks) first = hn::Min(first, first_line_on(track));
    return first;
  }

 private:
  [[nodiscard]] HWY_INLINE Label label_of(int move) const {
    return static_cast<Label>(move_labels_.of(move));
  }

  // They are not cleared, since each is written before it is read.
  std::span<Row<Label>> rows(std::size_t count) {
    return {std::pmr::polymorphic_allocator<Row<Label>>(&memory_).allocate(count), count};
  }

  // By their sum, which any lost or doubled label would change.
  [[nodiscard]] bool has_each_label_once(int cells, int moves) const {
    Labels sum = hn::Zero(d);
    for (int place = 0; place < cells; ++place) {
      sum = hn::Add(sum, labels_[place].load());
      sum = hn::Sub(sum, hn::Set(d, place < moves ? label_of(place) : never));
    }
    return hn::AllTrue(d, hn::Eq(sum, hn::Zero(d)));
  }

  // Undoes `group` swaps, from move `last` down, in one pass over the rest of the deck.
  template <int group>
  HWY_INLINE void sweep(int last, int cells) {
    const std::span<Row<Label>> labels = labels_;
    std::array<Labels, group> partner;  // The place that the move swaps with.
    std::array<Labels, group> own;      // The move's label, which goes there.
    std::array<Labels, group> taken;    // The label that comes from there.
    for (int i = 0; i < group; ++i) {
      partner[i] = hn::Add(digits_[last - i].load(), hn::Set(d, static_cast<Label>(last - i)));
      own[i] = hn::Set(d, label_of(last - i));
      taken[i] = own[i];
    }
    const auto undo_swaps = [&](Labels label, Labels place, int from) HWY_ATTR {
      for (int i = from; i < group; ++i) {
        const auto here = hn::Eq(partner[i], place);
        taken[i] = hn::IfThenElse(here, label, taken[i]);
        label = hn::IfThenElse(here, own[i], label);
      }
      return label;
    };
    Labels place = hn::Set(d, static_cast<Label>(last));
    for (Row<Label>& row : labels.subspan(last + 1, cells - last - 1)) {
      place = hn::Add(place, hn::Set(d, 1));
      row.store(undo_swaps(row.load(), place, 0));
    }
    for (int i = 0; i < group; ++i) {
      labels[last - i].store(undo_swaps(taken[i], hn::Set(d, static_cast<Label>(last - i)), i + 1));
    }
  }

  // A word's worth of lanes at a time, with all their loads before any store. Lane by lane, each
  // load would wait for the store before it, on a CPU that may not guess whether they overlap.
  HWY_INLINE void swap_lane_by_lane(int move) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::size_t at_once = sizeof(std::uint64_t) / sizeof(Label);
    Row<Label>* const rest = &labels_[move];
    const Row<Label>& digits = digits_[move];
    const Label own = label_of(move);
    rest->store(hn::Set(d, own));
#pragma GCC unroll 64
    for (std::size_t first = 0; first < Row<Label>::size; first += at_once) {
      std::array<Label*, at_once> partners;
      std::uint64_t taken = 0;
      for (std::size_t i = 0; i < at_once; ++i)
        partners[i] = &rest[digits.lane[first + i]].lane[first + i];
      for (std::size_t i = 0; i < at_once; ++i)
        taken |= std::uint64_t{*partners[i]} << i * 8 * sizeof(Label);
      for (Label* const partner : partners) *partner = own;
      std::memcpy(&rest->lane[first], &taken, sizeof taken);
    }
  }

  // The usual lengths get their block in registers.
  [[nodiscard]] HWY_INLINE Labels first_line_on(const Track& track) const {
    switch (track.pairs) {
      case 2:
        return search(track, std::array<Labels, 2>());
      case 3:
        return search(track, std::array<Labels, 3>());
      case 4:
        return search(track, std::array<Labels, 4>());
      case 5:
        return search(track, std::array<Labels, 5>());
      case 6:
        return search(track, std::array<Labels, 6>());
      default:
        return search(track, std::span(reinterpret_cast<Labels*>(block_.data()), track.pairs));
    }
  }

  // Two neighbours are one player's from the later of their labels on, or never. A line is complete
  // at the latest of its pairs. Van Herk's sliding maximum takes three steps per cell for any
  // length: cut into blocks, a window is the tail of one block and the head of the next.
  // `block` is room for this block's pairs, which take the places of the last block's tails.
  template <class Block>
  [[nodiscard]] HWY_INLINE Labels search(const Track& track, Block&& block) const {
    const int pairs = static_cast<int>(block.size());
    assert((track.slots.size() - 1) % pairs == 0);
    for (Labels& pair : block) pair = hn::Set(d, never);

    Labels first = hn::Set(d, never);  // The earliest line so far.
    Labels previous = labels_[track.slots.front()].load();
    for (auto slot = track.slots.begin() + 1; slot != track.slots.end();) {
      Labels head = hn::Zero(d);  // The latest of this block's pairs so far.
#pragma GCC unroll 6
      for (int i = 0; i < pairs; ++i) {
        const Labels label = labels_[*slot++].load();
        const auto rivals = hn::TestBit(hn::Xor(label, previous), hn::Set(d, 1));
        block[i] = latest_unless(rivals, label, previous);
        previous = label;
        head = i == 0 ? block[i] : hn::Max(head, block[i]);
        first = hn::Min(first, i + 1 < pairs ? hn::Max(block[i + 1], head) : head);
      }
      for (int i = pairs - 2; i > 0; --i) block[i] = hn::Max(block[i], block[i + 1]);
    }
    return first;
  }

  template <class Mask>
  static HWY_INLINE Labels latest_unless(Mask rivals, Labels a, Labels b) {
    if constexpr (HWY_TARGET <= HWY_AVX3) {  // A masked maximum is one instruction.
      return hn::IfThenElse(rivals, hn::Set(d, never), hn::Max(a, b));
    } else {
      return hn::Or(hn::VecFromMask(d, rivals), hn::Max(a, b));
    }
  }

  // The heap would take longer over a small board's rows than a few games do.
  alignas(Row<Label>) std::array<std::byte, 1 << 15> room_;
  std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
  const LabelPlan* plan_ = nullptr;
  MoveLabels move_labels_;
  std::span<Row<Label>> digits_;
  std::span<Row<Label>> labels_;
  std::span<Row<Label>> block_;  // For long windows.
  std::span<Row<Label>> spare_;
};

}  // namespace ttt::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();
#endif

#endif
