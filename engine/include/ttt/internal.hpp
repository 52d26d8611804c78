#pragma once

#include <string_view>
#include <variant>

#include "ttt/engine.hpp"

// What the Python package needs for its arrays and its speed. This is not installed, and may change
// at any time.
namespace ttt {

/// As JSON has it.
using AttributeValue = std::variant<std::monostate, bool, std::uint64_t, std::string>;
AttributeValue value_of(const Game& game, std::string_view name);

/// The axes of one board as an array: its sides, in reverse.
std::vector<int> array_shape(const Game& game);
/// The same for a `board` such as "7x6".
std::vector<int> array_shape_of_board(std::string_view board);
std::span<const Mark> start_marks(const Game& game);
/// Who makes each move, from the start until the board is full.
std::vector<Mark> movers(const Game& game);

/// The game of the empty board, even if that is too large for its players. It refuses a position.
Game empty_game(const Attributes& attributes);

struct BoardArray {
  std::vector<int> shape;     ///< Of one board.
  std::vector<Mark> marks{};  ///< Of all the boards, end to end.
};

/// Reads each of so many positions as `game` with that position would be read.
BoardArray read_positions(const Attributes& game, std::size_t positions,
                          const std::function<std::string(std::size_t)>& position_at);

/// The program's CSV with statistics. If any result is only part of its job, `first_game` and
/// `job_games` follow.
std::string statistics_table(const Engine& engine, const std::vector<Result>& results,
                             const Control& control);

/// `Engine::evaluate`, for rules that are already read. It adds to `counts`, whose size tells the
/// number of boards. `read` is given the room of several boards at once, from the one that it is
/// told.
void evaluate_into(std::span<std::array<std::uint64_t, 3>> counts, const Engine& engine,
                   const Game& empty, const BoardReader& read, const Evaluation& how,
                   const Control& control);

}  // namespace ttt
