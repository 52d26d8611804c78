// A scalar kernel for the lab's board, with any generator. It plays all nine cells of a game's
// deck, and looks each player's marks up in a table of the rules, so that nothing branches.
//
//   order     the cells in the order of their moves
//   marked    X's cells and O's, with a bit for each
//   has_line  for each such set of cells, whether it holds a line

#include <array>
#include <bit>
#include <cassert>

#include "play/kernel.hpp"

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

  void list(std::span<const Task> tasks, const OnProgress& on_progress,
            const OnGame& on_game) const override {
    for (const Task& task : tasks) list_task(task, on_progress, on_game);
  }

 private:
  void list_task(const Task& task, const OnProgress& on_progress, const OnGame& on_game) const {
    static const std::array<bool, 1 << lab_cells> has_line = lines_in_sets();
    const std::unique_ptr<Deck> deck =
        generator_.make_deck(task.seed, context_.empty.empty_cells());
    for_each_game(generator_, *deck, task.range, on_progress, [&] {
      std::array<int, lab_cells> order;
      std::array<unsigned, 2> marked{};
      unsigned has_line_at = 0;  // A bit for each move.
#pragma GCC unroll 9
      for (int move = 0; move < lab_cells; ++move) {
        order[move] = deck->next_cell();
        has_line_at |= static_cast<unsigned>(has_line[marked[move % 2] |= 1U << order[move]])
                       << move;
      }
      assert((marked[0] ^ marked[1]) == (1U << lab_cells) - 1);
      const int last_move = std::countr_zero(has_line_at | 1U << (lab_cells - 1));
      on_game(task, std::span(order).first(last_move + 1), has_line_at != 0);
    });
  }

  static std::array<bool, 1 << lab_cells> lines_in_sets() {
    std::array<bool, 1 << lab_cells> has_line{};
    for (const Window window : windows({}, 3)) {
      const unsigned line = 1U << window.cell(0) | 1U << window.cell(1) | 1U << window.cell(2);
      for (unsigned set = 0; set < has_line.size(); ++set)
        has_line[set] = has_line[set] || (set & line) == line;
    }
    return has_line;
  }

  const Generator& generator_ = *context_.rules.rng;
};

}  // namespace

void add_lab_deck_kernel(const KernelContext& context, Kernels& kernels) {
  if (context.rules == Rules{.board = {3, 3}, .in_a_row = 3, .rng = context.rules.rng})
    kernels.push_back(std::make_unique<LabDeckKernel>(context));
}

}  // namespace ttt
