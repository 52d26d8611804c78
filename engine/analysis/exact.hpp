#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "analysis/decimal.hpp"
#include "game/definition.hpp"
#include "game/tally.hpp"
#include "ttt/chances.hpp"

namespace ttt {

inline constexpr int most_exact_cells = 25;

/// The exact chances, as the smallest tally that has them: 3x3 gives one of 1260 games.
/// Throws if the game is open and has more than `most_exact_cells` empty cells.
Tally exact_chances(const Game& game, int threads = 1);

/// Whether `exact_chances` takes no time to speak of.
bool is_quick_to_solve(const Game& game);

/// Remembers the exact chances of recent games.
class QuickChances {
 public:
  /// Null unless they are quick to compute. Valid until the next call.
  const Tally* of(const Game& game);

 private:
  std::map<Game, Tally> known_;
};

struct Ratio {
  std::uint64_t numerator = 0;
  std::uint64_t denominator = 1;

  [[nodiscard]] double value() const {
    return static_cast<double>(numerator) / static_cast<double>(denominator);
  }
  [[nodiscard]] Decimal rounded(int places) const {
    return Decimal::of_ratio(numerator, denominator, places);
  }
  /// In lowest terms: "737/1260", "0/1".
  [[nodiscard]] std::string text() const;
};

PerOutcome<Ratio> outcome_chances(const Tally& chances, const Board& start);
Ratio expected_length(const Tally& chances, const Board& start);

struct Chances::Data {
  Game game;
  Tally tally;  ///< As `exact_chances` gives it.
};

}  // namespace ttt
