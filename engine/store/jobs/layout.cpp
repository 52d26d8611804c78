#include "store/jobs/layout.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "format/result.hpp"

namespace ttt {
namespace {

using Name = std::pair<std::string_view, Column>;

constexpr std::array<Name, 10> known_names{{
    {"seed", Column::seed},
    {"games", Column::games},
    {"count", Column::games},
    {"trials", Column::games},
    {"simulations", Column::games},
    {"number_of_simulations", Column::games},
    {"x_wins", Column::x_wins},
    {"o_wins", Column::o_wins},
    {"draws", Column::draws},
    {"lengths", Column::lengths},
}};

Column column_named(std::string_view text) {
  std::string name = lower_case(text);
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-' || c == '\n'; }, '_');
  const auto* const known = std::ranges::find(known_names, name, &Name::first);
  if (known != known_names.end()) return known->second;
  if (const Attribute* const attribute = find_attribute(name)) return column_of(*attribute);
  static const Record statistics = statistics_record({});
  return statistics.has(name) ? Column::statistic : Column::unknown;
}

// Blanks cut "number of simulations" and "in a row" in three.
std::vector<std::string> rejoin_names(std::span<const std::string> words) {
  std::vector<std::string> names;
  while (!words.empty()) {
    const std::string three =
        words.size() >= 3 ? fmt::format("{} {} {}", words[0], words[1], words[2]) : "";
    const bool is_one_name = shapes_job(column_named(three));
    names.push_back(is_one_name ? three : words[0]);
    words = words.subspan(is_one_name ? 3 : 1);
  }
  return names;
}

}  // namespace

Layout::Layout(const Row& header, char separator) : separator_(separator), names_(header.fields) {
  names_.resize(header.filled());
  if (separator == blanks) names_ = rejoin_names(names_);
  for (const std::string& name : names_) {
    columns_.push_back(column_named(name));
    if (!shapes_job(columns_.back())) continue;
    // A comment in an earlier column would take this one with it.
    for (std::size_t i = free_text_.size(); i < columns_.size(); ++i) {
      free_text_.push_back(!shapes_job(columns_[i]));
    }
  }
}

Layout Layout::separated_by(char separator) const {
  Layout layout = *this;
  layout.separator_ = separator;
  return layout;
}

std::size_t Layout::count(Column column) const { return std::ranges::count(columns_, column); }

void Layout::check() const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i] == Column::statistic || columns_[i] == Column::unknown ||
        count(columns_[i]) == 1)
      continue;
    throw bad_input("the header has two columns for {}; rename or remove one", quote(names_[i]));
  }
  if (!names_a_job()) {
    throw bad_input("the header has no column named {}; add it, or put # before a title",
                    count(Column::seed) == 0 ? "seed" : "games (or count, trials or simulations)");
  }
}

Row Layout::split(Lines& lines, std::size_t ahead) const {
  Row row = split_row(lines, ahead, separator_, free_text_);
  if (separator_ == '\t' && (row.filled() == 1 || row.filled() > columns_.size())) {
    // Not a spreadsheet's tabs after all, but blanks that line the columns up.
    Row loose = split_row(lines, ahead, blanks, free_text_);
    if (loose.filled() == columns_.size()) return loose;
  }
  return row;
}

void Layout::check_fit(const Row& row) const {
  if (!row.fault.empty()) throw bad_input("{}", row.fault);
  if (row.filled() > columns_.size()) {
    throw bad_input(
        "{} fields, but the table has {} columns; name each in a header, and write numbers "
        "without separators",
        row.filled(), columns_.size());
  }
  // Between blanks, an empty field is no field.
  for (std::size_t i = separator_ == blanks ? row.filled() : row.fields.size(); i < columns_.size();
       ++i) {
    if (!shapes_job(columns_[i])) continue;
    throw bad_input("the field for {} is missing: the line has {} and the table {} columns",
                    quote(names_[i]), plural(row.filled(), "field"), columns_.size());
  }
}

std::string_view Layout::field(const Row& row, Column column) const {
  const std::size_t index = std::ranges::find(columns_, column) - columns_.begin();
  if (index >= std::min(columns_.size(), row.fields.size())) return {};
  return row.fields[index];
}

int Layout::numerals(const Row& row) const {
  const auto score = [&](Column column) {
    return is_numeral(field(row, column), comma_between(separator_)) ? 1 : 0;
  };
  return score(Column::seed) + score(Column::games);
}

}  // namespace ttt
