// A file's columns come from the first of these that it has above its first job:
//  1. A header that names a seed and a count. One that may be prose gives way to a later one.
//  2. A header that lacks only what the rows need not state. Names that it does not know must fit
//     the next row, and between blanks be outnumbered.
//  3. The last comment that is a header.
//  4. None, and then the seed comes first. A title that looks like half a header, or like one with
//     the games first, is then refused. So is one that names only a game's columns, if the jobs
//     cannot be read without it.

#include "store/jobs/preamble.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "store/jobs/header.hpp"
#include "store/jobs/stray_columns.hpp"
#include "store/jobs/stray_names.hpp"

namespace ttt {
namespace {

constexpr std::array separators{blanks, ',', ';', '|'};
constexpr std::size_t longest_preamble = 1000;

// Blanks cut any sentence into fields, and some of those may be "seed" and "games".
bool may_be_prose(const Layout& layout) {
  return layout.separator() == blanks && layout.count(Column::unknown) > 0;
}

bool is_short_header(const Header& header) {
  const Layout& layout = header.layout;
  const std::size_t unknown = layout.count(Column::unknown);
  const bool is_title = may_be_prose(layout) && 2 * unknown >= layout.columns().size();
  return layout.suffices() && !layout.names_a_job() && (unknown == 0 || (header.fits && !is_title));
}

bool has_job_at(Lines& lines, std::size_t ahead, const Layout& layout) {
  return layout.numerals(layout.split(lines, ahead)) == 2;
}

// The columns of a file without a header. In a Markdown table, an empty one comes first.
Layout usual_columns(std::string_view line, Needs needs = {}) {
  return trim(line).starts_with('|') ? Layout({"", "seed", "games"}, '|', needs) : Layout(needs);
}

bool starts_with_two_numbers(Lines& lines, std::size_t ahead) {
  const Layout columns = usual_columns(*lines.peek(ahead));
  return std::ranges::any_of(separators, [&](char separator) {
    return has_job_at(lines, ahead, columns.separated_by(separator));
  });
}

bool starts_with_digit(std::string_view text) { return !text.empty() && is_digit(text.front()); }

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

struct PreambleReader {
  Layout read() {
    skip_empty_rows();
    if (const auto found = find_header()) return read_header(found->first, found->second);

    skip_titles();
    if (lines.peek() == nullptr) {
      refuse_lacking_header();
      return Layout(needs);
    }
    if (std::optional<Layout> commented = read_commented_header()) return *std::move(commented);
    const Layout layout = settle_separator(lines, usual_columns(*lines.peek(), needs));
    const Row first_job = layout.split(lines, 0);
    check_half_header(first_job);
    check_order(layout);
    check_lone_title(layout, first_job);
    if (layout.misfit(first_job) || std::cmp_less(layout.numerals(first_job), first_job.filled()))
      refuse_lacking_header();
    return layout;
  }

  struct Line {
    std::string place;
    std::string text;
  };
  /// A title that may be a header after all.
  struct Suspect {
    Layout layout;
    std::string place;
    std::size_t notes_above;
  };

  void note(const std::string& place, std::string_view text) {
    notes.push_back(fmt::format("{}: {}", place, text));
  }

  void skip_empty_rows() {
    for (; lines.peek() != nullptr && is_empty_row(*lines.peek()); lines.skip(1)) {
      if (!trim(*lines.peek()).starts_with('#')) continue;
      if (comments.size() == longest_preamble) comments.pop_front();
      comments.push_back({lines.place(), *lines.peek()});
    }
  }

  // By rule 1, or else by rule 2.
  std::optional<std::pair<std::size_t, Header>> find_header() {
    std::optional<std::pair<std::size_t, Header>> found;
    std::optional<std::pair<std::size_t, Header>> found_short;
    for (std::size_t i = 0; i < longest_preamble && lines.peek(i) != nullptr; ++i) {
      if (is_empty_row(*lines.peek(i))) continue;
      if (starts_with_two_numbers(lines, i) ||
          (found && has_job_at(lines, i, found->second.layout)))
        break;
      const std::optional<Header> header = header_at(lines, i, needs);
      if (header && !found_short && is_short_header(*header)) found_short = {i, *header};
      if (!header || !header->layout.names_a_job()) continue;
      const bool is_exact = header->layout.certainty() == Certainty::exact;
      if (!is_exact && !header->fits && header->layout.count(Column::unknown) > 0) continue;
      found = {i, *header};
      if (is_exact && !may_be_prose(header->layout)) break;
    }
    return found ? found : found_short;
  }

