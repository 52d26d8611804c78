#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "store/jobs/layout.hpp"

namespace ttt {

/// A kind of value that only a setting would have.
enum class Sign : std::uint8_t { player, size, position, turns, lines };

/// Watches the columns that are not read for one that was meant as a setting. To pass that over
/// would be to play another game than was meant.
class StrayColumns {
 public:
  /// Throws if the name of one is enough to tell.
  explicit StrayColumns(const Layout& layout);

  /// Takes in a row, and the game that it states without them. Throws if the row leaves a setting
  /// open, and fills a column that is named after that.
  void see(const Row& row, const Game& game);
  /// Throws if each filled cell of one column has been a value of the same setting.
  void check_cells() const;

 private:
  struct Stray {
    std::size_t index;
    std::string_view named_after{};  // A setting, or nothing.
    std::vector<Sign> signs{};       // Those that all its cells have shown so far.
    bool has_cells = false;
  };

  [[nodiscard]] std::string_view setting_for(std::size_t index) const;
  void refuse_third_side(std::size_t index) const;
  [[nodiscard]] bool has_column_for(std::string_view setting) const;
  [[nodiscard]] bool states(const Row& row, std::string_view setting) const;
  [[noreturn]] void refuse(const Stray& stray) const;

  const Layout& layout_;
  std::vector<Stray> strays_;
};

/// Whether it is a game so far under gravity, with at least so many digits.
bool is_list_of_columns(std::string_view text, const Game& game, int fewest_digits);

}  // namespace ttt
