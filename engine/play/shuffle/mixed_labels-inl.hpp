// For tasks of few games. The lanes hold games from any starts that have equally many empty cells,
// so that their digits have the same ranges. Each lane's labels are then spread out from its slots
// to its own empty cells. So no start needs a plan, and the empty board's finds the first lines.
//
//   marks   for each cell, its mark in each lane's start
//   shifts  for each cell, how many before it are marked: so far is it from its slot

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "play/shuffle/label_kernel.hpp"

#if defined(TTT_MIXED_LABELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_MIXED_LABELS_INL
#undef TTT_MIXED_LABELS_INL
#else
#define TTT_MIXED_LABELS_INL
#endif

#include "play/shuffle/digits-inl.hpp"
#include "play/shuffle/label_boards-inl.hpp"
#include "play/simd/lane_generators-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::mixed_labels {
using namespace lanes;

template <class Label>
class Games {
 public:
  explicit Games(const LabelPlan& empty_board)
      : empty_board_(empty_board), cells_(empty_board.cells), boards_(empty_board, cells_, cells_) {
    boards_.follow(empty_board);
    std::ranges::fill(boards_.spare_rows(), Row<Label>());
  }

  void play(std::span<const Task> tasks) {
    // The tasks with each number of empty cells are chained together, in their order.
    constexpr std::uint32_t no_task = UINT32_MAX;
    std::vector<std::uint32_t> links(tasks.size() + cells_ + 1, no_task);
    const std::span next_task = std::span(links).first(tasks.size());
    const std::span first_task = std::span(links).last(cells_ + 1);
    for (auto i = static_cast<std::uint32_t>(tasks.size()); i-- > 0;) {
      std::uint32_t& first = first_task[tasks[i].start.empty_cells];
      next_task[i] = first;
      first = i;
    }

    for (empty_cells_ = 1; empty_cells_ <= cells_; ++empty_cells_) {
      if (first_task[empty_cells_] == no_task) continue;
      const Leap to_next_game = unit_leap(first_batches[empty_cells_].batches);
      for (std::uint32_t i = first_task[empty_cells_]; i != no_task; i = next_task[i]) {
        add(tasks[i], to_next_game);
      }
      if (lanes_ > 0) play_lanes();
    }
  }

 private:
  static constexpr hn::ScalableTag<Label> d{};
  static constexpr std::size_t width = Row<Label>::size;
  static constexpr Label never = Boards<Label>::never;

  HWY_INLINE void add(const Task& task, Leap unit_to_next_game) {
    const Stream stream(task.seed);
    const Leap to_next_game = stream.leap(unit_to_next_game);
    const std::uint64_t increment = generators_.increment_of(stream);
    std::uint64_t state = stream.state_at(task.range.first * first_batches[empty_cells_].batches);
    for (Range games = task.range; games.size() > 0;) {
      std::size_t lane = lanes_;
      if (lane == 0 || task_of_[lane - 1]->start.marks != task.start.marks) copy_marks(task.start);
      for (; lane < width && games.size() > 0; ++lane) {
        task_of_[lane] = &task;
        game_of_[lane] = games.first++;
        generators_.set(lane, state, increment);
        state = to_next_game(state);
      }
      lanes_ = lane;
      if (lanes_ == width) play_lanes();
    }
  }

  // Into all the lanes that are still free.
  HWY_INLINE void copy_marks(Start start) {
    const auto is_taken = hn::FirstN(d, lanes_);
    for (const Mark* mark = start.marks; Row<Label> & row : boards_.spare_rows())
      row.store(hn::IfThenElse(is_taken, row.load(), hn::Set(d, static_cast<Label>(*mark++))));
    movers_.store(
        hn::IfThenElse(is_taken, movers_.load(), hn::Set(d, static_cast<Label>(start.mover))));
  }

