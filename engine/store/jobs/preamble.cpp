#include "store/jobs/preamble.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace ttt {
namespace {

constexpr std::array separators{blanks, ',', ';', '|'};
constexpr std::size_t longest_preamble = 1000;

// Blanks cut any sentence into fields, and some of those may be "seed" and "games".
bool may_be_prose(const Layout& layout) {
  return layout.separator() == blanks && layout.count(Column::unknown) > 0;
}

bool has_job_at(Lines& lines, std::size_t ahead, const Layout& layout) {
  return layout.numerals(layout.split(lines, ahead)) == 2;
}

bool starts_with_two_numbers(Lines& lines, std::size_t ahead) {
  return std::ranges::any_of(separators, [&](char separator) {
    return has_job_at(lines, ahead, Layout().separated_by(separator));
  });
}

bool has_field_like_a_number(std::string_view line) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (i > 0 && std::string_view(" \t,;|\"").find(line[i - 1]) == std::string_view::npos) continue;
    if (is_digit(line[i]) || line[i] == '+' || line[i] == '-') return true;
    if (line[i] == '#') return is_sheet_error(line.substr(i));
  }
  return false;
}

// Where no header has a say, the separator is the one under which the first job reads best.
Layout settle_separator(Lines& lines, const Layout& columns) {
  constexpr int reads_well = 8;
  const auto merit = [&](char separator) {
    const Layout layout = columns.separated_by(separator);
    const Row row = layout.split(lines, 0);
    const std::string_view games = layout.field(row, Column::games);
    const bool is_cut_group = games.size() == 3 && games.starts_with('0');
    return 3 * layout.numerals(row) + (row.filled() == layout.columns().size() ? 3 : 0) -
           (is_cut_group ? 1 : 0);
  };
  const char best = std::ranges::max(separators, {}, merit);
  for (const char other : separators) {
    if (other == best || merit(other) < merit(best) || merit(best) < reads_well) continue;
    throw bad_input("{}: {} can be cut into fields in two ways; write its numbers in digits alone",
                    lines.place(), quote(*lines.peek()));
  }
  return columns.separated_by(best);
}

class Preamble {
 public:
  Preamble(Lines& lines, std::vector<std::string>& notes) : lines_(lines), notes_(notes) {}

  Layout read() {
    skip_empty_rows();
    if (const std::optional<std::size_t> header = find_header()) return read_header(*header);

    skip_titles();
    if (lines_.peek() == nullptr) return {};
    const Layout layout = settle_separator(lines_, commented_.value_or(Layout()));
    check_half_header(layout.split(lines_, 0));
    return layout;
  }

 private:
  void skip_empty_rows() {
    for (; lines_.peek() != nullptr && is_empty_row(*lines_.peek()); lines_.skip(1)) {
      std::optional<Layout> header = header_in_comment(*lines_.peek());
      if (!header) continue;
      at_place(lines_.place(), [&] { header->check(); });
      commented_ = std::move(header);
    }
  }

  // The first header before the first job. One that may be prose gives way to a later one.
  std::optional<std::size_t> find_header() {
    std::optional<std::size_t> found;
    Layout layout = commented_.value_or(Layout());
    for (std::size_t i = 0; i < longest_preamble && lines_.peek(i) != nullptr; ++i) {
      if (is_empty_row(*lines_.peek(i))) continue;
      if (starts_with_two_numbers(lines_, i) || has_job_at(lines_, i, layout)) break;
      const std::optional<Layout> header = header_at(lines_, i);
      if (!header || !header->names_a_job()) continue;
      found = i;
      layout = *header;
      if (!may_be_prose(layout)) break;
    }
    return found;
  }

