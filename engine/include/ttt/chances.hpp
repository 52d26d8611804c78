#pragma once

#include <memory>
#include <string>
#include <vector>

namespace ttt {

/// In lowest terms, and in decimal digits, since they need not fit any integer type.
struct Fraction {
  std::string numerator = "0";
  std::string denominator = "1";
  double value = 0;  ///< Rounded.

  [[nodiscard]] std::string text() const { return numerator + '/' + denominator; }
  bool operator==(const Fraction&) const = default;
};

/// The exact chances of a game.
class [[gnu::visibility("default")]] Chances {
 public:
  [[nodiscard]] Fraction x_wins() const;
  [[nodiscard]] Fraction o_wins() const;
  [[nodiscard]] Fraction draws() const;
  /// X's chance less O's. Its numerator may have a minus sign.
  [[nodiscard]] Fraction lead() const;
  /// In moves.
  [[nodiscard]] Fraction mean_length() const;
  /// The chances that the game ends after 0, 1, 2, ... moves.
  [[nodiscard]] std::vector<Fraction> lengths() const;

  // For the engine's own use.
  struct Data;
  explicit Chances(Data data);
  const Data* operator->() const { return data_.get(); }

 private:
  std::shared_ptr<const Data> data_;
};

}  // namespace ttt
