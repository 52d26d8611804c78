#include <algorithm>
#include <set>

#include "analysis/derivations.hpp"
#include "analysis/exact.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/commands.hpp"
#include "destination.hpp"
#include "format/result.hpp"
#include "game/description.hpp"
#include "game/job.hpp"
#include "messages.hpp"
#include "plots/charts.hpp"
#include "plots/study.hpp"
#include "store/jobs/job_file.hpp"

namespace ttt::cli {
namespace {

constexpr int text_places = 9;

std::string endings_table(const Chances& chances) {
  const Board& start = chances->game->start;
  TextTable table{{"Ending", "move", "in " + chances->games.str(), "chance", "decimal"}};
  const auto add = [&](Outcome outcome, int move, const BigInt& count) {
    if (count == 0) return;
    const Ratio chance{count, chances->games};
    table.push_back({std::string(outcome_names[outcome]), std::to_string(move), count.str(),
                     chance.text(), chance.rounded(text_places).text()});
  };
  for (int move = 0; move < std::ssize(chances->wins_by_move); ++move)
    add(win_at(start, move), move, chances->wins_by_move[move]);
  add(drawn, start.empty_count(), chances->counts[drawn]);
  return align(table);
}

template <class Counts>
std::vector<std::string> fractions(const Counts& counts, const BigInt& games) {
  return mapped(counts, [&](const BigInt& count) { return Ratio{count, games}.text(); });
}

std::string conclusion(const Counts& counts) {
  const std::vector<std::string> chances = fractions(counts, total(counts));
  return fmt::format("  That gives X {}, O {} and draws {}.\n", chances[0], chances[1], chances[2]);
}

// What is told of a variant's chances.
struct ExactFigure {
  std::string_view name;
  std::string_view key;
  Ratio (*of)(const Chances& chances);