  Layout read_header(std::size_t ahead) {
    const Layout layout = header_at(lines_, ahead).value_or(Layout());
    at_place(lines_.place(ahead), [&] { layout.check(); });
    for (std::size_t i = 0; i < ahead; ++i) {
      if (is_empty_row(*lines_.peek(i)) || !has_job_at(lines_, i, layout)) continue;
      throw bad_input("{}: {}", lines_.place(ahead), header_after_job);
    }
    note_unknown_columns(layout, lines_.place(ahead));
    lines_.skip(ahead + layout.split(lines_, ahead).lines);
    return layout;
  }

  void note_unknown_columns(const Layout& layout, const std::string& place) {
    constexpr std::size_t most_named = 50;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < layout.columns().size() && names.size() < most_named; ++i) {
      if (layout.columns()[i] != Column::unknown) continue;
      names.push_back(layout.name(i).empty() ? fmt::format("{} (no name)", i + 1)
                                             : quote(layout.name(i)));
    }
    const std::size_t unknown = layout.count(Column::unknown);
    if (unknown == 0) return;
    notes_.push_back(fmt::format("{}: ignoring column{} {}{}", place, unknown == 1 ? "" : "s",
                                 join(names, ", "), unknown > most_named ? ", ..." : ""));
  }

  void skip_titles() {
    std::string note;
    std::size_t titles = 0;
    for (; titles < longest_preamble && lines_.peek() != nullptr; ++titles) {
      const std::string& line = *lines_.peek();
      if (has_field_like_a_number(line)) break;
      if (std::optional<Layout> header = header_at(lines_, 0)) {
        half_header_ = std::move(header);
        half_header_place_ = lines_.place();
      }
      if (titles == 0) note = fmt::format("{}: skipping {}", lines_.place(), quote(line));
      lines_.skip(1);
      skip_empty_rows();
    }
    if (titles > 1) note += " and " + plural(titles - 1, "more line");
    if (titles > 0) notes_.push_back(note + ", as a title");
  }

  // A sentence that has "games" in it is a title. Anything shaped like the table is its header.
  void check_half_header(const Row& first_job) const {
    if (!half_header_) return;
    const std::size_t names = half_header_->columns().size();
    if (may_be_prose(*half_header_) && names > 2 && names != first_job.filled()) return;
    at_place(half_header_place_, [&] { half_header_->check(); });
  }

  Lines& lines_;
  std::vector<std::string>& notes_;
  std::optional<Layout> commented_;
  std::optional<Layout> half_header_;  // Names a seed or a count, but not both.
  std::string half_header_place_;
};

}  // namespace

Layout read_preamble(Lines& lines, std::vector<std::string>& notes) {
  return Preamble(lines, notes).read();
}

std::optional<Layout> header_at(Lines& lines, std::size_t ahead) {
  std::optional<Layout> best;
  std::size_t most_named = 0;
  for (const char separator : {';', '|', ',', '\t', blanks}) {
    const Row row = split_row(lines, ahead, separator);
    const Layout layout(row, separator);
    const std::size_t named = std::ranges::count_if(layout.columns(), shapes_job);
    // Two tabs in a row between names only line them up.
    const bool is_aligned =
        separator == '\t' && trim(*lines.peek(ahead)).find("\t\t") != std::string_view::npos;
    if (!row.fault.empty() || is_aligned || named <= most_named) continue;
    if (layout.count(Column::seed) + layout.count(Column::games) == 0) continue;
    if (best && best->names_a_job()) break;
    best = layout;
    most_named = named;
  }
  return best;
}

std::optional<Layout> header_in_comment(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('#') || line.size() < sizeof "#seed") return std::nullopt;
  Row names;
  for (std::size_t start = 0, end = 0; end < line.size(); start = end + 1) {
    end = std::min(line.find_first_of(" \t,;|#\"", start), line.size());
    if (end > start) names.fields.emplace_back(line.substr(start, end - start));
  }
  Layout layout(names, blanks);
  if (layout.columns().size() < 2 || layout.count(Column::unknown) > 0) return std::nullopt;
  if (layout.count(Column::seed) + layout.count(Column::games) == 0) return std::nullopt;
  return layout;
}

}  // namespace ttt
