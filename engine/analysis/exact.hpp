#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "analysis/decimal.hpp"
#include "game/board.hpp"
#include "play/tally.hpp"

namespace ttt {

inline constexpr int most_exact_cells = 25;

/// The exact chances, as the smallest tally that has them: 3x3 gives one of 1260 games.
/// Throws if the game is open and has more than `most_exact_cells` empty cells.
Tally exact_chances(const Board& start, int threads = 1);

/// Whether `exact_chances` takes no time to speak of.
bool is_quick_to_solve(const Board& start);

/// Remembers the exact chances of recent positions.
class QuickChances {
 public:
  /// Null unless they are quick to compute. Valid until the next call.
  const Tally* of(const Board& start);

 private:
  std::map<Board, Tally> known_;
};

struct Fraction {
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

PerOutcome<Fraction> outcome_chances(const Tally& chances, const Board& start);
Fraction expected_length(const Tally& chances, const Board& start);

}  // namespace ttt
