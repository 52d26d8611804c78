// The plan and the costs of the two kernels that label cells with their moves. lane_labels-inl.hpp
// and bit_sliced_labels-inl.hpp play their games.

#include <algorithm>
#include <bit>
#include <cassert>

#include "play/kernel.hpp"

namespace ttt {
namespace {

std::vector<Deal> deals_for(int cells) {
  std::vector<Deal> deals;
  deals.reserve(cells / 2 + 1);
  for (const Batch& batch : batches_for(cells)) {
    Deal& deal = deals.emplace_back(Deal{batch});
    for (int move = batch.first_move; move < batch.end_move; ++move) {
      const bool fits_first =
          deal.second.moves == 0 && deal.first.product * (cells - move) <= UINT16_MAX;
      Deal::Run& run = fits_first ? deal.first : deal.second;
      assert(run.product * (cells - move) <= UINT16_MAX);  // As a batch's product is at most 2^24.
      run = {static_cast<std::uint16_t>(run.moves + 1),
             static_cast<std::uint16_t>(run.product * (cells - move))};
    }
  }
  return deals;
}

// For each cell: its slot, and above that a bit for the mover's mark and one for the opponent's.
std::vector<std::uint32_t> slots_of(const Board& start, const LabelPlan& plan) {
  const Mark mover = start.mover();
  std::array<std::uint32_t, 3> slot_by_mark{};
  slot_by_mark[static_cast<int>(mover)] = 1U << 16 | plan.movers_slot();
  slot_by_mark[static_cast<int>(opponent(mover))] = 1U << 17 | plan.opponents_slot();
  std::vector<std::uint32_t> slot_of(start.size().cells());
  for (std::uint32_t empty = 0, cell = 0; const Mark mark : start.marks()) {
    const std::uint32_t is_empty = mark == Mark::none ? 1 : 0;
    slot_of[cell++] = slot_by_mark[static_cast<int>(mark)] | empty * is_empty;
    empty += is_empty;
  }
  return slot_of;
}

class LabellingKernel : public Kernel {
 public:
  using Kernel::Kernel;

 protected:
  template <class Play>
  [[nodiscard]] Tally with_plan(const Board& start, const Play& play) const {
    return start.is_empty() ? play(empty_) : play(LabelPlan(start, stretches_));
  }
  // A guess at how many of the board's windows are still open.
  static double open_share(const Board& start) {
    return static_cast<double>(start.empty_count()) / start.size().cells();
  }

  const std::uint64_t vector_bytes_ = context_.routines->vector_bytes;
  const std::vector<Window> stretches_ = stretches(context_.rules.board, context_.rules.in_a_row);
  const LabelPlan empty_{context_.empty, stretches_};
};

class LaneLabelKernel final : public LabellingKernel {
 public:
  explicit LaneLabelKernel(const KernelContext& context)
      : LabellingKernel(context, "lane_labels", Detail::winners) {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    const std::uint64_t games = lanes(piece.start);
    return Cost{best_horizon(piece.start).first, 0, games, 4 * games};
  }

  [[nodiscard]] Tally play(const Piece& piece, const OnProgress& /*on_progress*/) const override {
    return with_plan(piece.start, [&](const LabelPlan& plan) {
      return context_.routines->play_lane_labels(plan, best_horizon(piece.start).second, piece);
    });
  }

 private:
  [[nodiscard]] std::uint64_t lanes(const Board& start) const {
    return vector_bytes_ / (start.empty_count() <= LabelPlan::most_byte_cells ? 1 : 2);
  }

