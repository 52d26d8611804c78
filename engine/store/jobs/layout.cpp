#include "store/jobs/layout.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "store/jobs/stray_names.hpp"

namespace ttt {

Layout::Layout(std::vector<std::string> names, char separator, Needs needs)
    : separator_(separator), needs_(needs), names_(std::move(names)) {
  for (const auto [column, certainty] : meanings_of(names_)) {
    if (column == Column::unknown && !columns_.empty() && is_seed_or_count(columns_.back()))
      unread_after_numbers_.push_back(columns_.size());
    columns_.push_back(column);
    if (shapes_job(column) || column == Column::seed_or_games)
      certainty_ = std::min(certainty_, certainty);
    if (!shapes_job(column)) continue;
    // A comment in an earlier column would take this one with it.
    for (std::size_t i = free_text_.size(); i < columns_.size(); ++i) {
      free_text_.push_back(!shapes_job(columns_[i]));
    }
  }
}

std::size_t Layout::count(Column column) const { return std::ranges::count(columns_, column); }

void Layout::check() const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i] == Column::seed_or_games) {
      throw bad_input(
          "the column {} could be the seed or the number of games; name it seed or games",
          quote(names_[i]));
    }
    if (columns_[i] == Column::statistic || columns_[i] == Column::unknown ||
        count(columns_[i]) == 1)
      continue;
    throw bad_input("the header has two columns for {}; rename or remove one", quote(names_[i]));
  }
  if (!suffices()) {
    throw bad_input("the header has no column named {}; add it, give {}, or put # before a title",
                    lacks(Column::seed) ? "seed" : "games (or count, trials or simulations)",
                    lacks(Column::seed) ? "`seed`" : "`games`");
  }
}

std::optional<std::string> Layout::guess() const {
  if (count(Column::games) == 0) return std::nullopt;
  const std::string& name = names_[std::ranges::find(columns_, Column::games) - columns_.begin()];
  const Meaning alone = meaning_of(name);
  if (alone.column == Column::games && alone.certainty != Certainty::guess) return std::nullopt;
  return fmt::format("taking the column {} for the number of games", quote(name));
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

std::optional<std::string> Layout::misfit(const Row& row) const {
  if (!row.fault.empty()) return std::string(row.fault);
  if (row.filled() > columns_.size()) {
    return fmt::format(
        "{} fields, but the table has {} columns; name each in a header, and write numbers "
        "without separators",
        row.filled(), columns_.size());
  }
  // Between blanks, an empty field is no field.
  for (std::size_t i = separator_ == blanks ? row.filled() : row.fields.size(); i < columns_.size();
       ++i) {
    if (!shapes_job(columns_[i]) || needs_.excuses(columns_[i])) continue;
    return fmt::format("the field for {} is missing: the line has {} and the table {} columns",
                       quote(names_[i]), plural(row.filled(), "field"), columns_.size());
  }
  return std::nullopt;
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

bool Layout::could_be_whole_job(std::string_view line) const {
  const Row row = split_plainly(line, separator_);
  const std::size_t numbers = count(Column::seed) + count(Column::games);
  return row.fields.size() == columns_.size() && std::cmp_equal(numerals(row), numbers);
}

std::optional<std::size_t> Layout::possible_thousands(const Row& row) const {
  for (const std::size_t i : unread_after_numbers_) {
    if (i >= row.fields.size()) break;
    const std::string both = row.fields[i - 1] + separator_ + row.fields[i];
    if (is_numeral(both, Comma::thousands)) return i;
  }
  return std::nullopt;
}

void Layout::check_reading(const Row& row, Lines& lines) const {
  std::size_t jobs = 0;
  // Alone in a file, a position or a list of lines may well take several lines.
  const bool is_one_setting = columns_.size() == 1 && !is_seed_or_count(columns_.front());
  for (std::size_t i = 0; row.lines > 1 && !is_one_setting && i < row.lines; ++i) {
    if (could_be_whole_job(*lines.peek(i))) ++jobs;
  }
  if (jobs > 1) {
    throw bad_input(
        "a quote makes one job of {} lines that could each be one; if it is a ditto mark, remove "
        "it",
        jobs);
  }
  if (unread_after_numbers_.empty()) return;
  const std::optional<std::size_t> i = possible_thousands(row);
  // Three digits are no remark, and as anything but an id they would not all be 0.
  const auto is_misplaced = [](std::string_view digits, std::string_view column) {
    return names_remark(column) || (digits == "000" && !names_record(column));
  };
  if (i && is_misplaced(row.fields[*i], names_[*i])) {
    throw bad_input(
        "{} could be one number, or {} and a field that is not read; write a number without "
        "separators, and a remark with a word in it",
        quote(row.fields[*i - 1] + separator_ + row.fields[*i]), row.fields[*i - 1]);
  }
}

std::optional<std::string> Layout::doubt(const Row& row, Lines& lines) const {
  std::size_t jobs = 0;
  for (std::size_t i = 0; row.lines > 1 && i < row.lines; ++i)
    jobs += could_be_job(*lines.peek(i)) ? 1 : 0;
  if (jobs > 1) {
    return fmt::format("a quote makes one job of {} lines that have a seed or a count", jobs);
  }
  const std::size_t fields = std::min(row.fields.size(), columns_.size());
  if (row.has_comment && row.fields.size() == fields && row.fields.back().empty() &&
      shapes_job(columns_[fields - 1])) {
    return fmt::format("the field for {} starts with #, and is skipped as a comment",
                       quote(names_[fields - 1]));
  }
  if (const std::string_view seed = field(row, Column::seed);
      row.filled() == 1 && seed.find_first_of(", ") != std::string_view::npos) {
    return fmt::format("{} is read as one seed, with no number of games", quote(seed));
  }
  if (unread_after_numbers_.empty()) return std::nullopt;
  if (const std::optional<std::size_t> i = possible_thousands(row)) {
    return fmt::format("{} could be one number, but is read as {} and an ignored field",
                       quote(row.fields[*i - 1] + separator_ + row.fields[*i]), row.fields[*i - 1]);
  }
  return std::nullopt;
}

}  // namespace ttt
