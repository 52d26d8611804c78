// Deals, labels and counts a task's games on any board, with one game in each lane.
//
//   block  one game in each lane, first played only as far as the horizon
//   ends   the label of each game's winning move, or `never`
//   open   games that outlasted the horizon, gathered until they fill a block of their own

namespace ttt::HWY_NAMESPACE::lane_labels {
using namespace lanes;

template <class Label>
void play_task(Boards<Label>& boards, const LabelPlan& plan, const Task& task) {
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
  const bool has_horizon = plan.horizon < plan.cells;
  Block<Label> block = dealer.block_from(task.range.first);
  Block<Label> open;
  if (has_horizon) open = block;  // Spare lanes are played too, so they need games.
  std::size_t open_games = 0;
  for (; block.first_game < task.range.end; dealer.advance(block)) {
    const std::size_t games = std::min<std::uint64_t>(width, task.range.end - block.first_game);
    const Row<Label> ends = play_block(block, games, plan.horizon);
    for (std::size_t lane = 0; has_horizon && lane < games; ++lane) {
      if (ends.lane[lane] != Boards<Label>::never) continue;
      open.game[open_games] = block.first_game - open.first_game + lane;
      open.state.of(open_games) = block.state.of(lane);
      if (++open_games == width) play_block(open, std::exchange(open_games, 0), plan.cells);
    }
  }
  if (open_games > 0) play_block(open, open_games, plan.cells);
}

inline void play(const PlanFor& plan_for, std::span<const Task> tasks) {
  const auto play_on = [&](auto&& boards) HWY_ATTR {
    for (const Task& task : tasks) play_task(boards, plan_for(task.start), task);
  };
  const int cells = most_empty_cells(tasks);
  cells <= LabelPlan::most_byte_cells ? play_on(Boards<std::uint8_t>(cells))
                                      : play_on(Boards<std::uint16_t>(cells));
}

}  // namespace ttt::HWY_NAMESPACE::lane_labels
