// The method of label_boards-inl.hpp, bit-sliced, for up to 64 empty cells. It deals its
// digits in lanes, and then a label takes as many planes as a move's number has bits. Move j's
// label is j, and its owner has a plane of its own.
//
//   digits_    eight rows of games as bytes, which `transposed` turns into planes move by move
//   slots_[s]  the label of the move that marks slot s, and where it stands in the search
//   windows_   for each window, the games in which one player gets all of it
//   first      the label of the move that makes the first line, found from its top bit down

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>
#include <vector>

#include "play/shuffle/label_kernel.hpp"

#if defined(TTT_BIT_SLICED_LABELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_BIT_SLICED_LABELS_INL
#undef TTT_BIT_SLICED_LABELS_INL
#else
#define TTT_BIT_SLICED_LABELS_INL
#endif

#include "play/shuffle/digits-inl.hpp"
#include "play/simd/lanes-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::bit_sliced_labels {

using Bytes = lanes::Row<std::uint8_t>;
/// A block is eight rows of games. Game `lane` of row `i` becomes bit `i` of a plane's byte `lane`.
inline constexpr std::size_t rows = 8;

/// Swaps blocks of `size` bits across the diagonal of each 8x8 matrix: a step of its transposition.
template <int size, std::size_t count>
HWY_INLINE void swap_blocks(Sliced<count>& matrix) {
  const Plane low_blocks = hn::Set(d64, ~std::uint64_t{0} / ((1 << size) + 1));
  TTT_UNROLL
  for (std::size_t i = 0; i < count; ++i) {
    if ((i & size) != 0) continue;
    const Plane change =
        hn::And(hn::Xor(hn::ShiftRight<size>(matrix[i]), matrix[i + size]), low_blocks);
    matrix[i] = hn::Xor(matrix[i], hn::ShiftLeft<size>(change));
    matrix[i + size] = hn::Xor(matrix[i + size], change);
  }
}

/// The planes of the numbers below `range` in eight rows, which are `step` apart.
HWY_INLINE Sliced<6> transposed(const Bytes* first, std::size_t step, int range) {
  const auto row = [&](std::size_t i) HWY_ATTR { return hn::BitCast(d64, first[i * step].load()); };
  if (range <= 16) {
    Sliced<4> bits;
    for (std::size_t i = 0; i < 4; ++i) bits[i] = hn::Or(row(i), hn::ShiftLeft<4>(row(i + 4)));
    swap_blocks<2>(bits);
    swap_blocks<1>(bits);
    return {bits[0], bits[1], bits[2], bits[3], no_games(), no_games()};
  }
  Sliced<rows> bits;
  for (std::size_t i = 0; i < rows; ++i) bits[i] = row(i);
  swap_blocks<4>(bits);
  swap_blocks<2>(bits);
  swap_blocks<1>(bits);
  return {bits[0], bits[1], bits[2], bits[3], bits[4], bits[5]};
}

/// A number below 2^`bits`, decoded in two halves, so that one AND tells where it has some value.
template <int bits>
class Decoded {
 public:
  template <std::size_t planes>
  HWY_INLINE Decoded(const Sliced<planes>& number, Plane games) {
    decode<3>(&number[0], all_games(), low_);
    decode<bits - 3>(&number[3], games, high_);
  }

  [[nodiscard]] HWY_INLINE Plane equals(unsigned value) const {
    return hn::And(low_[value % 8], high_[value / 8]);
  }

 private:
  template <int count>
  static HWY_INLINE void decode(const Plane* number, Plane games, Sliced<1U << count>& equal) {
    equal[0] = games;
    TTT_UNROLL
    for (int bit = 0; bit < count; ++bit) {
      TTT_UNROLL
      for (int value = 0; value < 1 << bit; ++value) {
        equal[value + (1 << bit)] = hn::And(number[bit], equal[value]);
        equal[value] = hn::AndNot(number[bit], equal[value]);
      }
    }
  }

  Sliced<8> low_;
  Sliced<1U << (bits - 3)> high_;
};

