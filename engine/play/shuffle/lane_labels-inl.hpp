// Deals, labels and counts a task's games on any board, with one game in each lane.
//
//   block  one game in each lane, first played only as far as the horizon, by which most end
//   ends   the label of the move that makes each game's first line, or `never`
//   open   games that outlasted the horizon, gathered until they fill a block of their own

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "play/shuffle/label_kernel.hpp"

#if defined(TTT_LANE_LABELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_LANE_LABELS_INL
#undef TTT_LANE_LABELS_INL
#else
#define TTT_LANE_LABELS_INL
#endif

#include "play/shuffle/digits-inl.hpp"
#include "play/shuffle/label_boards-inl.hpp"

#if TTT_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::lane_labels {
using namespace lanes;

template <class Label>
class TaskPlayer {
 public:
  TaskPlayer(Boards<Label>& boards, const LabelPlan& plan, const Task& task)
      : boards_(boards), plan_(plan), task_(task), dealer_(Stream(task.seed), plan.deals) {
    boards.follow(plan);
  }

  void count(int horizon) {
    const bool has_horizon = horizon < plan_.cells;
    Block<Label> block = dealer_.block_from(task_.range.first);
    Block<Label> open;
    if (has_horizon) open = block;  // Spare lanes are played too, so they need games.
    std::size_t open_games = 0;
    for (; block.first_game < task_.range.end; dealer_.advance(block)) {
      const std::size_t games = games_in(block);
      const Row<Label> ends = count_block(block, games, horizon);
      for (std::size_t lane = 0; has_horizon && lane < games; ++lane) {
        if (ends.lane[lane] != never) continue;
        open.game[open_games] = block.first_game - open.first_game + lane;
        open.state.of(open_games) = block.state.of(lane);
        if (++open_games < width) continue;
        count_block(open, open_games, plan_.cells);
        open_games = 0;
      }
    }
    if (open_games > 0) count_block(open, open_games, plan_.cells);
  }

  /// Each slot's label tells which move marks its cell.
  void list(std::span<const Cell> cell_of_slot, const OnGame& on_game) {
    const MoveLabels labels = plan_.labels;
    const std::size_t cells = cell_of_slot.size();
    std::vector<Cell> played(width * cells);  // By lane and move.
    const int last_label = labels.of(plan_.cells - 1);
    std::vector<int> move_with(last_label + 1);
    for (int move = 0; move < plan_.cells; ++move) move_with[labels.of(move)] = move;
    Block<Label> block = dealer_.block_from(task_.range.first);
    for (; block.first_game < task_.range.end; dealer_.advance(block)) {
      Row<Label> ends;
      ends.store(play_block(block, plan_.cells));
      const std::size_t games = games_in(block);
      const std::span<const Row<Label>> slots = boards_.labels();
      for (std::size_t lane = 0; lane < games; ++lane) {
        Cell* const its = &played[lane * cells];
        for (std::size_t slot = 0; slot < cells; ++slot) {
          its[move_with[slots[slot].lane[lane]]] = cell_of_slot[slot];
        }
      }
      for (std::size_t lane = 0; lane < games; ++lane) {
        const int moves = move_with[std::min<int>(ends.lane[lane], last_label)] + 1;
        on_game(std::span(played).subspan(lane * cells, moves), ends.lane[lane] != never);
      }
    }
  }

 private:
  static constexpr hn::ScalableTag<Label> d{};
  static constexpr std::size_t width = Row<Label>::size;
  static constexpr Label never = Boards<Label>::never;

  [[nodiscard]] std::size_t games_in(const Block<Label>& block) const {
    return std::min<std::uint64_t>(width, task_.range.end - block.first_game);
  }

  // Plays so many moves, and returns `ends`.
  HWY_INLINE auto play_block(const Block<Label>& block, int moves) {
    dealer_.deal(block, moves, boards_.digits(plan_.cells));
    boards_.label_slots(plan_.cells, moves, plan_.labels);
    return boards_.first_lines();
  }

