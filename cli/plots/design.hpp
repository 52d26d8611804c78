#pragma once

#include <string>
#include <vector>

#include "ttt/game.hpp"

// What the variants of a study differ in.
namespace ttt::cli {

/// One value of a factor.
struct Level {
  std::string phrase;  ///< It speaks for itself, as "4 in a row" does.
  std::string tick;    ///< It stands on an axis with the factor's name, as "4" does.
  double place = 0;    ///< On that axis.
  bool goes_without_saying = false;
};

/// A setting in which the variants differ, or several that always change together.
struct Factor {
  std::string name;
  bool has_order = false;
  bool is_number = false;               ///< If not, its levels are evenly spaced.
  std::vector<Level> levels{};          ///< In their order, or else as they first come.
  std::vector<std::size_t> level_of{};  ///< For each variant.
};

struct Design {
  std::vector<Factor> factors;
  std::string common;  ///< The board, its lines, and any other setting that is not the default.

  /// All that tells a variant from the others. Among many factors, it leaves out the defaults.
  [[nodiscard]] std::string label_of(std::size_t variant) const;
};

/// There must be at least one variant.
Design design_of(const std::vector<Game>& variants);

}  // namespace ttt::cli