template <int bits>
class Blocks {
 public:
  /// Starts to count afresh, in the memory that it has. The plan must outlast its games.
  void follow(const LabelPlan& plan, std::span<const Mark> movers) {
    plan_ = &plan;
    places_ = plan.cells + plan.cells % 2;
    assert(places_ <= 1 << bits);
    digits_.assign(rows * places_, Bytes());
    slots_.resize(plan.gap_slot());
    wins_.fill(no_games());
    opponents_moves_.clear();
    for (unsigned move = 0; move < movers.size(); ++move) {
      if (movers[move] != movers.front()) opponents_moves_.push_back(move);
    }
    do_sides_alternate_ = std::ranges::adjacent_find(movers) == movers.end();
    list_open_windows();
  }

  /// Where row `i` of the next block is to be dealt.
  std::span<Bytes> digits(std::size_t i) {
    return std::span(digits_).subspan(i * places_, plan_->cells);
  }

  /// Plays and counts the first `games` of the block.
  void play(std::uint64_t games) {
    for (int move = places_ - 2; move >= 0; move -= 2) undo_two_swaps(move);
    find_owners();
    count_first_lines(first_of_block(games));
  }

  void count_lines(const Task& task) const {
    for (int move = 0; move < plan_->cells; ++move)
      task.count_lines(move + 1, hn::GetLane(hn::SumOfLanes(d64, wins_[move])));
  }

 private:
  // During the search for the first line, `first` is the bits of its label that are known so far.
  // The allocator is compiled for no target, and would not know how to align a plane by itself.
  struct alignas(sizeof(Plane)) Slot {
    Sliced<bits> label;
    Plane is_opponents;
    Plane is_below;    // The label's bits are below `first`,
    Plane is_at_most;  // or equal to it.
    Plane is_early;    // They are at most `first` followed by a 0.
  };

  // So many windows of one length, whose slots lie end to end.
  struct WindowGroup {
    int length;
    std::size_t count;
  };

  void list_open_windows() {
    window_slots_.clear();
    groups_.clear();
    std::size_t windows = 0;
    for (const auto& [pairs, track] : plan_->tracks) {
      WindowGroup& group = groups_.emplace_back(WindowGroup{pairs + 1, 0});
      for (auto first = track.begin(); track.end() - first > pairs; ++first) {
        const std::span window(first, group.length);
        const auto has = [&](int slot) { return std::ranges::count(window, slot) > 0; };
        if (has(plan_->gap_slot()) || (has(plan_->movers_slot()) && has(plan_->opponents_slot())))
          continue;
        window_slots_.insert(window_slots_.end(), window.begin(), window.end());
        ++group.count;
      }
      windows += group.count;
    }
    windows_.resize(windows);
  }

  // Calls `visit` with each window's entry in `windows_`, and with its slots.
  template <class Visit>
  HWY_INLINE void for_each_window(const Visit& visit) {
    const std::uint16_t* slot = window_slots_.data();
    lanes::Row<std::uint64_t>* window = windows_.data();
    for (const WindowGroup group : groups_) {
      const auto visit_all = [&](std::size_t length) HWY_ATTR __attribute__((always_inline)) {
        for (const auto* const end = window + group.count; window != end; slot += length) {
          visit(*window++, std::span(slot, length));
        }
      };
      // The usual lengths get their loops unrolled.
      group.length == 3 ? visit_all(3) : lanes::with_length(group.length, visit_all);
    }
  }

  // The marks that are there already come before every move.
  HWY_INLINE void find_owners() {
    for (Slot& slot : std::span(slots_).first(plan_->cells)) {
      slot.is_opponents = do_sides_alternate_ ? slot.label[0] : is_opponents_move(slot.label);
    }
    for (const int marks : {plan_->movers_slot(), plan_->opponents_slot()}) {
      slots_[marks].label.fill(no_games());
      slots_[marks].is_opponents = all_if(marks == plan_->opponents_slot());
    }
  }

