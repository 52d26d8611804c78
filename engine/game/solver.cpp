// Negamax with a null window: each search asks only yes or no, so it stops at the first move that
// will do, and its answer holds wherever the position comes up again.

#include "game/solver.hpp"

namespace ttt {
namespace {

std::size_t answer_bytes(const Board& start) {
  return static_cast<std::size_t>(Positions::numbers_for(start)) / 2 + 1;
}

}  // namespace

std::shared_ptr<const Solver> Solvers::of(const Board& start) {
  constexpr std::size_t other_bytes = 1 << 16;
  return known_.get(start, [&] { return Solver(start); }, answer_bytes(start) + other_bytes);
}

// calloc leaves the pages alone until they are used, and a late position uses few.
Solver::Solver(const Board& start)
    : positions_(start),
      is_misere_(start.turns().is_misere),
      answers_(static_cast<std::atomic<std::uint8_t>*>(std::calloc(answer_bytes(start), 1)),
               std::free) {
  if (!answers_) throw std::bad_alloc();
}

Solver::Cells Solver::picked_out(const Node& node, std::span<const Aim> aims) const {
  for (const Aim& aim : aims) {
    if (const Cells moves = meeting(node, aim); moves != 0) return moves;
  }
  return node.legal;
}

Solver::Cells Solver::meeting(const Node& node, const Aim& aim) const {
  if (aim.is_best) return best_moves(node);
  return aim.met_among(node.legal, aim.own_line ? positions_.own_lines(node) : 0,
                       aim.other_line ? positions_.other_lines(node) : 0);
}

Solver::Cells Solver::best_moves(const Node& node) const {
  const Cells lines = positions_.own_lines(node);
  for (const Goal goal : {Goal::win, Goal::draw}) {
    if (!can_force(node, goal)) continue;
    Cells best = is_misere_ ? 0 : lines;
    for_each_bit(node.legal & ~lines, [&](int bit) {
      if (forces(node, bit, goal)) best |= Cells{1} << bit;
    });
    return best;
  }
  return node.legal;
}

// The moves that make none of the `lines`, and do not lose to the very next move.
Solver::Cells Solver::worth_trying(const Node& node, Cells lines) const {
  const bool must_block = !is_misere_ && !positions_.moves_again(node);
  const Cells threats = must_block ? positions_.other_lines(node) : 0;
  return threats != 0 ? threats : node.legal & ~lines;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than a game is long.

// Whether the mover gets at least `goal`, whatever the opponent does.
bool Solver::can_force(const Node& node, Goal goal) const {
  if (node.legal == 0) return goal == Goal::draw;
  const unsigned is_known = (goal == Goal::win ? 1 : 4) << node.number % 2 * 4;
  const unsigned is_yes = 2 * is_known;
  std::atomic<std::uint8_t>& answer = answers_.get()[node.number / 2];
  const unsigned before = answer.load(std::memory_order_relaxed);
  if ((before & is_known) != 0) return (before & is_yes) != 0;

  const Cells lines = positions_.own_lines(node);
  bool can = lines != 0 && !is_misere_;
  for (Cells moves = can ? 0 : worth_trying(node, lines); !can && moves != 0; moves &= moves - 1) {
    can = forces(node, std::countr_zero(moves), goal);
  }
  answer.fetch_or(static_cast<std::uint8_t>(is_known | (can ? is_yes : 0)),
                  std::memory_order_relaxed);
  return can;
}

// For a move that makes no line. If the opponent is next, the mover wins unless the opponent can
// draw, and the other way round.
bool Solver::forces(const Node& node, int bit, Goal goal) const {
  const Node next = positions_.after(node, bit);
  if (positions_.moves_again(node)) return can_force(next, goal);
  return !can_force(next, goal == Goal::win ? Goal::draw : Goal::win);
}

// NOLINTEND(misc-no-recursion)

}  // namespace ttt