  Layout read_header(std::size_t ahead, const Header& header) {
    const Layout& layout = header.layout;
    for (std::size_t i = 0; i < ahead; ++i) {
      if (!is_empty_row(*lines.peek(i))) pass_title_above(i, ahead, layout);
    }
    accept(layout, lines.place(ahead));
    for (std::size_t i = ahead + 1; i < ahead + header.lines; ++i) {
      if (layout.could_be_whole_job(*lines.peek(i)))
        throw bad_input("{}: a quote makes this job part of the header; remove it", lines.place(i));
      if (layout.could_be_job(*lines.peek(i)))
        note(lines.place(i), "a quote makes this part of the header");
    }
    lines.skip(ahead + header.lines);
    return layout;
  }

  void pass_title_above(std::size_t title, std::size_t header, const Layout& layout) {
    const std::string& line = *lines.peek(title);
    if (std::ranges::none_of(line, is_digit)) return;
    if (has_job_at(lines, title, layout))
      throw bad_input("{}: {}", lines.place(header), header_after_job);
    const Row row = layout.split(lines, title);
    if (layout.numerals(row) > 0 && !layout.misfit(row) &&
        starts_with_digit(layout.field(row, Column::seed)) &&
        starts_with_digit(layout.field(row, Column::games))) {
      throw bad_input(
          "{}: {} looks like a mistyped job; mend it and move it below the header, or put # before "
          "it",
          lines.place(title), quote(line));
    }
    note(lines.place(title), fmt::format("skipping {}, as a title", quote(line)));
  }

  // The last comment that is a header. Those below it may be rows.
  std::optional<Layout> read_commented_header() {
    for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
      const std::optional<Header> header = header_in_comment(comment->text, lines, 0, needs);
      if (!header) continue;
      accept(header->layout, comment->place);
      Layout layout = header->fits ? header->layout : settle_separator(lines, header->layout);
      const auto& columns = layout.columns();
      if (std::ranges::find(columns, Column::games) < std::ranges::find(columns, Column::seed)) {
        note(comment->place,
             "this comment is taken for a header, which puts the games before the seed");
      }
      for (auto below = comment.base(); below != comments.end(); ++below) {
        if (const auto doubt = doubt_about_comment(below->text, layout)) note(below->place, *doubt);
      }
      return layout;
    }
    return std::nullopt;
  }

  // Checks a header, and notes the columns that it ignores or has to guess.
  void accept(const Layout& layout, const std::string& place) {
    constexpr std::size_t most_named = 50;
    at_place(place, [&] { return StrayColumns(layout); });  // Those may be the names that it lacks.
    at_place(place, [&] { layout.check(); });
    header_place = place;
    std::vector<std::string> ignored;
    for (std::size_t i = 0; const std::string& name : layout.names()) {
      const Column column = layout.columns()[i++];
      const bool is_frame = i == 1 && name.empty() && layout.separator() == '|';
      if (column == Column::unknown && !is_frame)
        ignored.push_back(name.empty() ? fmt::format("{} (no name)", i) : quote(name));
    }
    if (const auto guess = layout.guess()) note(place, *guess);
    if (ignored.size() > most_named) {
      ignored.resize(most_named);
      ignored.emplace_back("...");
    }
    if (!ignored.empty())
      note(place, fmt::format("ignoring column{} {}", ignored.size() == 1 ? "" : "s",
                              join(ignored, ", ")));
  }

