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
inline Outcome win_at(const Board& start, int move) { return outcome_of(start.mover_at(move)); }

/// How some games ended. Tallies are whole numbers, so they add up alike in any order.
class Tally {
 public:
  /// Moves count from the start position, so one that is already won is won at move 0.
  void add_wins(int move, std::uint64_t games);
  void add_draws(std::uint64_t games) { draws_ += games; }
  Tally& operator+=(const Tally& other);

  /// Indexed by move. The last entry is never 0, so equal tallies compare equal.
  [[nodiscard]] std::span<const std::uint64_t> wins_by_move() const { return wins_by_move_; }
  [[nodiscard]] std::uint64_t draws() const { return draws_; }
  [[nodiscard]] std::uint64_t games() const;
  [[nodiscard]] Counts counts(const Board& start) const;
  /// The games that ended at each move, draws included.
  [[nodiscard]] std::vector<std::uint64_t> lengths(const Board& start) const;
  /// In all the games together.
  [[nodiscard]] __uint128_t moves(const Board& start) const;

  bool operator==(const Tally&) const = default;

 private:
  friend Tally make_tally(std::span<const std::uint64_t> wins_by_move, std::uint64_t draws);

  std::vector<std::uint64_t> wins_by_move_;
  std::uint64_t draws_ = 0;
};

/// The tally of `draws`, and of `wins_by_move[m]` games won at each move `m`.
Tally make_tally(std::span<const std::uint64_t> wins_by_move, std::uint64_t draws);
/// The same for `games` games, of which all the others are drawn.
Tally tally_of_wins(std::span<const std::uint64_t> wins_by_move, std::uint64_t games);

inline Counts counts_of(const Result& result) {
  return {result.x_wins, result.o_wins, result.draws};
}
Result result_of(const Job& job, std::uint64_t first_game, const Tally& tally);
/// Throws unless the result's counts, lengths and range agree.
Tally tally_of(const Result& result);

}  // namespace ttt
