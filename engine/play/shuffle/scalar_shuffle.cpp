// A scalar kernel that stops at a game's last move and then takes its moves back. Its cost follows
// the game's length and not the board's size, so it suits short games on large boards.
//
//   deck      the empty cells; after j moves of the Fisher-Yates shuffle, its first j are played
//   marks     the board, in a form that tells whether a move makes a line
//   partners  the swaps so far, by which both are put back as they were

#include "play/shuffle/scalar_shuffle.hpp"

#include <array>
#include <cassert>
#include <utility>

#include "play/scalar_kernel.hpp"

namespace ttt {
namespace {

// A flat grid, in a frame with empty cells all round, so that no line needs bounds.
class FramedMarks {
 public:
  struct Frame {
    explicit Frame(const Shape& shape)
        : in_a_row(shape.in_a_row()), row_step(shape.size().width + 1), rows(shape.size().height) {
      place_of.reserve(shape.cells());
      for (int row = 1; row <= rows; ++row) {
        for (int column = 1; column < row_step; ++column)
          place_of.push_back(static_cast<std::uint16_t>(row * row_step + column));
      }
    }

    int in_a_row;
    int row_step;
    int rows;
    std::vector<std::uint16_t> place_of;  // By cell.
  };

  explicit FramedMarks(const Frame& frame) : frame_(frame) {
    std::fill_n(marks_.begin(), 1 + frame.row_step * (frame.rows + 2), Mark::none);
  }

  void lay_out(Start start) {
    for (const Mark* mark = start.marks; const std::uint16_t place : frame_.place_of)
      marks_[place] = *mark++;
  }

  bool mark(Mark side, int cell) {
    Mark* const own = &marks_[frame_.place_of[cell]];
    assert(*own == Mark::none);
    *own = side;
    const int row_step = frame_.row_step;
    for (const int step : {1, row_step - 1, row_step, row_step + 1}) {
      int run = 1;
      for (const Mark* next = own + step; *next == side; next += step) ++run;
      for (const Mark* next = own - step; *next == side; next -= step) ++run;
      if (run >= frame_.in_a_row) return true;
    }
    return false;
  }

  void unmark(Mark /*side*/, int cell) { marks_[frame_.place_of[cell]] = Mark::none; }

 private:
  static constexpr int longest = Size::longest_side;

  const Frame& frame_;
  std::array<Mark, 1 + (longest + 1) * (longest + 2)> marks_;
};

// Any other shape.
class CountedMarks : public WindowCounts {
 public:
  CountedMarks(const WindowIndex& index, int cells) : WindowCounts(index), laid_out_(cells) {}

  void lay_out(Start start) {
    for (int cell = 0; cell < std::ssize(laid_out_); ++cell) {
      const Mark side = start.marks[cell];
      if (side == laid_out_[cell]) continue;
      if (laid_out_[cell] != Mark::none) unmark(laid_out_[cell], cell);
      if (side != Mark::none) mark(side, cell);
      laid_out_[cell] = side;
    }
  }

 private:
  std::vector<Mark> laid_out_;
};

class ScalarShuffleKernel final : public ScalarKernel {
 public:
  explicit ScalarShuffleKernel(const KernelContext& context)
      : ScalarKernel(context, "scalar_shuffle") {
    if (context.rules.shape.is_flat_grid()) frame_.emplace(context.rules.shape);
  }

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const double move_ns = frame_ ? 16 : 6 + 1.2 * context_.windows->windows_per_cell();
    return Cost{.game_ns = move_ns * context_.moves(load.start),
                .task_ns = 20.0 + context_.rules.shape.cells(),
                .call_ns = frame_ ? 0 : static_cast<double>(context_.windows->lacks().size())};
  }

  [[nodiscard]] std::size_t bytes() const override {
    return frame_ ? sizeof(std::uint16_t) * frame_->place_of.size() : 0;
  }

 private:
  using Cells = std::array<Cell, Size::most_cells>;

  void play_games(std::span<const Task> tasks, const OnProgress& /*on_progress*/,
                  Scorer scorer) const override {
    if (frame_) return play_on(FramedMarks(*frame_), tasks, scorer);
    play_on(CountedMarks(*context_.windows, context_.rules.shape.cells()), tasks, scorer);
  }

  template <class Marks>
  void play_on(Marks&& marks, std::span<const Task> tasks, Scorer scorer) const {
    Cells deck;
    const Mark* laid_out = nullptr;
    for (const Task& task : tasks) {
      if (task.start.marks != laid_out) {
        laid_out = task.start.marks;
        marks.lay_out(task.start);
        list_empty_cells(task.start, deck);
      }
      play_task(task, marks, deck, scorer);
    }
  }

  void list_empty_cells(Start start, Cells& deck) const {
    for (int cell = 0, empty = 0, cells = context_.rules.shape.cells(); cell < cells; ++cell) {
      deck[empty] = static_cast<Cell>(cell);
      empty += start.marks[cell] == Mark::none ? 1 : 0;
    }
  }

  template <class Marks>
  void play_task(const Task& task, Marks& marks, Cells& deck, Scorer scorer) const {
    const Stream stream(task.seed);
    const int cells = task.start.empty_cells;
    const std::uint64_t words = first_batches[cells].batches;
    const Leap to_next_game = stream.leap(words);
    const Leap step = stream.leap(1);
    const std::span movers = context_.movers_from(task.start);
    Cells partners;
    int moves = 0;
    const auto play_game = [&](std::uint64_t index, std::uint64_t state) {
      for (; moves < cells; ++index, state = step(state)) {
        const Batch batch = look_up_batch(moves, cells);
        std::uint32_t word = Stream::word_of(state);
        if (!batch.accepts(word)) word = stream.replacement(index, batch);
        while (moves < batch.end_move) {
          const int move = moves++;
          partners[move] = static_cast<Cell>(move + take_digit(word, cells - move));
          std::swap(deck[move], deck[partners[move]]);
          if (marks.mark(movers[move], deck[move])) return true;
        }
      }
      return false;
    };

    std::uint64_t state = stream.state_at(task.range.first * words);
    for (std::uint64_t game = task.range.first; game < task.range.end; ++game) {
      const bool has_line = play_game(game * words, state);
      state = to_next_game(state);
      scorer.take(task, game, std::span(deck).first(moves), has_line);
      while (moves > 0) {
        const int move = --moves;
        marks.unmark(movers[move], deck[move]);
        std::swap(deck[move], deck[partners[move]]);
      }
    }
  }

  std::optional<FramedMarks::Frame> frame_;
};

}  // namespace

void add_scalar_shuffle_kernel(const KernelContext& context, Kernels& kernels) {
  const bool knows = context.rules.are_plain() && context.rules.use_stream();
  if (knows) kernels.push_back(std::make_unique<ScalarShuffleKernel>(context));
}

}  // namespace ttt
