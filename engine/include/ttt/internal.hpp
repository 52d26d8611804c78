#pragma once

#include "ttt/engine.hpp"

// What the Python package needs for its speed. This is not installed, and may change at any time.
namespace ttt {

/// The game of the empty board, even if that is too large for its players. It refuses a position.
Game empty_game(const Attributes& attributes);

struct BoardArray {
  int width = 0;
  int height = 0;
  std::vector<Mark> marks{};  ///< Of all the boards, end to end.
};

/// Reads each of so many positions as `game` with that position would be read.
BoardArray read_positions(const Attributes& game, std::size_t positions,
                          const std::function<std::string(std::size_t)>& position_at);

/// `Engine::evaluate`, for rules that are already read. It adds to `counts`, whose size tells the
/// number of boards. `read` is given the room of several boards at once, from the one that it is
/// told.
void evaluate_into(std::span<std::array<std::uint64_t, 3>> counts, const Engine& engine,
                   const Game& empty, const BoardReader& read, const Evaluation& how,
                   const Control& control);

}  // namespace ttt
