#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <functional>
#include <optional>
#include <string>

#include "analysis/decimal.hpp"
#include "game/solver.hpp"
#include "game/tally.hpp"
#include "game/variant.hpp"
#include "ttt/chances.hpp"

namespace ttt {

using BigInt = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                             boost::multiprecision::et_off>;

/// The decimals of an exact value in JSON and CSV.
inline constexpr int exact_places = 15;

struct Ratio {
  BigInt numerator = 0;
  BigInt denominator = 1;

  [[nodiscard]] double value() const {
    return static_cast<double>(numerator) / static_cast<double>(denominator);
  }
  /// Rounds a half away from zero.
  [[nodiscard]] Decimal rounded(int places) const;
  [[nodiscard]] Fraction reduced() const;
  /// In lowest terms: "737/1260", "0/1".
  [[nodiscard]] std::string text() const { return reduced().text(); }
  std::strong_ordering operator<=>(const Ratio& other) const {
    return (numerator * other.denominator).compare(other.numerator * denominator) <=> 0;
  }
};

/// Whole numbers in proportion to the chances of a game's endings.
struct Weights {
  std::vector<BigInt> wins_by_move;
  BigInt draws;
};

/// The exact chances, as the counts of the fewest games that have them: 1260 on 3x3.
struct Chances::Data {
  Data(Game of, Weights weights);

  [[nodiscard]] Ratio of(Outcome outcome) const { return {counts[outcome], games}; }
  [[nodiscard]] Ratio lead() const { return {counts[x_win] - counts[o_win], games}; }
  [[nodiscard]] Ratio mean_length() const { return {moves, games}; }

  Game game;
  BigInt games;
  BigInt moves;  ///< In all those games.
  PerOutcome<BigInt> counts;
  std::vector<BigInt> wins_by_move;  ///< Its last entry is never 0,
  std::vector<BigInt> lengths;       ///< and nor is this one's, which has the draws too.
};

/// In a plain game, which then takes 700 MB. `Positions` limits the others.
inline constexpr int most_exact_cells = 27;

/// Is called many times a second, and throws to stop the work.
using CancelCheck = std::function<void()>;

/// Throws at once if the game is open and too large.
Weights weigh(const Game& game, Solvers& solvers, const CancelCheck& check_cancel);
// Its two methods, for open games.
Weights weigh_plain_game(const Board& start, const CancelCheck& check_cancel);
Weights weigh_choices(const Game& game, Solvers& solvers, const CancelCheck& check_cancel);

/// Whether `weigh` takes no time to speak of.
bool is_quick_to_solve(const Game& game);
/// Whether it does, also beside the time of so many games. Only then are chances given unasked.
bool is_worth_solving(const Game& game, std::uint64_t games);

}  // namespace ttt