  void play_lanes() {
    const MoveLabels labels = empty_board_.labels_for(empty_cells_);
    deal();
    boards_.label_slots(empty_cells_, empty_cells_, labels);
    spread_labels();
    Row<Label> ends;
    ends.store(boards_.first_lines());
    const std::size_t games = lanes_;
    for (std::size_t lane = 0; lane < games; ++lane) {
      const bool has_line = ends.lane[lane] != never;
      const int label = has_line ? ends.lane[lane] : MoveLabels::first;
      task_of_[lane]->count_game(game_of_[lane], labels.move_with(label) + 1, has_line);
    }
    lanes_ = 0;
  }

  HWY_INLINE void deal() {
    const std::uint64_t batches = first_batches[empty_cells_].batches;
    for (int move = 0, t = 0; move < empty_cells_; ++t) {
      const Deal deal(move, empty_cells_);
      std::array words = generators_.next();
      replace_rejected(words, deal.batch, [&](std::size_t lane) {
        if (lane >= lanes_) return 0U;
        return Stream(task_of_[lane]->seed).replacement(game_of_[lane] * batches + t, deal.batch);
      });
      take_digits(words, deal, boards_.digits(empty_cells_));
      move = deal.batch.end_move;
    }
  }

  // Moves each label up by its cell's shift, a power of two at a time and the largest first. A
  // shift grows by at most 1 from cell to cell, so the cells that a label passes agree on the bits
  // that have moved it. This is `expand`, as in Warren's Hacker's Delight.
  HWY_INLINE void spread_labels() {
    const std::span marks = boards_.spare_rows();
    const std::span shifts = boards_.digits(cells_);  // The digits are used up.
    const std::span labels = boards_.labels();
    auto shift = hn::Zero(d);
    for (std::size_t cell = 0; cell < marks.size(); ++cell) {
      shifts[cell].store(shift);
      shift = hn::Add(shift, hn::Min(marks[cell].load(), hn::Set(d, 1)));
    }
    for (std::size_t by = std::bit_floor(marks.size() - empty_cells_); by > 0; by /= 2) {
      for (std::size_t cell = marks.size() - 1; cell >= by; --cell) {
        const auto moves = hn::TestBit(shifts[cell].load(), hn::Set(d, static_cast<Label>(by)));
        labels[cell].store(hn::IfThenElse(moves, labels[cell - by].load(), labels[cell].load()));
      }
    }
    const auto movers = movers_.load();
    for (std::size_t cell = 0; cell < marks.size(); ++cell) {
      const auto mark = marks[cell].load();
      labels[cell].store(hn::IfThenElse(hn::Eq(mark, hn::Zero(d)), labels[cell].load(),
                                        hn::Min(hn::Xor(mark, movers), hn::Set(d, 1))));
    }
  }

  const LabelPlan& empty_board_;
  const int cells_;
  int empty_cells_ = 0;    // Of the games in the lanes,
  std::size_t lanes_ = 0;  // and their number.
  std::array<const Task*, width> task_of_;
  std::array<std::uint64_t, width> game_of_;
  Row<Label> movers_{};
  LaneGenerators<Label> generators_{1};
  Boards<Label> boards_;  // Its spare rows hold the marks.
};

class MixedLabelKernel final : public LabelKernel {
 public:
  explicit MixedLabelKernel(const KernelContext& context)
      : LabelKernel(context, "mixed_labels", Detail::endings) {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const int cells = load.start.empty_cells;
    const double vector_ns =
        search_ns() + 3 * empty_.cells + labelling_ns(cells, cells, lanes_for(empty_.labels));
    // Each number of empty cells leaves a vector partly filled.
    const auto numbers = static_cast<double>(
        std::min<std::size_t>(load.start.empty_cells - load.fewest_empty_cells + 1, load.tasks));
    return Cost{.game_ns = 4 + vector_ns / static_cast<double>(lanes_for(empty_.labels)),
                .task_ns = 5 + 0.4 * empty_.cells,
                .call_ns = 100 + (0.5 + numbers) / 2 * vector_ns,
                .fewest_games = lanes_for(empty_.labels)};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    if (empty_.labels.fit_bytes()) return Games<std::uint8_t>(empty_).play(tasks);
    Games<std::uint16_t>(empty_).play(tasks);
  }
};

}  // namespace ttt::HWY_NAMESPACE::mixed_labels
HWY_AFTER_NAMESPACE();
#endif

#endif