  [[nodiscard]] HWY_INLINE Plane is_opponents_move(const Sliced<bits>& label) const {
    const Decoded<bits> move(label, all_games());
    Plane games = no_games();
    for (const unsigned number : opponents_moves_) games = hn::Or(games, move.equals(number));
    return games;
  }

  static HWY_INLINE Plane all_if(bool condition) {
    return hn::Set(d64, condition ? ~std::uint64_t{0} : 0);
  }

  static HWY_INLINE Plane first_of_block(std::uint64_t games) {
    if (HWY_LIKELY(games >= plane_games)) return all_games();
    std::array<Bytes, rows> is_wanted{};
    for (std::size_t game = 0; game < games; ++game)
      is_wanted[game / Bytes::size].lane[game % Bytes::size] = 1;
    return transposed(is_wanted.data(), 1, 2)[0];
  }

  [[nodiscard]] HWY_INLINE Decoded<bits> digit(int move) const {
    return {transposed(&digits_[move], places_, places_ - move), all_games()};
  }

  // Undoes the swaps of the odd move after `move` and then of `move`, which carries each one's
  // label back to the cell that it marks. The labels are kept xor `move`, so that this only clears
  // bits, the odd move's lowest aside. What a swap takes in exchange follows from parity: the xor
  // of all labels is known, and only the one at the move's own place is missing from it.
  HWY_INLINE void undo_two_swaps(int move) {
    assert(move % 2 == 0);
    const Decoded<bits> odd_digit = digit(move + 1);
    const Decoded<bits> even_digit = digit(move);
    Sliced<bits> change;     // From the last two moves' xor to ours.
    Sliced<bits> odd_takes;  // The label that the odd move's swap brings to its own place.
    TTT_UNROLL
    for (int bit = 0; bit < bits; ++bit) {
      change[bit] = all_if(((move ^ (move + 2)) >> bit & 1) != 0);
      odd_takes[bit] = all_if(bit == 0 && (places_ - move) % 4 != 0);
    }
    Sliced<bits> even_takes = odd_takes;

    Slot* const rest = &slots_[move];
    for (unsigned place = 2, end = places_ - move; place < end; ++place) {
      // The games in which each swaps with this place. `between` is its label after one swap.
      const Plane odd_swaps = odd_digit.equals(place - 1);
      const Plane even_swaps = even_digit.equals(place);
      TTT_UNROLL
      for (int bit = 0; bit < bits; ++bit) {
        Plane& label = rest[place].label[bit];
        const Plane between = bit == 0 ? hn::Or(odd_swaps, label)
                                       : hn::AndNot(odd_swaps, hn::Xor(label, change[bit]));
        const Plane after = hn::AndNot(even_swaps, between);
        odd_takes[bit] = hn::Xor(odd_takes[bit], between);
        even_takes[bit] = hn::Xor(even_takes[bit], after);
        label = after;
      }
    }
    TTT_UNROLL
    for (int bit = 0; bit < bits; ++bit) {
      rest[1].label[bit] = hn::AndNot(even_digit.equals(1), odd_takes[bit]);
      rest[0].label[bit] = hn::Xor(even_takes[bit], rest[1].label[bit]);
    }
  }

