#pragma once

#include <span>
#include <string>
#include <vector>

#include "plots/design.hpp"
#include "plots/gnuplot.hpp"
#include "ttt/results.hpp"

// The two ways to draw leads. They are in percentage points, and NaN where they are unknown.
namespace ttt::cli {

using Caption = std::vector<std::string>;  ///< The lines above a chart.

struct Trend {
  const Factor& axis;
  const Factor* series;  ///< Null if there is only one.
};

/// There is a lead for each variant.
Chart trend_chart(const Trend& trend, std::span<const Interval> leads, const Caption& caption);

struct LabelledLead {
  std::string label;
  Interval lead;
};

/// The largest comes first.
Chart sorted_chart(std::vector<LabelledLead> points, const Caption& caption);

}  // namespace ttt::cli
