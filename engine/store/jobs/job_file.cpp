#include "store/jobs/job_file.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "store/document.hpp"
#include "store/jobs/header.hpp"
#include "store/jobs/preamble.hpp"
#include "store/jobs/stray_columns.hpp"

namespace ttt {
namespace {

constexpr std::size_t most_errors = 10;
constexpr std::size_t most_doubts = 100;

// With gravity, moves are digits, and in a file without a header they would be played as seeds.
// Short seeds such as 42 are legal moves too, but a long one that is would be a rare chance.
class MoveListWatch {
 public:
  explicit MoveListWatch(const Attributes& for_all)
      : game_(stated_game(read_attributes(for_all))) {}

  void see(std::string_view seed) {
    constexpr int long_list = 12;
    are_all_moves_ = are_all_moves_ && is_list_of_columns(seed, game_, 1);
    has_long_list_ = has_long_list_ || (are_all_moves_ && seed.size() >= long_list);
  }

  [[nodiscard]] bool has_seen_moves() const { return are_all_moves_ && has_long_list_; }

 private:
  Game game_;
  bool are_all_moves_ = true;
  bool has_long_list_ = false;
};

// A result's row may hold the longest lines, turns and position together, and its lengths.
std::size_t longest_line_in(Input& input) {
  constexpr std::string_view start_of_result = "seed,games,x_wins,";
  return input.peek(start_of_result.size()).starts_with(start_of_result) ? 4 * Lines::longest
                                                                         : Lines::longest;
}

class TableReader {
 public:
  TableReader(Input& input, const Defaults& defaults, std::vector<std::string>& notes)
      : input_(input),
        lines_(input, longest_line_in(input)),
        preamble_(read_preamble(lines_, defaults.needs(), notes)),
        maker_(layout_, defaults),
        notes_(notes) {
    if (!preamble_.header_place) move_lists_.emplace(defaults.game);
  }

  [[nodiscard]] const Layout& layout() const { return layout_; }

  // Calls `visit(job, row)` for each good row. It may throw to make that row a bad one.
  template <class Visit>
  void read(const Visit& visit) {
    try {
      while (errors_.size() < most_errors && lines_.peek() != nullptr) lines_.skip(read_row(visit));
    } catch (const Error& error) {  // Nothing after it can be read.
      if (error.kind() == Error::Kind::failure) throw;
      errors_.emplace_back(error.what());
    }
    check_columns();
    if (doubts_ > most_doubts) {
      notes_.push_back(fmt::format("{}: and such notes on {}", input_.name(),
                                   plural(doubts_ - most_doubts, "later line")));
    }
    if (jobs_ == 0 && errors_.empty()) {
      errors_.push_back(fmt::format("{}: holds no job; write {} on each line", input_.name(),
                                    layout_.needs().seed
                                        ? "a seed and a number of games"
                                        : "a header such as board,k, and then a variant"));
    }
    if (!errors_.empty()) throw bad_input("{}", join(errors_, "\n"));
  }

  [[nodiscard]] std::uint64_t whole(const Row& row, Column column, std::string_view name) const {
    return parse_whole(maker_.text(row, column), name, {}, comma_between(layout_.separator()));
  }

 private:
  // What only the whole of a column shows. It may be why its rows were refused, so it comes first.
  void check_columns() const {
    if (preamble_.header_place) at_place(*preamble_.header_place, [&] { maker_.check_columns(); });
    if (!move_lists_ || !move_lists_->has_seen_moves()) return;
    throw bad_input(
        "{}: its seeds could all be lists of moves; put a header above them, which is position if "
        "they are moves, and seed if they are seeds",
        input_.name());
  }

  // Returns how many lines it took.
  template <class Visit>
  std::size_t read_row(const Visit& visit) {
    if (is_empty_row(*lines_.peek())) {
      pass_comment(*lines_.peek());
      pass_open_row();
      return 1;
    }
    const Row row = layout_.split(lines_, 0);
    if (row.filled() == 0 && row.fault.empty()) {
      pass_open_row();
      return row.lines;
    }
    if (++jobs_ > most_jobs)
      throw bad_input("{}: more than 10^7 jobs; split the file", lines_.place());
    if (move_lists_) move_lists_->see(layout_.field(row, Column::seed));
    try {
      if (const auto why = layout_.misfit(row)) throw bad_input("{}", *why);
      layout_.check_reading(row, lines_);
      visit(maker_.job_in(row), row);
      note(layout_.doubt(row, lines_));
    } catch (const Error& error) {
      refuse(why_refused(row, error));
    }
    return row.lines;
  }

  // Files joined by cat may each have their own order of columns.
  void pass_comment(const std::string& line) {
    note(doubt_about_comment(line, layout_));
    if (jobs_ == 0 || lower_case(line).find("seed") == std::string::npos) return;
    const std::optional<std::size_t> next = next_row(lines_, 0);
    const std::optional<Header> header =
        next ? header_in_comment(line, lines_, *next, layout_.needs()) : std::nullopt;
    if (header && header->layout.columns() != layout_.columns()) refuse(header_after_job);
  }

