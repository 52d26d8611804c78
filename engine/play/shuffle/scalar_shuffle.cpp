// A scalar kernel that stops at a game's last move and then takes its moves back. Its cost follows
// the game's length and not the board's size, so it suits short games on large boards.
//
//   deck      the empty cells; after j moves of the Fisher-Yates shuffle, its first j are played
//   marks     the board, in a form that tells whether a move makes a line
//   partners  the swaps so far, by which both are put back as they were

#include "play/shuffle/scalar_shuffle.hpp"

#include <array>
#include <utility>

#include "play/line_masks.hpp"
#include "play/scalar_kernel.hpp"

namespace ttt {
namespace {

// A flat grid.
class MaskedMarks {
 public:
  explicit MaskedMarks(const Shape& shape)
      : strips_(shape), in_a_row_(shape.in_a_row()), masks_(strips_) {}

  bool mark(Mark side, int cell) {
    return masks_.mark(side_of(side), spot_of(cell)).has_line(in_a_row_);
  }
  void unmark(Mark side, int cell) { masks_.unmark(side_of(side), spot_of(cell)); }

 private:
  // It divides by multiplying, which is exact for any board's cells.
  [[nodiscard]] Spot spot_of(std::size_t cell) const {
    const std::size_t row = cell * reciprocal_ >> 32;
    return {row, cell - row * strips_.width};
  }

  Strips strips_;
  std::uint64_t reciprocal_ = (std::uint64_t{1} << 32) / strips_.width + 1;
  int in_a_row_;
  LineMasks masks_;
};

class ScalarShuffleKernel final : public ScalarKernel {
 public:
  explicit ScalarShuffleKernel(const KernelContext& context)
      : ScalarKernel(context, "scalar_shuffle") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const int cells = context_.rules.shape.cells();
    const double move_ns = windows_ == nullptr ? 14 : 8 + windows_->move_ns();
    return Cost{.game_ns = move_ns * context_.moves(load.start),
                .task_ns = 20 + cells + move_ns / 2 * (cells - load.start.empty_cells),
                .call_ns = windows_ == nullptr ? 0 : static_cast<double>(windows_->lacks().size())};
  }

 private:
  using Cells = std::array<Cell, Size::most_cells>;

  void play_games(std::span<const Task> tasks, const OnProgress& /*on_progress*/,
                  Scorer scorer) const override {
    if (windows_ == nullptr) return play_on(MaskedMarks(context_.rules.shape), tasks, scorer);
    play_on(WindowCounts(*windows_), tasks, scorer);
  }

  template <class Marks>
  void play_on(Marks&& marks, std::span<const Task> tasks, Scorer scorer) const {
    Cells deck;
    const Mark* laid_out = nullptr;
    for (const Task& task : tasks) {
      if (task.start.marks != laid_out) {
        if (laid_out != nullptr) take_off(laid_out, marks);
        laid_out = task.start.marks;
        lay_out(laid_out, marks, deck);
      }
      play_task(task, marks, deck, scorer);
    }
  }

  template <class Marks>
  void lay_out(const Mark* board, Marks& marks, Cells& deck) const {
    for (int cell = 0, empty = 0, cells = context_.rules.shape.cells(); cell < cells; ++cell) {
      if (board[cell] == Mark::none) {
        deck[empty++] = static_cast<Cell>(cell);
      } else {
        marks.mark(board[cell], cell);
      }
    }
  }

  template <class Marks>
  void take_off(const Mark* board, Marks& marks) const {
    for (int cell = 0, cells = context_.rules.shape.cells(); cell < cells; ++cell) {
      if (board[cell] != Mark::none) marks.unmark(board[cell], cell);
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

  const WindowIndex* windows_ = context_.windows.get();  // Null on a flat grid.
};

}  // namespace

void add_scalar_shuffle_kernel(const KernelContext& context, Kernels& kernels) {
  const bool knows = context.rules.are_plain() && context.rules.use_stream();
  if (knows) kernels.push_back(std::make_unique<ScalarShuffleKernel>(context));
}

}  // namespace ttt
