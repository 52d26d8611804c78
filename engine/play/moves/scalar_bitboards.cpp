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

// A game under way. Unless a player has aims, nobody needs to know of threats.
template <class Moves, bool has_aims>
class Play {
 public:
  Play(const Strips& strips, const Board& start)
      : strips_(strips), in_a_row_(start.in_a_row()), moves_(strips, start) {
    for (int cell = 0; cell < start.size().cells(); ++cell) {
      if (start.at(cell) != Mark::none)
        mark(start.at(cell) == start.mover() ? 0 : 1, strips.spot_of(cell));
    }
    if (has_aims && in_a_row_ == 1) {  // No mark is needed for a threat.
      for (const int cell : start.legal_moves()) {
        for (const std::size_t side : {0, 1}) add_threat(side, strips.spot_of(cell));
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
  void add_wins_of(std::size_t side, std::vector<Spot>& picks) const {
    for (std::uint64_t strips = ready_[side]; strips != 0; strips &= strips - 1) {
      const std::size_t strip = std::countr_zero(strips);
      for (std::uint64_t places = ready_in(side, strip); places != 0; places &= places - 1)
        picks.push_back({strip, static_cast<std::size_t>(std::countr_zero(places))});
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
    mark(side, spot);
    return false;
  }

 private:
  [[nodiscard]] std::uint64_t ready_in(std::size_t side, std::size_t strip) const {
    return threats_[strip][side] & moves_.in_strip(strip);
  }

  [[gnu::always_inline]] void mark(std::size_t side, Spot spot) {
    const Cross own = masks_.mark(side, spot);
    // A threat has half a line on one side of it, which is quicker to rule out if lines are long.
    if (!has_aims || (in_a_row_ > 7 && own.runs(in_a_row_ / 2).is_empty())) return;
    const Cross found =
        with_length(in_a_row_, [&](int in_a_row) { return own.threats(in_a_row); }) &
        ~masks_.through(side ^ 1, spot);
    if (!found.is_empty()) add_threats(side, found, spot);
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
  std::array<std::array<std::uint64_t, 2>, Size::longest_side> threats_{};
  std::array<std::uint64_t, 2> ready_{};
};

// Follows a game for a player who searches.
struct Search {
  void add_best(const Strips& strips, std::vector<Spot>& picks) const {
    for_each_bit(solver->best_moves(node), [&](int bit) {
      picks.push_back(strips.spot_of(solver->positions().cell_of(bit)));
    });
  }

  std::shared_ptr<const Solver> solver;
  Positions::Node node{};
};

class ScalarBitboardKernel final : public ScalarKernel {
 public:
  explicit ScalarBitboardKernel(const KernelContext& context)
      : ScalarKernel(context, "scalar_bitboards") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    const double move_ns = has_aims_ ? 30 : 11;
    return Cost{.game_ns = strips_.count + strips_.length +
                           context_.moves(piece.start) * (searches_ ? 200 : move_ns),
                .start_ns = 500};
  }

  void list(const Piece& piece, const OnProgress& on_progress, const Visit& visit) const override {
    if (!strips_.has_gravity) return list_with<FreeMoves, true>(piece, on_progress, visit);
    if (!has_aims_) return list_with<FallingMoves, false>(piece, on_progress, visit);
    list_with<FallingMoves, true>(piece, on_progress, visit);
  }

 private:
  template <class Moves, bool has_aims>
  void list_with(const Piece& piece, const OnProgress& on_progress, const Visit& visit) const;

  // Adds the moves that meet the first of the policy's aims that any meets.
  template <class Game>
  void pick_out(const Game& play, int side, const Policy& policy, const Search& search,
                std::vector<Spot>& picks) const {
    for (const Aim aim : policy.aims) {
      switch (aim) {
        case Aim::win:
          play.add_wins_of(side, picks);
          break;
        case Aim::block:
          play.add_wins_of(side ^ 1, picks);
          break;
        case Aim::best:
          search.add_best(strips_, picks);
      }
      if (!picks.empty()) return;
    }
  }

  Strips strips_{context_.empty};
  bool has_aims_ = context_.rules.have_aims();
  bool searches_ = context_.rules.have(Aim::best);
};

template <class Moves, bool has_aims>
void ScalarBitboardKernel::list_with(const Piece& piece, const OnProgress& on_progress,
                                     const Visit& visit) const {
  const Strips strips = strips_;
  const int cells = piece.start.empty_count();
  const MoveStream move_stream(Stream(piece.seed), cells);
  const std::array players{context_.rules.player_at(piece.start, 0),
                           context_.rules.player_at(piece.start, 1)};
  Search search{searches_ ? context_.solvers.of(piece.start) : nullptr};
  const Play<Moves, has_aims> start(strips, piece.start);
  Play play = start;
  std::vector<Spot> picks;
  std::vector<int> played(cells);

  const auto choose = [&](int side, MoveStream::Move words) {
    if (has_aims && (play.has_ready_threats() || search.solver) &&
        players[side].takes_care(move_stream, words)) {
      picks.clear();
      pick_out(play, side, *players[side].policy, search, picks);
      if (!picks.empty())
        return picks[move_stream.pick(words, static_cast<std::uint32_t>(picks.size()))];
    }
    return play.moves().nth(move_stream.pick(words, play.moves().count()));
  };

  MoveStream::Move first_words = move_stream.first_move_of(piece.range.first);
  for (std::uint64_t game = 0; game < piece.range.size(); ++game) {
    if (search.solver && (game + 1) % 64 == 0) on_progress(game);  // A search may take long.
    if (search.solver) search.node = search.solver->positions().start();
    play.reset_to(start);
    MoveStream::Move words = std::exchange(first_words, move_stream.in_next_game(first_words));
    int move = 0;
    bool is_won = false;
    for (; move < cells && !is_won; ++move, words = move_stream.next_move(words)) {
      const Spot spot = choose(move & 1, words);
      played[move] = strips.cell_at(spot);
      is_won = play.make(move & 1, spot);
      if (has_aims && search.solver) {
        const Positions& positions = search.solver->positions();
        search.node = positions.after(search.node, positions.bit_of(played[move]));
      }
    }
    visit(std::span(played).first(move), is_won);
  }
}

}  // namespace

std::unique_ptr<Kernel> scalar_bitboard_kernel(const KernelContext& context) {
  const bool knows = context.rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                            &Rules::o_player, &Rules::gravity>();
  return knows && !context.rules.are_plain() ? std::make_unique<ScalarBitboardKernel>(context)
                                             : nullptr;
}

}  // namespace ttt
