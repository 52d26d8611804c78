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

class Stepper final : public Lister {
 public:
  Stepper(const Board& start, double moves);

  void list(std::uint64_t seed, Range range, const Pulse& /*pulse*/,
            const Visit& visit) const override;

 private:
  [[nodiscard]] bool is_in_line(const Mark* cell) const;

  int in_a_row_;
  int row_step_;
  Mark mover_;
  std::vector<Batch> batches_;
  std::vector<Mark> marks_;  // With empty cells all round, so that no line needs bounds.
  std::vector<std::uint16_t> index_of_;  // By cell: its index in marks_.
  std::vector<int> deck_;
};

Stepper::Stepper(const Board& start, double moves)
    : in_a_row_(start.in_a_row()),
      row_step_(start.size().width + 1),
      mover_(start.mover()),
      batches_(batches_for(start.empty_count())),
      marks_(1 + static_cast<std::size_t>(row_step_) * (start.size().height + 2), Mark::none) {
  cost_.game_ns = 16 * moves;
  for (int cell = 0; cell < start.size().cells(); ++cell) {
    const int index = 1 + row_step_ + cell + cell / start.size().width;
    index_of_.push_back(static_cast<std::uint16_t>(index));
    marks_[index] = start.at(cell);
    if (start.at(cell) == Mark::none) deck_.push_back(cell);
  }
}

bool Stepper::is_in_line(const Mark* cell) const {
  for (const int step : {1, row_step_ - 1, row_step_, row_step_ + 1}) {
    int run = 1;
    for (const Mark* next = cell + step; *next == *cell; next += step) ++run;
    for (const Mark* next = cell - step; *next == *cell; next -= step) ++run;
    if (run >= in_a_row_) return true;
  }
  return false;
}

void Stepper::list(std::uint64_t seed, Range range, const Pulse& /*pulse*/,
                   const Visit& visit) const {
  const Stream stream(seed);
  const int cells = static_cast<int>(deck_.size());
  const Leap step = stream.leap(1);
  const Leap to_next_game = stream.leap(batches_.size());
  std::vector<Mark> marks = marks_;
  std::vector<int> deck = deck_;
  std::vector<int> partners;  // The deck place that each move so far swapped with.

  const auto play_game = [&](std::uint64_t index, std::uint64_t state) {
    Mark mover = mover_;
    for (const Batch& batch : batches_) {
      std::uint32_t word = Stream::word_of(std::exchange(state, step(state)));
      if (!batch.accepts(word)) word = stream.replacement(index, batch);
      ++index;
      for (int move = batch.first_move; move < batch.end_move; ++move) {
        partners.push_back(move + take_digit(word, cells - move));
        std::swap(deck[move], deck[partners.back()]);
        Mark& mark = marks[index_of_[deck[move]]];
        assert(mark == Mark::none);
        mark = std::exchange(mover, opponent(mover));
        if (is_in_line(&mark)) return true;
      }
    }
    return false;
  };

  std::uint64_t state = stream.state_at(range.first * batches_.size());
  for (std::uint64_t game = range.first; game < range.end; ++game) {
    const bool is_won =
        play_game(game * batches_.size(), std::exchange(state, to_next_game(state)));
    visit(std::span(deck).first(partners.size()), is_won);
    for (; !partners.empty(); partners.pop_back()) {
      const std::size_t move = partners.size() - 1;
      marks[index_of_[deck[move]]] = Mark::none;
      std::swap(deck[move], deck[partners.back()]);
    }
  }
}

}  // namespace

std::unique_ptr<Kernel> stepper_kernel(const Brief& brief) {
  if (!brief.wants_digits()) return nullptr;
  return std::make_unique<Stepper>(brief.game->start, brief.moves());
}

}  // namespace ttt
