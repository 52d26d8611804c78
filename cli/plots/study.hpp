#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/exact.hpp"
#include "plots/gnuplot.hpp"
#include "ttt/results.hpp"

// Pictures of X's lead in several variants.
namespace ttt::cli {

/// A variant, with its exact chances or the games that were played. It may have neither.
struct StudyRow {
  Game game;
  std::optional<Chances> chances{};
  Counts played{};

  /// In percentage points. An exact one has no width, and an unknown one is NaN.
  [[nodiscard]] Interval lead() const;
};

/// A row for each variant, with its jobs pooled.
std::vector<StudyRow> study_of(const std::vector<Result>& results);

/// A trend, if the variants differ in one or two ways of which one has an order. Otherwise sorted
/// points.
Chart study_chart(std::span<const StudyRow> study);

}  // namespace ttt::cli
