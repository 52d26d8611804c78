// A scalar kernel for players and gravity on any shape and with any aims, on the counts of
// window_counts.hpp. A threat is a cell on which a side's mark would make a line.
//
//   legal   the legal moves, in the stream's order
//   urgent  those of them that are a threat of either side's, in the same order
//   quiet   the others, which are nearly all, and of which an aim takes all or none

#include "play/moves/scalar_windows.hpp"

#include <algorithm>
#include <vector>

#include "play/moves/move_by_move.hpp"

namespace ttt {
namespace {

// What a game needs to know of each cell.
struct CellFacts {
  Cell rank;   // Legal moves come in this order.
  Cell above;  // The move that this one makes legal, or -1.
};

// A game under way, as `MoveByMoveKernel` takes it. A move is its place among the legal ones.
class WindowGame {
 public:
  WindowGame(const KernelContext& context, std::span<const CellFacts> facts)
      : has_aims_(context.rules.have_aims()), facts_(facts), counts_(*context.windows) {
    empty_.flags.resize(facts.size());
    for (const int cell : context.empty.legal_moves()) {
      empty_.legal.push_back(static_cast<Cell>(cell));
      empty_.flags[cell] = is_legal;
    }
    now_ = empty_;
    for (const WindowIndex::Lack lack : context.windows->lacks()) {
      if (!has_aims_ || lack / WindowIndex::one_cell > 1) continue;
      for (const Mark side : {Mark::x, Mark::o}) add_threat(side, static_cast<Cell>(lack));
    }
    empty_ = now_;
  }

  /// Makes the start's marks as moves, from the bottom up.
  void set_up(Start start) {
    take_back_to(0);
    now_ = empty_;
    for (int cell = static_cast<int>(facts_.size()) - 1; cell >= 0; --cell) {
      if (start.marks[cell] != Mark::none) make(start.marks[cell], move_to(cell));
    }
    start_ = now_;
    start_moves_ = made_.size();
  }

  [[nodiscard]] int cell_of(int move) const { return now_.legal[move]; }
  [[nodiscard]] int move_to(int cell) const { return place_among(now_.legal, cell); }
  void restart() {
    take_back_to(start_moves_);
    now_ = start_;
  }
  [[nodiscard]] std::uint32_t count() const {
    return static_cast<std::uint32_t>(now_.legal.size());
  }
  [[nodiscard]] static int nth(int n) { return n; }
  [[nodiscard]] bool has_threats() const { return !now_.urgent.empty(); }

  std::uint32_t pick_out(const Aim& aim, Mark side) {
    takes_quiet_moves_ = aim.is_met(false, false);
    exceptions_.clear();
    for (const Cell cell : now_.urgent) {
      const bool is_met = aim.is_met(is_threat(side, cell), is_threat(opponent(side), cell));
      if (is_met != takes_quiet_moves_) exceptions_.push_back(cell);
    }
    const auto exceptions = static_cast<std::uint32_t>(exceptions_.size());
    return takes_quiet_moves_ ? count() - exceptions : exceptions;
  }

  [[nodiscard]] int picked(int n) const {
    if (!takes_quiet_moves_) return move_to(exceptions_[n]);
    for (const Cell left_out : exceptions_) {
      if (facts_[left_out].rank > facts_[now_.legal[n]].rank) break;
      ++n;
    }
    return n;
  }

  bool make(Mark side, int move) {
    const Cell cell = now_.legal[move];
    take_from_legal(move);
    made_.push_back({side, cell});
    if (!has_aims_) return counts_.mark(side, cell);
    return counts_.mark(side, cell, [&](Cell threat) { add_threat(side, threat); });
  }

 private:
  // A cell's flags. The two below this say whose threat it is, as a `Mark` would.
  static constexpr std::uint8_t is_legal = 4;

  struct State {
    std::vector<Cell> legal;
    std::vector<Cell> urgent;
    std::vector<std::uint8_t> flags;  // By cell.
  };
  struct Made {
    Mark side;
    Cell cell;
  };

