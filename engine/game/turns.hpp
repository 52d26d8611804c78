#pragma once

#include <compare>
#include <memory>
#include <string>
#include <string_view>

#include "ttt/game.hpp"

namespace ttt {

constexpr Mark opponent(Mark mark) { return mark == Mark::x ? Mark::o : Mark::x; }

/// 0 for X and 1 for O, as an index.
constexpr std::size_t side_of(Mark mark) { return static_cast<std::size_t>(mark) - 1; }

/// The endless order in which the sides move. Its copies share their memory.
class TurnOrder {
 public:
  static constexpr std::size_t most_letters = 4096;

  /// XO.
  TurnOrder() = default;
  /// Reads `XOOX`, or `X:XO`, where the letters before the colon come only once.
  explicit TurnOrder(std::string_view text);

  /// Who moves when so many marks are on the board.
  [[nodiscard]] Mark mover(int marks) const {
    if (!pattern_) return marks % 2 == 0 ? Mark::x : Mark::o;
    return mover_in_pattern(marks);
  }
  /// How many of the first `moves` are X's.
  [[nodiscard]] int moves_of_x(int moves) const;
  [[nodiscard]] bool is_usual() const { return !pattern_; }
  /// Its shortest spelling.
  [[nodiscard]] std::string text() const;

  std::strong_ordering operator<=>(const TurnOrder& other) const;
  bool operator==(const TurnOrder& other) const { return std::is_eq(*this <=> other); }

 private:
  struct Pattern;

  [[nodiscard]] Mark mover_in_pattern(int marks) const;

  std::shared_ptr<const Pattern> pattern_;  // Null for XO.
};

/// Who makes each move, and who wins by a line that is made then. All else asks this.
struct Turns {
  TurnOrder order{};
  bool is_misere = false;  ///< Whoever makes a line loses.

  [[nodiscard]] Mark mover(int marks) const { return order.mover(marks); }
  [[nodiscard]] Mark winner_by_line_of(Mark maker) const {
    return is_misere ? opponent(maker) : maker;
  }
  /// If the move that brings the board to so many marks makes a line.
  [[nodiscard]] Mark winner_at(int marks) const { return winner_by_line_of(mover(marks - 1)); }
  /// Whether the order is XO. Some kernels know no other.
  [[nodiscard]] bool alternate() const { return order.is_usual(); }

  auto operator<=>(const Turns&) const = default;
};

}  // namespace ttt
