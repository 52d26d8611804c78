#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "game/board.hpp"
#include "ttt/results.hpp"

namespace ttt {

enum Outcome : std::uint8_t { x_win, o_win, drawn };
inline constexpr std::array outcomes{x_win, o_win, drawn};

template <class T>
using PerOutcome = std::array<T, outcomes.size()>;
using Counts = PerOutcome<std::uint64_t>;

constexpr std::uint64_t total(const Counts& counts) {
  return counts[x_win] + counts[o_win] + counts[drawn];
}

constexpr Outcome outcome_of(Mark winner) {
  if (winner == Mark::none) return drawn;
  return winner == Mark::x ? x_win : o_win;
}

/// How a game ends that is won at its `move`-th move from `start`.
inline Outcome win_at(const Board& start, int move) { return outcome_of(start.winner_at(move)); }

/// How some games ended. Tallies are whole numbers, so they add up alike in any order.
class Tally {
 public:
  Tally() = default;
  Tally(std::span<const std::uint64_t> wins_by_move, std::uint64_t games) {
    add(wins_by_move, games);
  }

  /// Adds so many games: those won at each move, and the others as draws. Moves count from the
  /// start, so one that is already won is won at move 0.
  Tally& add(std::span<const std::uint64_t> wins_by_move, std::uint64_t games);
  Tally& operator+=(const Tally& other) { return add(other.wins_by_move_, other.games()); }
  /// It keeps its memory.
  void clear() {
    wins_by_move_.clear();
    draws_ = 0;
  }

  /// Indexed by move. The last entry is never 0, so equal tallies compare equal.
  [[nodiscard]] std::span<const std::uint64_t> wins_by_move() const { return wins_by_move_; }
  [[nodiscard]] std::uint64_t draws() const { return draws_; }
  [[nodiscard]] std::uint64_t games() const;
  [[nodiscard]] Counts counts(const Board& start) const;
  /// The games that ended at each move, draws included.
  [[nodiscard]] std::vector<std::uint64_t> lengths(const Board& start) const;
  /// In all the games together.
  [[nodiscard]] __uint128_t moves(int empty_cells) const;

  bool operator==(const Tally&) const = default;

 private:
  std::vector<std::uint64_t> wins_by_move_;
  std::uint64_t draws_ = 0;
};

inline Counts counts_of(const Result& result) {
  return {result.x_wins, result.o_wins, result.draws};
}
Result result_of(const Job& job, std::uint64_t first_game, const Tally& tally);
/// Throws unless the result's counts, lengths and range agree.
Tally tally_of(const Result& result);

}  // namespace ttt
