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

// A start, laid out in a frame with empty cells all round, so that no line needs bounds.
struct StepperPlan {
  explicit StepperPlan(const Board& start);

  [[nodiscard]] bool is_in_line(const Mark* cell) const;

  int in_a_row;
  int row_step;
  std::vector<Batch> batches;
  std::vector<Mark> marks;
  std::vector<std::uint16_t> index_of;  // By cell: its index in `marks`.
  std::vector<int> deck;
};

class ScalarShuffleKernel final : public ScalarKernel {
 public:
  explicit ScalarShuffleKernel(const KernelContext& context)
      : ScalarKernel(context, "scalar_shuffle") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    return Cost{.game_ns = 16 * context_.moves(piece.start)};
  }
  void list(const Piece& piece, const OnProgress& /*on_progress*/,
            const Visit& visit) const override;

 private:
  StepperPlan empty_{context_.empty};
};

StepperPlan::StepperPlan(const Board& start)
    : in_a_row(start.in_a_row()),
      row_step(start.size().width + 1),
      batches(batches_for(start.empty_count())),
      marks(1 + static_cast<std::size_t>(row_step) * (start.size().height + 2), Mark::none),
      index_of(start.size().cells()),
      deck(start.empty_cells()) {
  for (int cell = 0; cell < start.size().cells(); ++cell) {
    index_of[cell] = static_cast<std::uint16_t>(1 + row_step + cell + cell / start.size().width);
    marks[index_of[cell]] = start.at(cell);
  }
}

bool StepperPlan::is_in_line(const Mark* cell) const {
  for (const int step : {1, row_step - 1, row_step, row_step + 1}) {
    int run = 1;
    for (const Mark* next = cell + step; *next == *cell; next += step) ++run;
    for (const Mark* next = cell - step; *next == *cell; next -= step) ++run;
    if (run >= in_a_row) return true;
  }
  return false;
}

void ScalarShuffleKernel::list(const Piece& piece, const OnProgress& /*on_progress*/,
                               const Visit& visit) const {
  std::optional<StepperPlan> own;
  const StepperPlan& plan = piece.start.is_empty() ? empty_ : own.emplace(piece.start);
  const std::span<const Batch> batches = plan.batches;
  const Stream stream(piece.seed);
  const Range range = piece.range;
  const int cells = piece.start.empty_count();
  const Leap step = stream.leap(1);
  const Leap to_next_game = stream.leap(batches.size());
  std::vector<Mark> marks = plan.marks;
  std::vector<int> deck = plan.deck;
  std::vector<int> partners;  // The deck place that each move so far swapped with.

  const auto play_game = [&](std::uint64_t index, std::uint64_t state) {
    Mark mover = piece.start.mover();
    for (const Batch& batch : batches) {
      std::uint32_t word = Stream::word_of(std::exchange(state, step(state)));
      if (!batch.accepts(word)) word = stream.replacement(index, batch);
      ++index;
      for (int move = batch.first_move; move < batch.end_move; ++move) {
        partners.push_back(move + take_digit(word, cells - move));
        std::swap(deck[move], deck[partners.back()]);
        Mark& mark = marks[plan.index_of[deck[move]]];
        assert(mark == Mark::none);
        mark = std::exchange(mover, opponent(mover));
        if (plan.is_in_line(&mark)) return true;
      }
    }
    return false;
  };

  std::uint64_t state = stream.state_at(range.first * batches.size());
  for (std::uint64_t game = range.first; game < range.end; ++game) {
    const bool is_won = play_game(game * batches.size(), std::exchange(state, to_next_game(state)));
    visit(std::span(deck).first(partners.size()), is_won);
    for (; !partners.empty(); partners.pop_back()) {
      const std::size_t move = partners.size() - 1;
      marks[plan.index_of[deck[move]]] = Mark::none;
      std::swap(deck[move], deck[partners.back()]);
    }
  }
}

}  // namespace

std::unique_ptr<Kernel> scalar_shuffle_kernel(const KernelContext& context) {
  const bool knows = context.rules.use_only<&Rules::board, &Rules::in_a_row>();
  return knows ? std::make_unique<ScalarShuffleKernel>(context) : nullptr;
}

}  // namespace ttt
