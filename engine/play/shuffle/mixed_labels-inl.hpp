// For tasks of few games. The lanes hold games from any starts that have equally many empty cells,
// so that their digits have the same ranges. Each lane's labels are then spread out from its slots
// to its own empty cells. So no start needs a plan, and the empty board's finds the first lines.
//
//   marks   for each cell, its mark in each lane's start
//   shifts  for each cell, how many before it are marked: so far is it from its slot

namespace ttt::HWY_NAMESPACE::mixed_labels {
using namespace lanes;

template <class Label>
class Games {
 public:
  explicit Games(const LabelPlan& empty_board)
      : cells_(empty_board.cells), boards_(cells_, cells_) {
    boards_.follow(empty_board);
    std::ranges::fill(boards_.spare_rows(), Row<Label>());
  }

  void play(std::span<const Task> tasks) {
    // A list of tasks for each number of empty cells. The heads follow the links, and 0 ends a
    // list.
    std::vector<std::size_t> links(1 + tasks.size() + cells_);
    for (std::size_t i = tasks.size(); i > 0; --i)
      links[i] = std::exchange(links[tasks.size() + tasks[i - 1].start.empty_cells], i);
    for (empty_cells_ = 1; empty_cells_ <= cells_; ++empty_cells_) {
      if (links[tasks.size() + empty_cells_] == 0) continue;
      const Leap to_next_game = unit_leap(first_batches[empty_cells_].batches);
      for (std::size_t i = links[tasks.size() + empty_cells_]; i != 0; i = links[i])
        add(tasks[i - 1], to_next_game);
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
        generators_.set(lane, std::exchange(state, to_next_game(state)), increment);
      }
      if ((lanes_ = lane) == width) play_lanes();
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
    deal();
    boards_.label_slots(empty_cells_, empty_cells_);
    spread_labels();
    Row<Label> ends;
    ends.store(boards_.first_lines());
    for (std::size_t lane = 0, lanes = std::exchange(lanes_, 0); lane < lanes; ++lane) {
      const std::size_t is_won = ends.lane[lane] != never ? 1 : 0;
      task_of_[lane]->count_wins(is_won * (ends.lane[lane] - Boards<Label>::label_of(-1)), is_won);
    }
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
  explicit MixedLabelKernel(const KernelContext& context) : LabelKernel(context, "mixed_labels") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const double vector_ns =
        search_ns() + 4 * empty_.cells +
        0.6 * load.start.empty_cells * static_cast<double>(lanes_for(empty_.cells));
    // Each number of empty cells leaves a vector partly filled.
    const auto numbers = static_cast<double>(
        std::min<std::size_t>(load.start.empty_cells - load.fewest_empty_cells + 1, load.tasks));
    return Cost{.game_ns = 4 + vector_ns / static_cast<double>(lanes_for(empty_.cells)),
                .task_ns = 5 + 0.4 * empty_.cells,
                .call_ns = 100 + (1 + numbers) / 2 * vector_ns,
                .fewest_games = lanes_for(empty_.cells)};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    empty_.cells <= LabelPlan::most_byte_cells ? Games<std::uint8_t>(empty_).play(tasks)
                                               : Games<std::uint16_t>(empty_).play(tasks);
  }
};

}  // namespace ttt::HWY_NAMESPACE::mixed_labels
