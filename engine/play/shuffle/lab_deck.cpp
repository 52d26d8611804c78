// A scalar kernel for the lab's board, with any generator. It plays all nine cells of a game's
// deck, and looks each player's marks up in a table of the rules, so that nothing branches.
//
//   order     the cells in the order of their moves
//   marked    X's cells and O's, with a bit for each
//   has_line  for each such set of cells, whether it holds a line

#include "play/shuffle/lab_deck.hpp"

#include <array>
#include <bit>
#include <cassert>

#include "play/scalar_kernel.hpp"

namespace ttt {
namespace {

constexpr int lab_cells = Size{}.cells();

class LabDeckKernel final : public ScalarKernel {
 public:
  explicit LabDeckKernel(const KernelContext& context) : ScalarKernel(context, "lab_deck") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    if (!load.starts_empty(context_.rules) && !generator_.needs_lab_game) return std::nullopt;
    return Cost{.game_ns = 60,
                .task_ns = 2000,
                .fewest_games = generator_.is_sequential ? Cost::whole_job : 1};
  }

 private:
  void play_games(std::span<const Task> tasks, const OnProgress& on_progress,
                  Scorer scorer) const override {
    for (const Task& task : tasks) play_task(task, on_progress, scorer);
  }

  void play_task(const Task& task, const OnProgress& on_progress, Scorer scorer) const {
    static const std::array<bool, 1 << lab_cells> has_line = lines_in_sets();
    const std::unique_ptr<Deck> deck =
        generator_.make_deck(task.seed, context_.empty.empty_cells());
    for_each_game(*deck, task.range, on_progress, [&](std::uint64_t game) {
      std::array<Cell, lab_cells> order;
      std::array<unsigned, 2> marked{};
      unsigned has_line_at = 0;  // A bit for each move.
#pragma GCC unroll 9
      for (int move = 0; move < lab_cells; ++move) {
        order[move] = static_cast<Cell>(deck->next_cell());
        marked[move % 2] |= 1U << order[move];
        has_line_at |= static_cast<unsigned>(has_line[marked[move % 2]]) << move;
      }
      assert((marked[0] ^ marked[1]) == (1U << lab_cells) - 1);
      const int last_move = std::countr_zero(has_line_at | 1U << (lab_cells - 1));
      scorer.take(task, game, std::span(order).first(last_move + 1), has_line_at != 0);
    });
  }

  static std::array<bool, 1 << lab_cells> lines_in_sets() {
    std::array<bool, 1 << lab_cells> has_line{};
    Shape().for_each_window([&](Window window) {
      unsigned line = 0;
      for (const Cell cell : window) line |= 1U << cell;
      for (unsigned set = 0; set < has_line.size(); ++set)
        has_line[set] = has_line[set] || (set & line) == line;
    });
    return has_line;
  }

  const Generator& generator_ = *context_.rules.rng;
};

}  // namespace

void add_lab_deck_kernel(const KernelContext& context, Kernels& kernels) {
  if (context.rules == Rules{.rng = context.rules.rng})
    kernels.push_back(std::make_unique<LabDeckKernel>(context));
}

}  // namespace ttt
