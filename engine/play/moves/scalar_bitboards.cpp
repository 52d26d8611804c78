// A scalar kernel for players and gravity on a flat grid, on the masks of line_masks.hpp. A threat
// is a cell on which a side's mark would make a line. New ones arise only on the lines through a
// move.
//
//   side     0 for X and 1 for O
//   threats  for each strip and side, a bit for each place; some of those may not be legal
//   ready    for each side, a bit for each strip in which one of its threats is legal
//   picks    the legal moves that the mover's policy picks out

#include "play/moves/scalar_bitboards.hpp"

#include "play/moves/legal_moves.hpp"
#include "play/moves/move_by_move.hpp"

namespace ttt {
namespace {

// A list of moves that needs no heap.
struct Picks {
  void add(Spot spot) {
    spots[count++] = {static_cast<std::uint8_t>(spot.strip), static_cast<std::uint8_t>(spot.place)};
  }
  [[nodiscard]] Spot at(int i) const { return {spots[i][0], spots[i][1]}; }

  std::uint32_t count = 0;
  std::array<std::array<std::uint8_t, 2>, Size::longest_side * Size::longest_side> spots;
};

// A position. Unless a player has aims, nobody needs to know of threats.
template <class Moves, bool has_aims>
class Bitboards {
 public:
  /// On the empty board.
  Bitboards(const Strips& strips, int in_a_row)
      : strips_(strips), in_a_row_(in_a_row), moves_(strips), masks_(strips) {
    if (has_aims) std::fill_n(threats_.begin(), strips.count, std::array<std::uint64_t, 2>());
    for (int cell = 0; has_aims && in_a_row == 1 && cell < strips.count * strips.length; ++cell) {
      for (const std::size_t side : {0, 1}) add_threat(side, strips.spot_of(cell));
    }
  }

  /// Adds the marks of an open start, as moves.
  void set_up(Start start) {
    for (Spot spot{}; std::cmp_less(spot.strip, strips_.count); ++spot.strip) {
      for (spot.place = 0; std::cmp_less(spot.place, strips_.length); ++spot.place) {
        const Mark mark = start.marks[strips_.cell_at(spot)];
        if (mark != Mark::none) make(side_of(mark), spot);
        if (mark == Mark::none && strips_.has_gravity) break;
      }
    }
  }

  void reset_to(const Bitboards& start) {
    masks_.reset_to(start.masks_, strips_);
    moves_.reset_to(start.moves_);
    if (has_aims) std::copy_n(start.threats_.begin(), strips_.count, threats_.begin());
    ready_ = start.ready_;
  }

  [[nodiscard]] const Moves& moves() const { return moves_; }
  [[nodiscard]] bool has_ready_threats() const { return (ready_[0] | ready_[1]) != 0; }

  /// Adds the legal moves on which that side would make a line.
  void add_wins_of(std::size_t side, Picks& picks) const {
    for (std::uint64_t strips = ready_[side]; strips != 0; strips &= strips - 1) {
      const std::size_t strip = std::countr_zero(strips);
      for (std::uint64_t places = ready_in(side, strip); places != 0; places &= places - 1)
        picks.add({strip, static_cast<std::size_t>(std::countr_zero(places))});
    }
  }

  /// Returns whether the move makes a line.
  [[gnu::always_inline]] bool make(std::size_t side, Spot spot) {
    moves_.take(spot);
    if constexpr (!has_aims) return masks_.mark(side, spot).has_line(in_a_row_);
    if (std::is_same_v<Moves, FallingMoves> || has_ready_threats()) {
      if ((threats_[spot.strip][side] >> spot.place & 1) != 0) return true;
      for (const std::size_t either : {0, 1}) {
        ready_[either] &= ~(std::uint64_t{1} << spot.strip);
        ready_[either] |= std::uint64_t{ready_in(either, spot.strip) != 0} << spot.strip;
      }
    }
    const Cross own = masks_.mark(side, spot);
    // A threat has half a line on one side of it, which is quicker to rule out if lines are long.
    if (in_a_row_ > 7 && own.runs(in_a_row_ / 2).is_empty()) return false;
    const Cross found =
        with_length(in_a_row_, [&](int in_a_row) { return own.threats(in_a_row); }) &
        ~masks_.through(side ^ 1, spot);
    if (!found.is_empty()) add_threats(side, found, spot);
    return false;
  }

 private:
  [[nodiscard]] std::uint64_t ready_in(std::size_t side, std::size_t strip) const {
    return threats_[strip][side] & moves_.in_strip(strip);
  }

