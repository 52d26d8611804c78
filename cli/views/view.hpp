#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/interval.hpp"
#include "format/format.hpp"
#include "format/record.hpp"

namespace ttt::cli {

/// A command's answer, ready for any format.
struct View {
  std::string text{};
  Record summary{};  ///< JSON's top level. CSV repeats it at the end of each row.
  std::string_view rows_key{};
  std::vector<Record> rows{};
  Record ending{};  ///< More of the summary, for what must come after all that a release had.
  std::vector<Record> row_endings{};  ///< The same for each row, or none.
  Record last{};                      ///< More of the summary, for what must come after those too.
  std::string_view appendix_key{};
  std::vector<Record> appendix{};  ///< A second table, for which CSV has no room.

  [[nodiscard]] std::string render(Format format) const;
};

inline constexpr PerOutcome<std::string_view> outcome_names{"X wins", "O wins", "Draws"};

/// "58.419% to 58.612%".
inline std::string interval_text(const Estimate& estimate) {
  return estimate.low.percent() + " to " + estimate.high.percent();
}

using TextTable = std::vector<std::vector<std::string>>;

/// The first column flush left and the others flush right.
std::string align(const TextTable& table, std::string_view indent = "");

}  // namespace ttt::cli
