// A scalar kernel for any game with players or gravity. A threat is an empty cell on which a side's
// mark would make a line. Threats only ever arise at the two ends of a run that a move has made
// longer, and a run's length is kept at both its ends. So a move costs the same on any board.
//
//   runs     for one side, the length of the run that ends at each slot, in each direction
//   threats  its threats so far, with stale ones that `is_legal` weeds out
//   legal    the legal moves, and `picks` those that the mover's rule picks out; both are sorted

#include <algorithm>
#include <array>
#include <cassert>

#include "play/kernel.hpp"

namespace ttt {
namespace {

// A cell's place in a frame, with a border two cells wide. The frame runs row by row, or with
// gravity column by column from the bottom, so legal moves always come in ascending order of slots.
using Slot = std::int16_t;
using Slots = std::vector<Slot>;  // Sorted.

class Frame {
 public:
  explicit Frame(const Board& board)
      : size_(board.size()),
        has_gravity_(board.has_gravity()),
        stride_(2 + (has_gravity_ ? size_.height : size_.width)),
        cells_(
            static_cast<std::size_t>(stride_) * (4 + (has_gravity_ ? size_.width : size_.height)) +
                4,
            -1) {
    for (int cell = 0; cell < size_.cells(); ++cell) cells_[slot_of(cell)] = cell;
  }

  [[nodiscard]] std::size_t slots() const { return cells_.size(); }
  [[nodiscard]] std::array<int, 4> steps() const { return {1, stride_ - 1, stride_, stride_ + 1}; }
  /// -1 on the border.
  [[nodiscard]] int cell_at(int slot) const { return cells_[slot]; }
  [[nodiscard]] Slot slot_of(int cell) const {
    const int row = cell / size_.width;
    const int column = cell % size_.width;
    const int inside =
        has_gravity_ ? column * stride_ + size_.height - 1 - row : row * stride_ + column;
    return static_cast<Slot>(2 * stride_ + 2 + inside);
  }
  /// Whether marking `slot` makes the next one legal.
  [[nodiscard]] bool opens_next(int slot) const { return has_gravity_ && cells_[slot + 1] >= 0; }

 private:
  Size size_;
  bool has_gravity_;
  int stride_;
  std::vector<int> cells_;
};

// One side, and its marks.
struct Side {
  // By slot and direction: the length of the run that ends there, or 0 without a mark. Inside a run
  // it is stale, and never read.
  std::vector<std::array<std::uint8_t, 4>> runs;
  Player player;
  Slots threats;  // It may also hold slots that are not legal: marked, floating or on the border.

  void add_threat(int slot) {
    const auto place = std::ranges::lower_bound(threats, slot);
    if (place == threats.end() || *place != slot) threats.insert(place, static_cast<Slot>(slot));
  }

  /// Returns whether that makes a line.
  bool mark(int slot, const std::array<int, 4>& steps, int in_a_row) {
    bool has_line = false;
    for (std::size_t direction = 0; direction < steps.size(); ++direction) {
      const int step = steps[direction];
      const auto run_at = [&](int at) -> std::uint8_t& { return runs[at][direction]; };
      const int before = run_at(slot - step);
      const int after = run_at(slot + step);
      const int length = before + 1 + after;
      const int first = slot - before * step;
      const int last = slot + after * step;
      run_at(first) = run_at(last) = static_cast<std::uint8_t>(length);
      has_line = has_line || length >= in_a_row;
      if (length + 1 + run_at(first - 2 * step) >= in_a_row) add_threat(first - step);
      if (length + 1 + run_at(last + 2 * step) >= in_a_row) add_threat(last + step);
    }
    return has_line;
  }
};

// A game under way. Side 0 moves first from the start.
struct Play {
  std::array<Side, 2> sides;
  Slots legal;
  std::vector<std::uint8_t> is_legal;  // By slot.
  Positions::Node node;                // Kept up only for a solver.
};

class ThreatKernel final : public Lister {
 public:
  explicit ThreatKernel(const Brief& brief) : Lister(brief, "threats") {}

  [[nodiscard]] std::optional<Cost> cost(const Piece& piece) const override {
    const double copy_ns = static_cast<double>(frame_.slots()) / 4;
    return Cost{.game_ns = copy_ns + brief_.moves(piece.start) * (searches_ ? 200 : 50),
                .start_ns = 500};
  }
  void list(const Piece& piece, const Pulse& pulse, const Visit& visit) const override;

 private:
  [[nodiscard]] Play set_up(const Board& board) const;
  void pick_out(const Play& play, int side, const Solver* solver, Slots& picks) const;
  bool make_move(Play& play, int side, Slots::iterator place, const Solver* solver) const;

