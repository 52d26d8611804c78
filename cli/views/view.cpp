#include "views/view.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace ttt::cli {
namespace {

std::string json_list(std::string_view key, const std::vector<Record>& records) {
  if (records.empty()) return "";
  std::vector<std::string> rows = mapped(records, [](const Record& row) { return row.json(); });
  return fmt::format("\"{}\": [\n    {{{}}}\n  ]", key, join(rows, "},\n    {"));
}

// The rows, with `middle` before their endings.
std::vector<Record> whole_rows(const View& view, const Record& middle = {}) {
  std::vector<Record> rows = view.rows;
  for (Record& row : rows) row.add_all(middle);
  for (std::size_t i = 0; const Record& ending : view.row_endings) rows.at(i++).add_all(ending);
  return rows;
}

std::string render_json(const View& view) {
  constexpr std::string_view separator = ",\n  ";
  std::vector<std::string> parts{view.summary.json(separator),
                                 json_list(view.rows_key, whole_rows(view)),
                                 view.ending.json(separator), view.last.json(separator),
                                 json_list(view.appendix_key, view.appendix)};
  std::erase(parts, "");
  return "{\n  " + join(parts, separator) + "\n}\n";
}

std::string render_csv(const View& view) {
  const Record summary = Record(view.summary).add_all(view.ending);
  if (view.rows.empty()) return summary.csv_header() + summary.csv_row();
  std::vector<Record> rows = whole_rows(view, summary);
  for (Record& row : rows) row.add_all(view.last);
  std::string text = rows.front().csv_header();
  for (const Record& row : rows) text += row.csv_row();
  return text;
}

}  // namespace

std::string View::render(Format format) const {
  if (format == Format::text) return text;
  return format == Format::json ? render_json(*this) : render_csv(*this);
}

std::string align(const TextTable& table, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : table) {
    text += fmt::format("{}{:<{}}", indent, row.front(), widths.front());
    for (std::size_t i = 1; i < row.size(); ++i) {
      if (widths[i] > 0) text += fmt::format("  {:>{}}", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

}  // namespace ttt::cli