  [[nodiscard]] bool is_threat(Mark side, Cell cell) const {
    return (now_.flags[cell] & static_cast<std::uint8_t>(side)) != 0;
  }
  [[nodiscard]] bool is_urgent(Cell cell) const { return now_.flags[cell] > is_legal; }

  [[nodiscard]] int place_among(const std::vector<Cell>& moves, int cell) const {
    const auto rank_of = [&](Cell other) { return facts_[other].rank; };
    return static_cast<int>(std::ranges::lower_bound(moves, facts_[cell].rank, {}, rank_of) -
                            moves.begin());
  }

  void add_flag(Cell cell, std::uint8_t flag) {
    const bool was_urgent = is_urgent(cell);
    now_.flags[cell] |= flag;
    if (was_urgent || !is_urgent(cell)) return;
    now_.urgent.insert(now_.urgent.begin() + place_among(now_.urgent, cell), cell);
  }

  void add_threat(Mark side, Cell cell) { add_flag(cell, static_cast<std::uint8_t>(side)); }

  void take_from_legal(int move) {
    const Cell cell = now_.legal[move];
    if (is_urgent(cell)) std::erase(now_.urgent, cell);
    now_.flags[cell] = 0;
    if (const Cell above = facts_[cell].above; above >= 0) {
      now_.legal[move] = above;
      add_flag(above, is_legal);
    } else {
      now_.legal.erase(now_.legal.begin() + move);
    }
  }

  void take_back_to(std::size_t moves) {
    for (; made_.size() > moves; made_.pop_back())
      counts_.unmark(made_.back().side, made_.back().cell);
  }

  bool has_aims_;
  std::span<const CellFacts> facts_;
  WindowCounts counts_;
  std::vector<Made> made_;  // The start's marks, and then the game's.
  std::size_t start_moves_ = 0;
  State empty_;
  State start_;
  State now_;
  // What `pick_out` has found: the quiet moves or none, but for some urgent ones.
  bool takes_quiet_moves_ = false;
  std::vector<Cell> exceptions_;
};

class ScalarWindowKernel final : public MoveByMoveKernel {
 public:
  explicit ScalarWindowKernel(const KernelContext& context)
      : MoveByMoveKernel(context, "scalar_windows") {
    const Shape& shape = context.rules.shape;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      facts_.push_back({static_cast<Cell>(shape.has_gravity() ? shape.column_of(cell) : cell),
                        static_cast<Cell>(shape.resting_on(cell).value_or(-1))});
    }
  }

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const WindowIndex& windows = *context_.windows;
    const auto cells = static_cast<double>(facts_.size());
    const double move_ns = 25 + windows.move_ns() + cells / 100;
    return Cost{.game_ns = 20 + context_.moves(load.start) * (move_ns + search_move_ns()),
                .task_ns = 100 + move_ns * (cells - load.start.empty_cells) +
                           context_.search_ns(load.start),
                .call_ns = 500 + 5 * cells + 2 * static_cast<double>(windows.lacks().size())};
  }

  [[nodiscard]] std::size_t bytes() const override { return sizeof(CellFacts) * facts_.size(); }

 private:
  void play_games(std::span<const Task> tasks, const OnProgress& on_progress,
                  Scorer scorer) const override {
    WindowGame game(context_, facts_);
    const Mark* set_up = nullptr;
    for (const Task& task : tasks) {
      if (task.start.marks != set_up) game.set_up(task.start);
      set_up = task.start.marks;
      play_task(task, game, on_progress, scorer);
    }
  }

  std::vector<CellFacts> facts_;
};

}  // namespace

void add_scalar_window_kernel(const KernelContext& context, Kernels& kernels) {
  const bool knows = context.windows != nullptr && !context.rules.are_plain();
  if (knows) kernels.push_back(std::make_unique<ScalarWindowKernel>(context));
}

}  // namespace ttt