  void skip_titles() {
    for (std::size_t titles = 0; titles < longest_preamble && lines.peek() != nullptr; ++titles) {
      const std::string& line = *lines.peek();
      if (has_field_like_a_number(line)) break;
      if (const std::optional<Header> header = header_at(lines, 0, needs))
        half_header = {header->layout, lines.place(), notes.size()};
      if (const std::optional<Header> header = header_at(lines, 0, {false, false});
          header && !lacking_header && is_short_header(*header)) {
        lacking_header = {Layout(header->layout.names(), header->layout.separator(), needs),
                          lines.place(), notes.size()};
      }
      note(lines.place(), fmt::format("skipping {}, as a title", quote(line)));
      last_title = {lines.place(), line};
      lines.skip(1);
      skip_empty_rows();
    }
  }

  // A sentence that has "games" in it is a title. Anything shaped like the table is its header,
  // but two loose words are a title too, and so are any that agree with the usual order.
  void check_half_header(const Row& first_job) const {
    if (!half_header) return;
    const Layout& layout = half_header->layout;
    const std::vector<Column>& columns = layout.columns();
    bool is_header = columns.size() == first_job.filled();
    if (layout.certainty() == Certainty::exact) {
      is_header = is_header || !may_be_prose(layout) || columns.size() <= 2;
    } else {
      const bool are_names =
          layout.separator() != blanks || join(layout.names(), "").find('_') != std::string::npos;
      const bool is_unusual = columns.front() == Column::games || columns.back() == Column::seed ||
                              layout.count(Column::seed_or_games) > 0;
      is_header = are_names &&
                  ((is_header && is_unusual) || std::ranges::count_if(columns, shapes_job) > 2);
    }
    if (is_header) refuse(*half_header);
  }

  void refuse_lacking_header() const {
    if (lacking_header && !lacking_header->layout.suffices()) refuse(*lacking_header);
  }

  [[noreturn]] void refuse(const Suspect& suspect) const {
    notes.resize(suspect.notes_above);  // The others call it and its rows titles.
    at_place(suspect.place, [&] { suspect.layout.check(); });
    throw bad_input(
        "{}: this may be a header or a title; put commas between its names, or # before it",
        suspect.place);
  }

  // With no header the seed comes first, whatever the lines above it seem to say.
  void check_order(const Layout& layout) {
    for (const auto& [place, text] : comments) {
      if (mentions_games_first(text))
        note(place, "this comment is no header, so each line's seed is read first");
    }
    if (last_title && mentions_games_first(last_title->text) &&
        split_plainly(last_title->text, layout.separator()).filled() == layout.columns().size()) {
      throw bad_input(
          "{}: {} may be a header with the games first; name the columns games and seed, or put # "
          "before it",
          last_title->place, quote(last_title->text));
    }
  }

  // One word over one column is its name, and under any but seed its numbers would be misread.
  void check_lone_title(const Layout& layout, const Row& first_job) const {
    if (!last_title || first_job.filled() != 1) return;
    const Row title = split_plainly(last_title->text, layout.separator());
    if (title.filled() != 1) return;
    const std::string& name = title.fields.front();
    const std::optional<std::string_view> setting =
        may_name_moves(name) ? "position" : setting_meant_by(name);
    if (!setting) return;
    throw bad_input("{}: {} may be a header; name the column {}, or put # before a title",
                    last_title->place, quote(name), *setting);
  }

  Lines& lines;
  Needs needs;
  std::vector<std::string>& notes;
  std::optional<std::string> header_place{};
  std::optional<Line> last_title{};
  std::deque<Line> comments{};              // The last ones above the first job.
  std::optional<Suspect> half_header{};     // Names a seed or a count, but not both.
  std::optional<Suspect> lacking_header{};  // Would do, if rows needed neither.
};

}  // namespace

Preamble read_preamble(Lines& lines, Needs needs, std::vector<std::string>& notes) {
  PreambleReader reader{lines, needs, notes};
  Layout layout = reader.read();
  return {std::move(layout), reader.header_place};
}

std::optional<std::string> doubt_about_comment(std::string_view comment, const Layout& layout) {
  if (shapes_job(layout.columns().front()) || !layout.could_be_job(comment)) return std::nullopt;
  return fmt::format("skipping {}, as a comment; if it is a job, put its first field in quotes",
                     quote(trim(comment)));
}

}  // namespace ttt