  // A game's nanoseconds, and the horizon that makes them fewest. The sample's games that outlast
  // the start's marks stand in for its own.
  [[nodiscard]] std::pair<double, int> best_horizon(const Board& start) const {
    constexpr double move_ns = 0.9;
    constexpr double slot_ns = 1.5;
    const int cells = start.empty_count();
    const double search_ns = static_cast<double>(empty_.track.size()) * open_share(start) *
                             slot_ns / static_cast<double>(lanes(start));
    const double full_ns = search_ns + cells * move_ns;
    std::pair best(full_ns, cells);
    // A short deck is swept whole, so stopping early would save next to nothing.
    if (std::cmp_less_equal(cells, vector_bytes_)) return best;

    const int marks = empty_.cells - cells;
    const std::span longer(std::ranges::upper_bound(context_.lengths, marks),
                           context_.lengths.end());
    // One more is taken to be open than was seen: longer games than any in the sample do happen.
    auto open = static_cast<double>(longer.size());
    const double second_try_ns = full_ns / std::max(open, 1.0);
    for (const int length : longer) {
      const int horizon = length - marks;
      best = std::min(best, {search_ns + horizon * move_ns + open-- * second_try_ns, horizon});
    }
    return best;
  }
};

class BitSlicedLabelKernel final : public LabellingKernel {
 public:
  explicit BitSlicedLabelKernel(const KernelContext& context)
      : LabellingKernel(context, "bit_sliced_labels") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    const int cells = piece.start.empty_count();
    if (cells > LabelPlan::most_plane_cells) return std::nullopt;
    const std::uint64_t games = 8 * vector_bytes_;
    const double bits = std::bit_width<unsigned>(cells - 1);
    const double block_ns =
        bits * (0.15 * cells * cells + 0.2 * window_cells_ * open_share(piece.start));
    return Cost{.game_ns = 0.25 * cells + block_ns / static_cast<double>(games),
                .start_ns = 500 + 0.4 * cells * static_cast<double>(games),
                .at_once = games,
                .smallest_piece = 4 * games};
  }

  [[nodiscard]] Tally play(const Piece& piece, const OnProgress& /*on_progress*/) const override {
    return with_plan(piece.start, [&](const LabelPlan& plan) {
      return context_.routines->play_bit_sliced_labels(plan, Stream(piece.seed), piece.range);
    });
  }

 private:
  double window_cells_ =
      static_cast<double>(windows(context_.rules.board, context_.rules.in_a_row).size()) *
      context_.rules.in_a_row;
};

bool can_label(const KernelContext& context) {
  return context.rules.use_only<&Rules::board, &Rules::in_a_row>() && context.rules.in_a_row > 1 &&
         context.routines->play_lane_labels != nullptr && !context.lengths.empty();
}

}  // namespace

LabelPlan::LabelPlan(const Board& start, std::span<const Window> stretches)
    : cells(start.empty_count()), pairs(start.in_a_row() - 1), deals(deals_for(cells)) {
  const std::vector<std::uint32_t> slot_of = slots_of(start, *this);
  const auto gap = static_cast<std::uint16_t>(gap_slot());
  track.resize(directions.size() * slot_of.size() + stretches.size() + pairs + 2);
  std::uint16_t* end = track.data();
  for (const Window whole : stretches) {
    assert(whole.length > pairs);
    std::array<std::uint64_t, 2> holds{};  // For each side, a bit for each place with its mark,
    for (int place = whole.length - 1; place >= 0; --place) {
      const std::uint32_t slot = slot_of[whole.cell(place)];
      holds = {2 * holds[0] + (slot >> 16 & 1), 2 * holds[1] + (slot >> 17)};
    }
    // and now for each place that starts a window with one.
    for (int i = 0; i < pairs; ++i) holds = {holds[0] | holds[0] >> 1, holds[1] | holds[1] >> 1};
    std::uint64_t covered =
        ~(holds[0] & holds[1]) & ((std::uint64_t{1} << (whole.length - pairs)) - 1);
    for (int i = 0; i < pairs; ++i) covered |= covered << 1;
    if (covered == 0) continue;
    // From the first open window to the last. Those between that are not open find no line.
    const int last = 63 - std::countl_zero(covered);
    for (int place = std::countr_zero(covered); place <= last; ++place)
      *end++ = static_cast<std::uint16_t>(slot_of[whole.cell(place)]);
    *end++ = gap;
  }
  track.resize(std::max<std::ptrdiff_t>(end - track.data() - 1, 0));
  while (track.empty() || (track.size() - 1) % pairs != 0) track.push_back(gap);
}

std::vector<std::uint16_t> LabelPlan::windows() const {
  std::vector<std::uint16_t> slots;
  slots.reserve(track.size() * (pairs + 1));
  for (auto first = track.begin(); track.end() - first > pairs; ++first) {
    const std::span window(first, pairs + 1);
    const auto has = [&](int slot) { return std::ranges::count(window, slot) > 0; };
    if (!has(gap_slot()) && !(has(movers_slot()) && has(opponents_slot())))
      slots.insert(slots.end(), window.begin(), window.end());
  }
  return slots;
}

std::unique_ptr<Kernel> lane_label_kernel(const KernelContext& context) {
  return can_label(context) ? std::make_unique<LaneLabelKernel>(context) : nullptr;
}

std::unique_ptr<Kernel> bit_sliced_label_kernel(const KernelContext& context) {
  return can_label(context) ? std::make_unique<BitSlicedLabelKernel>(context) : nullptr;
}

}  // namespace ttt