  // The same, and it counts the first `games`.
  HWY_NOINLINE Row<Label> count_block(const Block<Label>& block, std::size_t games, int moves) {
    const auto ends = hn::IfThenElseZero(hn::FirstN(d, games), play_block(block, moves));
    Row<Label> row;
    row.store(ends);
    if (task_.endings == nullptr &&
        std::cmp_less(moves, games)) {  // Then this is the shorter loop.
      for (int move = 0; move < moves; ++move) {
        const auto label = hn::Set(d, static_cast<Label>(plan_.labels.of(move)));
        task_.count_lines(move + 1, hn::CountTrue(d, hn::Eq(ends, label)));
      }
      return row;
    }
    for (std::size_t lane = 0; lane < games; ++lane) {
      const bool has_line = row.lane[lane] != never;
      const int label = has_line ? row.lane[lane] : MoveLabels::first;
      task_.count_game(block.first_game + block.game[lane], plan_.labels.move_with(label) + 1,
                       has_line);
    }
    return row;
  }

  Boards<Label>& boards_;
  const LabelPlan& plan_;
  const Task task_;
  const DigitDealer<Label> dealer_;
};

class LaneLabelKernel final : public LabelKernel {
 public:
  explicit LaneLabelKernel(const KernelContext& context)
      : LabelKernel(context, "lane_labels", Detail::moves) {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const std::uint64_t games = lanes_for(empty_.labels_for(load.start.empty_cells));
    return Cost{.game_ns = best_horizon(load.start, load.games).first,
                .task_ns = 100 + planning_ns(load),
                .at_once = games,
                .fewest_games = 4 * games};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    with_players(tasks, [&](auto& player, const Task& task) HWY_ATTR {
      player.count(best_horizon(task.start, task.range.size()).second);
    });
  }

  void list(const Task& task, const OnProgress& /*on_progress*/,
            const OnGame& on_game) const override {
    std::vector<Cell> deck;
    for (Cell cell = 0; cell < empty_.cells; ++cell) {
      if (task.start.marks[cell] == Mark::none) deck.push_back(cell);
    }
    with_players({&task, 1},
                 [&](auto& player, const Task&) HWY_ATTR { player.list(deck, on_game); });
  }

 private:
  // Calls `use` with a player for each task, whose lanes are as narrow as the labels allow.
  template <class Use>
  void with_players(std::span<const Task> tasks, const Use& use) const {
    const auto use_on = [&](auto&& boards) HWY_ATTR {
      with_plans(tasks, [&](const Task& task, const LabelPlan& plan) HWY_ATTR {
        TaskPlayer player(boards, plan, task);
        use(player, task);
      });
    };
    const int cells = most_empty_cells(tasks);
    if (empty_.labels_for(cells).fit_bytes()) return use_on(Boards<std::uint8_t>(empty_, cells));
    use_on(Boards<std::uint16_t>(empty_, cells));
  }

  // A game's nanoseconds, and the horizon that makes them fewest. The sample's games that outlast
  // the start's marks stand in for its own.
  [[nodiscard]] std::pair<double, int> best_horizon(Start start, std::uint64_t games) const {
    const int cells = start.empty_cells;
    const std::uint64_t lanes = lanes_for(empty_.labels_for(cells));
    const double own_search_ns = search_ns() * open_share(start);
    const auto game_ns = [&](int moves) {
      const double counting_ns = 2.0 * std::min(moves, 2 * static_cast<int>(lanes));
      return (labelling_ns(cells, moves, lanes) + own_search_ns + counting_ns) /
             static_cast<double>(lanes);
    };
    const double full_ns = game_ns(cells);
    // A short deck is swept whole, in vectors, so stopping early would save next to nothing. And
    // with one block of games, any that outlasted the horizon would need a second.
    if (cells <= longest_sweep_for(lanes) || games <= lanes) return {full_ns, cells};

    std::pair best(full_ns, cells);
    const int marks = empty_.cells - cells;
    const std::span longer(std::ranges::upper_bound(context_.lengths, marks),
                           context_.lengths.end());
    // One more is taken to be open than was seen: longer games than any in the sample do happen.
    auto open = static_cast<double>(longer.size());
    const double second_try_ns = full_ns / std::max(open, 1.0);
    for (const int length : longer) {
      const int horizon = length - marks;
      best = std::min(best, {game_ns(horizon) + open * second_try_ns, horizon});
      --open;
    }
    return best;
  }
};

}  // namespace ttt::HWY_NAMESPACE::lane_labels
HWY_AFTER_NAMESPACE();
#endif

#endif