  [[nodiscard]] std::optional<Ratio> in(const StudyRow& row) const {
    return if_known(row.chances, of);
  }
  void add_to(Record& record, const StudyRow& row) const {
    record.add_fraction(key, if_known(in(row), &Ratio::text))
        .add(fmt::format("{}_decimal", key), exact_value(in(row)));
  }
};

constexpr auto exact_figures = std::to_array<ExactFigure>({
    {outcome_names[x_win], outcome_keys[x_win], [](const Chances& c) { return c->of(x_win); }},
    {outcome_names[o_win], outcome_keys[o_win], [](const Chances& c) { return c->of(o_win); }},
    {outcome_names[drawn], outcome_keys[drawn], [](const Chances& c) { return c->of(drawn); }},
    {"Mean length", "mean_length", [](const Chances& c) { return c->mean_length(); }},
    {"X's lead", "lead", [](const Chances& c) { return c->lead(); }},
});

// The lead's keys come after all others, and are left to the caller.
Record record_of(const StudyRow& row, int version) {
  const auto& [game, chances, played] = row;
  Record record;
  for (const ExactFigure& figure : std::span(exact_figures).first(exact_figures.size() - 1))
    figure.add_to(record, row);
  if (chances) {
    record.add_texts("lengths", fractions((*chances)->lengths, (*chances)->games))
        .add_texts("wins_by_move", fractions((*chances)->wins_by_move, (*chances)->games));
  } else {
    record.add("lengths", std::nullopt).add("wins_by_move", std::nullopt);
  }
  return record.add_rules(game, version);
}

View exact_view(const Chances& chances) {
  const StudyRow row{chances->game, chances};
  TextTable table;
  for (const ExactFigure& figure : exact_figures) {
    const Ratio value = figure.of(chances);
    table.push_back({std::string(figure.name), value.text(), value.rounded(text_places).text()});
  }
  View view{
      fmt::format("Board: {}\n\n{}\n{}", describe(row.game), align(table), endings_table(chances)),
      record_of(row, row.game->version)};
  exact_figures.back().add_to(view.ending, row);
  return view;
}

View exact_view(std::span<const StudyRow> study) {
  View view{.rows_key = "games"};
  TextTable table{{"Board"}};
  for (const ExactFigure& figure : exact_figures) table.front().emplace_back(figure.name);
  const int version = version_for(study);
  for (const StudyRow& row : study) {
    view.rows.push_back(record_of(row, version));
    exact_figures.back().add_to(view.rows.back(), row);
    table.push_back({describe(row.game)});
    for (const ExactFigure& figure : exact_figures) {
      const std::optional<Ratio> value = figure.in(row);
      table.back().push_back(value ? value->rounded(text_places).text() : "-");
    }
  }
  view.text = align(table);
  return view;
}

// The two classic derivations of the lab's chances.
void add_derivations(View& view) {
  const CaseCount cases = count_cases();
  view.text += fmt::format(
      "\nCounting cases. Let the players go on until the board is full.\n"
      "  Of the {} full boards, {} hold an X line, {} an O line and {} both.\n"
      "  That leaves {} for X alone, {} for O alone and {} ties.\n"
      "  Of the {} orders of a board with both lines, O wins {} and X {}.\n{}",
      cases.boards, cases.with_x_line, cases.with_o_line, cases.with_both, cases.x_alone(),
      cases.o_alone(), cases.ties(), cases.orders_per_board, cases.o_first, cases.x_first(),
      conclusion(cases.counts()));
  view.summary.add("full_boards", cases.boards)
      .add("boards_x_alone", cases.x_alone())
      .add("boards_o_alone", cases.o_alone())
      .add("boards_both", cases.with_both)
      .add("boards_tied", cases.ties())
      .add("both_x_first", cases.x_first())
      .add("both_o_first", cases.o_first);

  const Counts orders = play_all_orders();
  view.text += fmt::format(
      "\nPlaying every order of the nine cells.\n"
      "  Of the {} orders, X has {} won, {} lost and {} tied.\n{}",
      total(orders), orders[x_win], orders[o_win], orders[drawn], conclusion(orders));
  for (const Outcome o : outcomes)
    view.summary.add(fmt::format("orders_{}", outcome_keys[o]), orders[o]);
}

Chances solve(const Engine& engine, const Game& game) try {
  return engine.exact(game);
} catch (const Error& error) {
  if (error.kind() != Error::Kind::bad_input) throw;
  throw bad_input("{}, with --seed 1 --games 1e8 --stats in place of exact", error.what());
}

Chart exact_chart(const Chances& chances) {
  const std::string title = "Exact game lengths: " + game_title(chances->game);
  const std::string lead = "X's lead over O is " + chances->lead().rounded(5).percent() + '.';
  return {800, 500, std::string(house_style) + Endings(chances).panel({title, lead})};
}

void solve_game(const Options& options) {
  const Game game(options.game);
  if (options.explain && !game->is_lab_game) {
    throw bad_input(
        "--explain: the derivations are for random players on the empty 3x3 board; leave it out "
        "here");
  }
  Destination destination(options);
  const Chances chances = solve(Platform::local_engine(options.setup()), game);
  View view = exact_view(chances);
  if (options.explain) add_derivations(view);
  destination.show(view);
  if (destination.picture) destination.picture->draw(exact_chart(chances));
}

// A study often has boards that are too large. Their rows stay empty, and the others are solved.
void solve_file(const Options& options) {
  if (options.explain) throw bad_input("--explain does not apply to a job file; leave one out");
  const std::string& path = options.files.front();
  const Jobs jobs = read_job_file(
      Input(path), {.game = options.game, .seed = 0, .games = 0, .is_for_playing = false}, tell);
  Destination destination(options, options.files);
  const Engine engine = Platform::local_engine(options.setup());

  std::vector<StudyRow> study;
  std::set<Game> seen;
  for (const Job& job : jobs) {
    if (!seen.insert(chances_key(job.game)).second) continue;
    study.push_back({job.game});
    try {
      study.back().chances = engine.exact(job.game);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      tell(fmt::format("{}: {}", describe(job.game), error.what()));
    }
  }
  if (std::ranges::none_of(study, [](const StudyRow& one) { return one.chances.has_value(); }))
    throw bad_input("{}: none of its games is small enough", printable(path));
  destination.show(exact_view(study));
  if (destination.picture) destination.picture->draw(study_chart(study));
}

}  // namespace

Status run_exact(const Options& options, const Platform& /*platform*/) {
  options.files.empty() ? solve_game(options) : solve_file(options);
  return Status::done;
}

}  // namespace ttt::cli