  Frame frame_{brief_.empty};
  int in_a_row_ = brief_.rules.in_a_row;
  bool searches_ = brief_.rules.have(Aim::best);
};

Play ThreatKernel::set_up(const Board& board) const {
  Play play;
  for (int move = 0; Side & side : play.sides) {
    side.runs.resize(frame_.slots());
    side.player = brief_.rules.player_at(board, move++);
  }
  play.is_legal.resize(frame_.slots());
  for (const int cell : board.legal_moves())
    play.is_legal[play.legal.emplace_back(frame_.slot_of(cell))] = 1;
  for (int cell = 0; cell < board.size().cells(); ++cell) {
    Side& side = play.sides[board.at(cell) == board.mover() ? 0 : 1];
    if (board.at(cell) != Mark::none) side.mark(frame_.slot_of(cell), frame_.steps(), in_a_row_);
  }
  // With one in a row, no run is needed for a threat, and the first move ends the game.
  if (in_a_row_ == 1) play.sides[0].threats = play.sides[1].threats = play.legal;
  return play;
}

// Adds the moves that meet the mover's first aim that any meets.
void ThreatKernel::pick_out(const Play& play, int side, const Solver* solver, Slots& picks) const {
  const auto add_threats = [&](const Side& of) {
    std::ranges::copy_if(of.threats, std::back_inserter(picks),
                         [&](Slot slot) { return play.is_legal[slot] != 0; });
  };
  for (const Aim aim : play.sides[side].player.rule->aims) {
    switch (aim) {
      case Aim::win:
        add_threats(play.sides[side]);
        break;
      case Aim::block:
        add_threats(play.sides[side ^ 1]);
        break;
      case Aim::best:
        for_each_bit(solver->best_moves(play.node), [&](int bit) {
          picks.push_back(frame_.slot_of(solver->positions().cell_of(bit)));
        });
    }
    if (!picks.empty()) return;
  }
}

// `place` is in the legal moves. Returns whether it wins.
bool ThreatKernel::make_move(Play& play, int side, Slots::iterator place,
                             const Solver* solver) const {
  assert(place != play.legal.end() && play.is_legal[*place] != 0);
  const Slot slot = *place;
  play.is_legal[slot] = 0;
  if (frame_.opens_next(slot)) {
    play.is_legal[++*place] = 1;
  } else {
    play.legal.erase(place);
  }
  if (solver != nullptr)
    play.node =
        solver->positions().after(play.node, solver->positions().bit_of(frame_.cell_at(slot)));
  return play.sides[side].mark(slot, frame_.steps(), in_a_row_);
}

void ThreatKernel::list(const Piece& piece, const Pulse& pulse, const Visit& visit) const {
  const Range range = piece.range;
  const int cells = piece.start.empty_count();
  const Choices choices(Stream(piece.seed), cells);
  const std::shared_ptr<const Solver> solver = searches_ ? brief_.solvers.of(piece.start) : nullptr;
  const Play start = set_up(piece.start);
  Play play;
  Slots picks;
  std::vector<int> played;

  // Returns whether it is won.
  const auto play_game = [&](Choices::Move words) {
    play = start;
    played.clear();
    if (solver) play.node = solver->positions().start();
    for (int move = 0; move < cells; ++move, words = choices.next_move(words)) {
      const int side = move % 2;
      picks.clear();
      if (play.sides[side].player.takes_care(choices, words))
        pick_out(play, side, solver.get(), picks);
      const auto pick_from = [&](Slots& moves) {
        return moves.begin() + choices.pick(words, static_cast<std::uint32_t>(moves.size()));
      };
      const auto place = picks.empty() ? pick_from(play.legal)
                                       : std::ranges::lower_bound(play.legal, *pick_from(picks));
      played.push_back(frame_.cell_at(*place));
      if (make_move(play, side, place, solver.get())) return true;
    }
    return false;
  };

  Choices::Move words = choices.first_move_of(range.first);
  for (std::uint64_t game = range.first; game < range.end;
       ++game, words = choices.in_next_game(words)) {
    if (solver && (game + 1) % 64 == 0) pulse(game - range.first);  // A search may take long.
    const bool is_won = play_game(words);
    visit(played, is_won);
  }
}

}  // namespace

std::unique_ptr<Kernel> threat_kernel(const Brief& brief) {
  const bool knows = brief.rules.use_only<&Rules::board, &Rules::in_a_row, &Rules::x_player,
                                          &Rules::o_player, &Rules::gravity>();
  return knows && !brief.rules.are_plain() ? std::make_unique<ThreatKernel>(brief) : nullptr;
}

}  // namespace ttt