  [[gnu::noinline]] void add_threats(std::size_t side, Cross found, Spot spot) {
    for (int mask = 0; mask < 4; ++mask) {
      for (std::uint64_t bits = found[mask]; bits != 0; bits &= bits - 1)
        add_threat(side, LineMasks::spot_on(mask, std::countr_zero(bits), spot));
    }
  }

  void add_threat(std::size_t side, Spot spot) {
    if (std::cmp_greater_equal(spot.strip, strips_.count) ||
        std::cmp_greater_equal(spot.place, strips_.length))
      return;
    threats_[spot.strip][side] |= std::uint64_t{1} << spot.place;
    ready_[side] |= (moves_.in_strip(spot.strip) >> spot.place & 1) << spot.strip;
  }

  Strips strips_;
  int in_a_row_;
  Moves moves_;
  LineMasks masks_;
  std::array<std::array<std::uint64_t, 2>, Size::longest_side> threats_;
  std::array<std::uint64_t, 2> ready_{};
};

// A game under way, as `MoveByMoveKernel` takes it.
template <class Moves, bool has_aims>
class BitboardGame {
 public:
  BitboardGame(const Strips& strips, int in_a_row)
      : strips_(strips), start_(strips, in_a_row), now_(strips, in_a_row) {}

  void set_up(const Bitboards<Moves, has_aims>& empty, Start start) {
    start_.reset_to(empty);
    start_.set_up(start);
  }

  [[nodiscard]] int cell_of(Spot spot) const { return strips_.cell_at(spot); }
  [[nodiscard]] Spot move_to(int cell) const { return strips_.spot_of(cell); }
  void restart() { now_.reset_to(start_); }
  [[nodiscard]] std::uint32_t count() const { return now_.moves().count(); }
  [[nodiscard]] Spot nth(int n) const { return now_.moves().nth(n); }
  [[nodiscard]] bool has_threats() const { return has_aims && now_.has_ready_threats(); }

  /// It knows only the aims that seek one side's lines.
  std::uint32_t pick_out(const Aim& aim, Mark side) {
    assert(aim.own_line.has_value() != aim.other_line.has_value() && !aim.is_met(false, false));
    picks_.count = 0;
    now_.add_wins_of(side_of(aim.own_line ? side : opponent(side)), picks_);
    return picks_.count;
  }
  [[nodiscard]] Spot picked(int n) const { return picks_.at(n); }

  [[gnu::always_inline]] bool make(Mark side, Spot spot) { return now_.make(side_of(side), spot); }

 private:
  Strips strips_;
  Bitboards<Moves, has_aims> start_;
  Bitboards<Moves, has_aims> now_;
  Picks picks_;
};

template <class Moves, bool has_aims>
class ScalarBitboardKernel final : public MoveByMoveKernel {
 public:
  explicit ScalarBitboardKernel(const KernelContext& context)
      : MoveByMoveKernel(context, "scalar_bitboards") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const double move_ns = has_aims ? 19 : 10;
    const int marks = context_.empty.empty_count() - load.start.empty_cells;
    return Cost{.game_ns = strips_.count + strips_.length +
                           context_.moves(load.start) * (move_ns + search_move_ns()),
                .task_ns = 100 + move_ns * marks + context_.search_ns(load.start),
                .call_ns = 200};
  }

  [[nodiscard]] std::size_t bytes() const override { return sizeof *this; }

 private:
  void play_games(std::span<const Task> tasks, const OnProgress& on_progress,
                  Scorer scorer) const override {
    BitboardGame<Moves, has_aims> game(strips_, context_.rules.shape.in_a_row());
    const Mark* set_up = nullptr;
    for (const Task& task : tasks) {
      if (task.start.marks != set_up) game.set_up(empty_, task.start);
      set_up = task.start.marks;
      play_task(task, game, on_progress, scorer);
    }
  }

  Strips strips_{context_.rules.shape};
  Bitboards<Moves, has_aims> empty_{strips_, context_.rules.shape.in_a_row()};
};

}  // namespace

void add_scalar_bitboard_kernel(const KernelContext& context, Kernels& kernels) {
  const Rules& rules = context.rules;
  if (rules.are_plain() || !rules.shape.is_flat_grid() || rules.avoid_lines()) return;
  if (!rules.shape.has_gravity())
    return kernels.push_back(std::make_unique<ScalarBitboardKernel<FreeMoves, true>>(context));
  if (rules.have_aims())
    return kernels.push_back(std::make_unique<ScalarBitboardKernel<FallingMoves, true>>(context));
  kernels.push_back(std::make_unique<ScalarBitboardKernel<FallingMoves, false>>(context));
}

}  // namespace ttt
