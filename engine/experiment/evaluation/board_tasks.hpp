#pragma once

#include <memory>

#include "experiment/evaluation/board_seeds.hpp"
#include "play/kernel_set.hpp"

namespace ttt {

/// The boards of an evaluation, seen as numbered tasks. Task t is of board t / `slots`. With
/// `each_move`, its slot is the cell to be marked, or with gravity the column, and may have no
/// legal move.
struct BoardTasks {
  BoardTasks(const Rules& its_rules, std::size_t its_boards, const BoardReader& its_reader,
             const Evaluation& its_plan, KernelCache& kernel_cache)
      : rules(its_rules),
        boards(its_boards),
        read(its_reader),
        how(its_plan),
        target(kernel_cache.target()),
        prepared(kernel_cache.for_boards(rules)) {}

  [[nodiscard]] Range all() const { return {0, boards * slots}; }

  const Rules& rules;
  const std::size_t boards;
  const BoardReader& read;
  const Evaluation& how;
  const Target target;
  const KernelCache::ForBoards prepared;
  const KernelContext& context = prepared.kernels->context();
  const BoardScreen* const screen = prepared.screen.get();  ///< If there is one.
  const BoardSeeds seeds{how, boards};
  const std::size_t cells = rules.shape.cells();
  const std::size_t moves_at_most = rules.shape.has_gravity() ? rules.shape.columns() : cells;
  const std::size_t slots = how.each_move ? moves_at_most : 1;
  /// Unless the empty board allows these jobs, each start has to be asked.
  const bool may_be_refused = how.games > rules.most_games(rules.shape.cells()) ||
                              !rules.use_stream() ||
                              (rules.need_search() && !context.shares_solver());
};

}  // namespace ttt
