// Deals, labels and counts a task's games on any board, with one game in each lane.
//
//   block  one game in each lane, first played only as far as the horizon, by which most end
//   ends   the label of each game's winning move, or `never`
//   open   games that outlasted the horizon, gathered until they fill a block of their own

namespace ttt::HWY_NAMESPACE::lane_labels {
using namespace lanes;

template <class Label>
void play_task(Boards<Label>& boards, const LabelPlan& plan, int horizon, const Task& task) {
  constexpr std::size_t width = Row<Label>::size;
  const DigitDealer<Label> dealer(Stream(task.seed), plan.deals);
  // Plays so many moves, counts the first `games`, and returns `ends`.
  const auto play_block = [&, task](const Block<Label>& some, std::size_t games,
                                    int moves) HWY_ATTR {
    constexpr auto d = Boards<Label>::d;
    dealer.deal(some, moves, boards.digits(plan.cells));
    boards.label_slots(plan.cells, moves);
    const auto ends = hn::IfThenElseZero(hn::FirstN(d, games), boards.first_lines());
    for (int move = 0; move < moves; ++move)
      task.count_wins(move + 1, hn::CountTrue(d, hn::Eq(ends, hn::Set(d, boards.label_of(move)))));
    Row<Label> row;
    row.store(ends);
    return row;
  };

  boards.follow(plan);
  const bool has_horizon = horizon < plan.cells;
  Block<Label> block = dealer.block_from(task.range.first);
  Block<Label> open;
  if (has_horizon) open = block;  // Spare lanes are played too, so they need games.
  std::size_t open_games = 0;
  for (; block.first_game < task.range.end; dealer.advance(block)) {
    const std::size_t games = std::min<std::uint64_t>(width, task.range.end - block.first_game);
    const Row<Label> ends = play_block(block, games, horizon);
    for (std::size_t lane = 0; has_horizon && lane < games; ++lane) {
      if (ends.lane[lane] != Boards<Label>::never) continue;
      open.game[open_games] = block.first_game - open.first_game + lane;
      open.state.of(open_games) = block.state.of(lane);
      if (++open_games == width) play_block(open, std::exchange(open_games, 0), plan.cells);
    }
  }
  if (open_games > 0) play_block(open, open_games, plan.cells);
}

class LaneLabelKernel final : public LabelKernel {
 public:
  explicit LaneLabelKernel(const KernelContext& context) : LabelKernel(context, "lane_labels") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const std::uint64_t games = lanes_for(load.start.empty_cells);
    return Cost{.game_ns = best_horizon(load.start).first,
                .task_ns = 100 + planning_ns(load),
                .at_once = games,
                .fewest_games = 4 * games};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    const auto play_on = [&](auto&& boards) HWY_ATTR {
      with_plans(tasks, [&](const Task& task, const LabelPlan& plan) HWY_ATTR {
        play_task(boards, plan, best_horizon(task.start).second, task);
      });
    };
    const int cells = most_empty_cells(tasks);
    cells <= LabelPlan::most_byte_cells ? play_on(Boards<std::uint8_t>(cells))
                                        : play_on(Boards<std::uint16_t>(cells));
  }

 private:
  // A game's nanoseconds, and the horizon that makes them fewest. The sample's games that outlast
  // the start's marks stand in for its own.
  [[nodiscard]] std::pair<double, int> best_horizon(Start start) const {
    const int cells = start.empty_cells;
    const double own_search_ns =
        search_ns() * open_share(start) / static_cast<double>(lanes_for(cells));
    // A short deck is swept whole, in vectors, so stopping early would save next to nothing.
    if (cells <= vector_bytes) return {own_search_ns + 0.6 * cells, cells};

    constexpr double move_ns = 0.9;
    const double full_ns = own_search_ns + cells * move_ns;
    std::pair best(full_ns, cells);
    const int marks = empty_.cells - cells;
    const std::span longer(std::ranges::upper_bound(context_.lengths, marks),
                           context_.lengths.end());
    // One more is taken to be open than was seen: longer games than any in the sample do happen.
    auto open = static_cast<double>(longer.size());
    const double second_try_ns = full_ns / std::max(open, 1.0);
    for (const int length : longer) {
      const int horizon = length - marks;
      best = std::min(best, {own_search_ns + horizon * move_ns + open-- * second_try_ns, horizon});
    }
    return best;
  }
};

}  // namespace ttt::HWY_NAMESPACE::lane_labels
