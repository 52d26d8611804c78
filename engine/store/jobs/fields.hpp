#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/number.hpp"
#include "store/lines.hpp"

namespace ttt {

/// The separator that stands for any run of spaces and tabs.
inline constexpr char blanks = ' ';

constexpr Comma comma_between(char separator) {
  return separator == ';' ? Comma::either : Comma::thousands;
}

/// Whether a field leaves its value to the defaults.
constexpr bool is_open(std::string_view field) {
  return field.empty() || field == "-" || field == "NA";
}

/// One row of a table, which quotes may spread over several lines.
struct Row {
  std::vector<std::string> fields;  ///< Trimmed and unquoted.
  std::size_t lines = 1;
  bool has_comment = false;
  std::string_view fault;  ///< What is wrong with its quotes, if anything.

  /// How many fields there are without the empty ones at the end.
  [[nodiscard]] std::size_t filled() const;
};

/// Splits the row that starts `ahead` lines on. In the columns flagged in `free_text`, a `#` starts
/// no comment, unless it is the first thing on the line.
Row split_row(Lines& lines, std::size_t ahead, char separator, const std::vector<bool>& free_text);

/// Splits one line at every separator, whatever its quotes and comments.
Row split_plainly(std::string_view line, char separator);

/// Whether `text` starts with a spreadsheet's error value, such as #N/A or #REF!.
bool is_sheet_error(std::string_view text);

/// Whether a line holds only separators, only a comment, or only the rule or the fence of a drawn
/// table.
bool is_empty_row(std::string_view line);

}  // namespace ttt
