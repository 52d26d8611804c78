// A scalar kernel that stops at a game's last move and then takes its moves back. Its cost follows
// the game's length and not the board's size, so it suits short games on large boards.
//
//   deck      the empty cells; after j moves of the Fisher-Yates shuffle, its first j are played
//   marks     the board, in a frame
//   partners  the swaps so far, by which both are put back as they were

#include <cassert>
#include <utility>

#include "play/kernel.hpp"

namespace ttt {
namespace {

class ScalarShuffleKernel final : public ScalarKernel {
 public:
  explicit ScalarShuffleKernel(const KernelContext& context)
      : ScalarKernel(context, "scalar_shuffle") {
    framed_.reserve(size_.cells());
    for (int row = 1; row <= size_.height; ++row) {
      for (int column = 1; column <= size_.width; ++column)
        framed_.push_back(static_cast<std::uint16_t>(row * row_step_ + column));
    }
  }

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    return Cost{.game_ns = 16 * context_.moves(load.start), .task_ns = 20.0 + size_.cells()};
  }

  void list(std::span<const Task> tasks, const OnProgress& /*on_progress*/,
            const OnGame& on_game) const override {
    constexpr int longest = Size::longest_side;
    std::array<Mark, 1 + (longest + 1) * (longest + 2)> marks;
    std::array<int, longest * longest> deck;
    std::array<int, longest * longest> partners;
    std::fill_n(marks.begin(), 1 + row_step_ * (size_.height + 2), Mark::none);

    for (const Mark* laid_out = nullptr; const Task& task : tasks) {
      if (std::exchange(laid_out, task.start.marks) != task.start.marks)
        lay_out(task.start, marks, deck);
      const Stream stream(task.seed);
      const std::uint64_t words = first_batches[task.start.empty_cells].batches;
      const Leap to_next_game = stream.leap(words);
      const Leap step = stream.leap(1);
      const int cells = task.start.empty_cells;
      int moves = 0;
      const auto play_game = [&](std::uint64_t index, std::uint64_t state) {
        for (Mark mover = task.start.mover; moves < cells; ++index, state = step(state)) {
          const Batch batch = look_up_batch(moves, cells);
          std::uint32_t word = Stream::word_of(state);
          if (!batch.accepts(word)) word = stream.replacement(index, batch);
          while (moves < batch.end_move) {
            partners[moves] = moves + take_digit(word, cells - moves);
            std::swap(deck[moves], deck[partners[moves]]);
            Mark& mark = marks[framed_[deck[moves++]]];
            assert(mark == Mark::none);
            mark = std::exchange(mover, opponent(mover));
            if (is_in_line(&mark)) return true;
          }
        }
        return false;
      };

      std::uint64_t state = stream.state_at(task.range.first * words);
      for (std::uint64_t game = task.range.first; game < task.range.end; ++game) {
        const bool is_won = play_game(game * words, std::exchange(state, to_next_game(state)));
        on_game(task, std::span(deck).first(moves), is_won);
        while (moves > 0) {
          marks[framed_[deck[--moves]]] = Mark::none;
          std::swap(deck[moves], deck[partners[moves]]);
        }
      }
    }
  }

 private:
  void lay_out(Start start, std::span<Mark> marks, std::span<int> deck) const {
    for (int cell = 0, empty = 0; cell < size_.cells(); ++cell) {
      marks[framed_[cell]] = start.marks[cell];
      deck[empty] = cell;
      empty += start.marks[cell] == Mark::none ? 1 : 0;
    }
  }

  [[nodiscard]] bool is_in_line(const Mark* cell) const {
    for (const int step : {1, row_step_ - 1, row_step_, row_step_ + 1}) {
      int run = 1;
      for (const Mark* next = cell + step; *next == *cell; next += step) ++run;
      for (const Mark* next = cell - step; *next == *cell; next -= step) ++run;
      if (run >= context_.rules.in_a_row) return true;
    }
    return false;
  }

  Size size_ = context_.rules.board;
  int row_step_ = size_.width + 1;
  // By cell, its place in a frame with empty cells all round, so that no line needs bounds.
  std::vector<std::uint16_t> framed_;
};

}  // namespace

void add_scalar_shuffle_kernel(const KernelContext& context, Kernels& kernels) {
  const bool knows = context.rules.use_only<&Rules::board, &Rules::in_a_row>();
  if (knows) kernels.push_back(std::make_unique<ScalarShuffleKernel>(context));
}

}  // namespace ttt