  // A binary search, from the top bit, for the least label by which one player owns a whole window.
  // Say that owned windows are complete at the labels 5 and 6, in three bits. None lies wholly
  // below 100, so `first` starts with 1. One lies below 110, so a 0 follows. None lies below 101,
  // so the last bit is 1, and the first line comes at 101, which is 5.
  HWY_NOINLINE void count_first_lines(Plane games) {
    const Slot* const slots = slots_.data();
    Plane is_won = no_games();
    for_each_window([&](auto& window, std::span<const std::uint16_t> its_slots) HWY_ATTR {
      Plane any_opponents = no_games();
      Plane all_opponents = all_games();
      for (const std::uint16_t slot : its_slots) {
        any_opponents = hn::Or(any_opponents, slots[slot].is_opponents);
        all_opponents = hn::And(all_opponents, slots[slot].is_opponents);
      }
      const Plane is_owned = hn::Or(hn::Not(any_opponents), all_opponents);
      window.store(is_owned);
      is_won = hn::Or(is_won, is_owned);
    });

    for (Slot& slot : slots_) {
      slot.is_below = no_games();
      slot.is_at_most = all_games();
      slot.is_early = hn::Not(slot.label[bits - 1]);
    }
    Sliced<6> first{};
    for (int bit = bits - 1;; --bit) {
      Plane has_early_line = no_games();
      for_each_window([&](const auto& window, std::span<const std::uint16_t> its_slots) HWY_ATTR {
        Plane is_line = window.load();
        for (const std::uint16_t slot : its_slots) is_line = hn::And(is_line, slots[slot].is_early);
        has_early_line = hn::Or(has_early_line, is_line);
      });
      first[bit] = hn::Not(has_early_line);
      if (bit == 0) break;
      for (Slot& slot : slots_) {
        slot.is_below = hn::Or(slot.is_below, hn::And(first[bit], slot.is_early));
        slot.is_at_most = hn::And(slot.is_at_most, hn::Or(first[bit], slot.is_early));
        slot.is_early = hn::Or(slot.is_below, hn::AndNot(slot.label[bit - 1], slot.is_at_most));
      }
    }

    const Decoded<bits> last_move(first, hn::And(is_won, games));
    for (int move = 0; move < plan_->cells; ++move)
      wins_[move] = hn::Add(wins_[move], count_games(last_move.equals(move)));
  }

  const LabelPlan* plan_ = nullptr;
  // An odd deck gets one more, whose digit is always 0 and which no move swaps with.
  int places_ = 0;
  std::vector<Bytes> digits_;
  std::vector<Slot> slots_;
  bool do_sides_alternate_ = true;
  std::vector<unsigned> opponents_moves_;
  std::vector<WindowGroup> groups_;
  std::vector<std::uint16_t> window_slots_;
  std::vector<lanes::Row<std::uint64_t>> windows_;  // Planes, in a form that `resize` can make.
  Sliced<1U << bits> wins_;  // Counts, not planes: the games won by each move, from the first.
};

class BitSlicedLabelKernel final : public LabelKernel {
 public:
  explicit BitSlicedLabelKernel(const KernelContext& context)
      : LabelKernel(context, "bit_sliced_labels") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const int cells = load.start.empty_cells;
    if (cells > 64) return std::nullopt;
    constexpr std::uint64_t games = plane_games;
    const double bits = std::bit_width<unsigned>(cells - 1);
    const double owners_ns = context_.rules.turns.alternate() ? 0 : 0.35 * cells * cells;
    const double block_ns =
        50.0 * cells + owners_ns +
        bits * (0.29 * cells * cells + 0.85 * empty_.window_cells * open_share(load.start));
    return Cost{.game_ns = block_ns / static_cast<double>(games),
                .task_ns = 500 + 0.4 * cells * static_cast<double>(games) + planning_ns(load),
                .at_once = games,
                .fewest_games = 4 * games};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    const int cells = most_empty_cells(tasks);
    if (cells <= 16) return play_with<4>(tasks);
    if (cells <= 32) return play_with<5>(tasks);
    play_with<6>(tasks);
  }

 private:
  template <int bits>
  void play_with(std::span<const Task> tasks) const {
    Blocks<bits> blocks;
    with_plans(tasks, [&](const Task& task, const LabelPlan& plan) HWY_ATTR {
      const lanes::DigitDealer<std::uint8_t> dealer(Stream(task.seed), plan.deals);
      blocks.follow(plan, context_.movers_from(task.start));
      for (auto row = dealer.block_from(task.range.first); row.first_game < task.range.end;) {
        const std::uint64_t games = task.range.end - row.first_game;
        for (std::size_t i = 0; i < rows; ++i, dealer.advance(row))
          dealer.deal(row, plan.cells, blocks.digits(i));
        blocks.play(games);
      }
      blocks.count_lines(task);
    });
  }
};

}  // namespace ttt::HWY_NAMESPACE::bit_sliced_labels
HWY_AFTER_NAMESPACE();
#endif

#endif
