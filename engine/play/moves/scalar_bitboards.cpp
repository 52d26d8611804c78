// A scalar kernel for any game with players or gravity, on the masks of line_masks.hpp. A threat is
// a cell on which a side's mark would make a line. New ones arise only on the lines through a move.
//
//   side     0 for the player who moves first from the start, and 1 for the other
//   threats  for each strip and side, a bit for each place; some of those may not be legal
//   ready    for each side, a bit for each strip in which one of its threats is legal
//   picks    the legal moves that the mover's policy picks out

#include "play/kernel.hpp"
#include "play/moves/legal_moves.hpp"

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

// A game under way. Unless a player has aims, nobody needs to know of threats.
template <class Moves, bool has_aims>
class Play {
 public:
  /// On the empty board.
  Play(const Strips& strips, int in_a_row)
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
        if (mark != Mark::none) make(mark == start.mover ? 0 : 1, spot);
        if (mark == Mark::none && strips_.has_gravity) break;
      }
    }
  }

  void reset_to(const Play& start) {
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

  /// Returns whether the move wins.
  [[gnu::always_inline]] bool make(std::size_t side, Spot spot) {
    moves_.take(spot);
    if constexpr (!has_aims) {
      const Cross own = masks_.mark(side, spot);
      return !with_length(in_a_row_, [&](int in_a_row) { return own.runs(in_a_row); }).is_empty();
    }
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

template <class Moves, bool has_aims>
class ScalarBitboardKernel final : public ScalarKernel {
 public:
  explicit ScalarBitboardKernel(const KernelContext& context)
      : ScalarKernel(context, "scalar_bitboards") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    const double move_ns = has_aims ? 25 : 11;
    const int marks = context_.empty.empty_count() - load.start.empty_cells;
    const double search_ns = context_.rules.have(Aim::best) ? 200 : 0;
    return Cost{.game_ns = strips_.count + strips_.length +
                           context_.moves(load.start) * (move_ns + search_ns),
                .task_ns = 100 + move_ns * marks + context_.search_ns(load.start),
                .call_ns = 200};
  }

  void list(std::span<const Task> tasks, const OnProgress& on_progress,
            const OnGame& on_game) const override {
    Game start(strips_, context_.rules.in_a_row);
    Game game(strips_, context_.rules.in_a_row);
    for (const Mark* set_up = nullptr; const Task& task : tasks) {
      if (std::exchange(set_up, task.start.marks) != task.start.marks) {
        start.reset_to(empty_);
        start.set_up(task.start);
      }
      list_task(task, start, game, on_progress, on_game);
    }
  }

 private:
  using Game = Play<Moves, has_aims>;

  void list_task(const Task& task, const Game& start, Game& game, const OnProgress& on_progress,
                 const OnGame& on_game) const {
    const Strips strips = strips_;
    const int cells = task.start.empty_cells;
    const MoveStream stream(Stream(task.seed), cells);
    const std::array players{context_.rules.player(task.start.mover),
                             context_.rules.player(opponent(task.start.mover))};
    const auto solver = has_aims ? context_.solver_for(task.start) : nullptr;
    const Positions* const positions = solver ? &solver->positions() : nullptr;
    const Positions::Node first_node =
        positions != nullptr ? positions->node_of(task.start) : Positions::Node();
    Positions::Node node;  // It follows the game, for a player who searches.
    Picks picks;
    std::array<int, Size::longest_side * Size::longest_side> played;

    const auto choose = [&](int side, MoveStream::Move words) {
      if (has_aims && (game.has_ready_threats() || positions != nullptr) &&
          players[side].takes_care(stream, words)) {
        pick_out(game, side, *players[side].policy, solver.get(), node, picks);
        if (picks.count > 0) return picks.at(stream.pick(words, picks.count));
      }
      return game.moves().nth(stream.pick(words, game.moves().count()));
    };

    MoveStream::Move first_words = stream.first_move_of(task.range.first);
    for (std::uint64_t left = task.range.size(); left > 0; --left) {
      node = first_node;
      game.reset_to(start);
      MoveStream::Move words = std::exchange(first_words, stream.in_next_game(first_words));
      int move = 0;
      bool is_won = false;
      for (; move < cells && !is_won; ++move, words = stream.next_move(words)) {
        const Spot spot = choose(move & 1, words);
        played[move] = strips.cell_at(spot);
        is_won = game.make(move & 1, spot);
        if (has_aims && positions != nullptr)
          node = positions->after(node, positions->bit_of(played[move]));
      }
      on_game(task, std::span(played).first(move), is_won);
      if (has_aims && positions != nullptr) on_progress(1);  // A search may take long.
    }
  }

  // The moves that meet the first of the policy's aims that any meets.
  void pick_out(const Game& game, int side, const Policy& policy, const Solver* solver,
                const Positions::Node& node, Picks& picks) const {
    picks.count = 0;
    for (const Aim aim : policy.aims) {
      switch (aim) {
        case Aim::win:
          game.add_wins_of(side, picks);
          break;
        case Aim::block:
          game.add_wins_of(side ^ 1, picks);
          break;
        case Aim::best:
          for_each_bit(solver->best_moves(node), [&](int bit) {
            picks.add(strips_.spot_of(solver->positions().cell_of(bit)));
          });
      }
      if (picks.count > 0) return;
    }
  }

  Strips strips_{context_.empty};
  Game empty_{strips_, context_.rules.in_a_row};
};

}  // namespace

void add_scalar_bitboard_kernel(const KernelContext& context, Kernels& kernels) {
  const bool knows = context.rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                            &Rules::o_player, &Rules::gravity>();
  if (!knows || context.rules.are_plain()) return;
  if (!context.rules.gravity)
    return kernels.push_back(std::make_unique<ScalarBitboardKernel<FreeMoves, true>>(context));
  if (context.rules.have_aims())
    return kernels.push_back(std::make_unique<ScalarBitboardKernel<FallingMoves, true>>(context));
  kernels.push_back(std::make_unique<ScalarBitboardKernel<FallingMoves, false>>(context));
}

}  // namespace ttt
