#pragma once

#include <array>
#include <bit>
#include <span>

#include "play/scalar_kernel.hpp"

namespace ttt {

/// What the scalar kernels for players and gravity share: the stream's way of choosing a move. Each
/// has its own form of a game under way, which offers these:
///
///   Move                 a legal move, with `cell_of(move)` and `move_to(cell)`
///   restart()            goes back to the task's start
///   count(), nth(n)      the legal moves, in the stream's order
///   has_threats()        false if no mark would make a line on any of those, so that no aim
///   matters pick_out(aim, side)  how many of them meet an aim at lines, with `picked(n)` for each
///   make(side, move)     returns whether that makes a line
class MoveByMoveKernel : public ScalarKernel {
 protected:
  using ScalarKernel::ScalarKernel;

  template <class Game>
  void play_task(const Task& task, Game& game, const OnProgress& on_progress, Scorer scorer) const {
    const Rules& rules = context_.rules;
    const std::span movers = context_.movers_from(task.start);
    const MoveStream stream(Stream(task.seed), task.start.empty_cells);
    const std::shared_ptr<const Solver> solver = context_.solver_for(task.start);
    const Positions::Node first_node =
        solver ? solver->positions().node_of(task.start) : Positions::Node();
    Positions::Node node;  // It follows the game, for a player who searches.

    const auto choose = [&](Mark side, MoveStream::Move words) {
      if ((game.has_threats() || solver) && rules.player(side).takes_care(stream, words)) {
        for (const Aim& aim : rules.aims_of(side)) {
          if (aim.is_best) return game.move_to(best_cell(*solver, node, stream, words));
          const std::uint32_t count = game.pick_out(aim, side);
          if (count > 0) return game.picked(stream.pick(words, count));
        }
      }
      return game.nth(stream.pick(words, game.count()));
    };

    std::array<Cell, Size::most_cells> played;
    MoveStream::Move first_words = stream.first_move_of(task.range.first);
    for (std::uint64_t number = task.range.first; number < task.range.end; ++number) {
      node = first_node;
      game.restart();
      MoveStream::Move words = first_words;
      first_words = stream.in_next_game(first_words);
      std::size_t moves = 0;
      bool has_line = false;
      for (; moves < movers.size() && !has_line; ++moves, words = stream.next_move(words)) {
        const Mark side = movers[moves];
        const auto move = choose(side, words);
        played[moves] = static_cast<Cell>(game.cell_of(move));
        has_line = game.make(side, move);
        if (solver)
          node = solver->positions().after(node, solver->positions().bit_of(played[moves]));
      }
      scorer.take(task, number, std::span(played).first(moves), has_line);
      if (solver) on_progress(1);  // A search may take long.
    }
  }

  /// What a search adds to each move.
  [[nodiscard]] double search_move_ns() const { return context_.rules.need_search() ? 200 : 0; }

 private:
  static int best_cell(const Solver& solver, const Positions::Node& node, const MoveStream& stream,
                       MoveStream::Move words) {
    Positions::Cells best = solver.best_moves(node);
    for (int skipped = stream.pick(words, std::popcount(best)); skipped > 0; --skipped)
      best &= best - 1;
    return solver.positions().cell_of(std::countr_zero(best));
  }
};

}  // namespace ttt