  // Where a row need state nothing, one of empty cells could be meant as the default game.
  void pass_open_row() {
    if (layout_.needs().seed || layout_.needs().games) return;
    if (lines_.peek()->find_first_not_of(' ') == std::string::npos) return;
    const Row row = layout_.split(lines_, 0);
    if (row.has_comment || !std::ranges::all_of(row.fields, is_open)) return;
    note("skipping a row of empty cells; for the default game, write NA in one of them");
  }

  void note(const std::optional<std::string>& doubt) {
    if (doubt && ++doubts_ <= most_doubts)
      notes_.push_back(fmt::format("{}: {}", lines_.place(), *doubt));
  }

  void refuse(std::string_view why) {
    errors_.push_back(fmt::format("{}: {}", lines_.place(), why));
  }

  std::string why_refused(const Row& row, const Error& error) {
    if (!row.fault.empty() || layout_.numerals(row) > 0) return error.what();
    const std::optional<Header> header = header_at(lines_, 0, layout_.needs());
    if (header && header->layout.names_a_job()) return std::string(header_after_job);
    if (!layout_.needs().games) return error.what();  // A good row may have no numbers.
    return fmt::format(
        "{} is not a job; write a seed and a number of games as in the first job, "
        "or put # before a comment",
        quote(trim(*lines_.peek())));
  }

  Input& input_;
  Lines lines_;
  Preamble preamble_;
  const Layout& layout_ = preamble_.layout;
  JobMaker maker_;
  std::optional<MoveListWatch> move_lists_;
  std::vector<std::string>& notes_;
  std::size_t doubts_ = 0;
  std::size_t jobs_ = 0;
  std::vector<std::string> errors_;
};

std::vector<std::uint64_t> parse_lengths(std::string_view text) {
  if (text.empty()) return {};
  return mapped(split(text, ' '),
                [](auto count) { return parse_whole(count, "a count of games by length"); });
}

Game after_cell(const Game& game, std::string_view text) {
  const std::uint64_t last = game->start.marks().size() - 1;
  const auto cell = static_cast<int>(parse_whole(text, "the cell", {0, last}));
  if (game->start.is_over() || !game->start.is_legal(cell))
    throw bad_input("cell {} cannot be marked", cell);
  return after_move(game, cell);
}

}  // namespace

Jobs read_job_file(Input&& input, const Defaults& defaults, const OnNote& on_note) {
  if (is_document(input)) {
    throw bad_input(
        "{}: is JSON, not a job file; ttt-par merge prints a result, and verify checks it",
        input.name());
  }
  Jobs jobs;
  std::vector<std::string> notes;
  const auto tell_notes = [&] {
    if (on_note) std::ranges::for_each(notes, on_note);
  };
  try {
    TableReader(input, defaults, notes).read([&](Job job, const Row&) {
      jobs.push_back(std::move(job));
    });
  } catch (const Error&) {  // A line that was passed over may be the cause.
    tell_notes();
    throw;
  }
  tell_notes();
  return jobs;
}

bool starts_as_job_file(Input&& input) try {
  std::vector<std::string> notes;
  Lines lines(input);
  const Layout layout = read_preamble(lines, {}, notes).layout;
  const std::optional<std::size_t> first = next_row(lines, 0);
  if (!first || layout.count(Column::x_wins) > 0) return false;
  const Row row = layout.split(lines, *first);
  return !layout.misfit(row) && layout.numerals(row) == 2;
} catch (const Error&) {
  return false;
}

CsvResult read_csv_result(Input& input) {
  std::vector<std::string> notes;
  TableReader table(input, {}, notes);
  const Layout& layout = table.layout();
  if (layout.count(Column::x_wins) * layout.count(Column::o_wins) * layout.count(Column::draws) ==
      0) {
    throw bad_input(
        "{}: has no columns x_wins, o_wins and draws beside a seed and games; give a JSON or CSV "
        "result of games that were played",
        input.name());
  }
  CsvResult csv{{}, layout.count(Column::lengths) > 0};
  // A row of `openings` counts the games after the mover has marked its cell.
  const std::vector<std::string>& names = layout.names();
  const std::size_t cell = std::ranges::find(names, "cell") - names.begin();
  const bool is_openings = cell < names.size() && std::ranges::count(names, "mover") > 0;
  table.read([&](Job job, const Row& row) {
    if (is_openings)
      job.game = after_cell(job.game, cell < row.fields.size() ? row.fields[cell] : "");
    csv.results.push_back({job,
                           {0, job.games},
                           table.whole(row, Column::x_wins, "x_wins"),
                           table.whole(row, Column::o_wins, "o_wins"),
                           table.whole(row, Column::draws, "draws"),
                           parse_lengths(layout.field(row, Column::lengths))});
  });
  return csv;
}

}  // namespace ttt
