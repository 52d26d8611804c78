#include "store/jobs/job_maker.hpp"

#include <algorithm>

#include "analysis/interval.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/job.hpp"

namespace ttt {
namespace {

Error contradiction(std::string_view field, std::string_view setting) {
  return bad_input("{} contradicts `{}`; leave out that or the column", quote(field), setting);
}

bool is_lone_number(std::string_view field) {
  return std::ranges::any_of(field, is_digit) &&
         field.find_first_not_of("0123456789.+-") == std::string_view::npos;
}

// As with one position in rows and in moves.
bool is_same_game(Attributes stated, const std::string& name, const std::string& value) try {
  const Game game = stated_game(read_attributes(stated));
  stated[name] = value;
  return stated_game(read_attributes(stated)) == game;
} catch (const Error&) {
  return false;
}

}  // namespace

Defaults Defaults::of(Attributes for_all) {
  const auto take = [&](const std::string& name) {
    const auto column = for_all.extract(name);
    return column.empty() ? std::string() : column.mapped();
  };
  const std::string seed = take("seed");
  const std::string games = take("games");
  const std::string margin = take("margin");
  if (!games.empty() && !margin.empty()) throw bad_input("give `games` or `margin`, not both");
  Defaults defaults{std::move(for_all), {}, {}, !seed.empty(), !games.empty()};
  if (!seed.empty()) defaults.seed = parse_seed(seed);
  if (!games.empty()) defaults.games = parse_whole(games, "the number of games", {0, most_words});
  if (!margin.empty())
    defaults.games =
        games_for_margin(at_place("`margin`", [&] { return parse_margin(margin); }), most_words);
  return defaults;
}

JobMaker::JobMaker(const Layout& layout, Defaults defaults)
    : layout_(layout), defaults_(std::move(defaults)), strays_(layout) {
  const auto states_game = [](Column column) {
    return shapes_job(column) && !is_seed_or_count(column);
  };
  if (std::ranges::none_of(layout.columns(), states_game)) only_game_.emplace(defaults_.game);
}

Job JobMaker::job_in(const Row& row) {
  if (!only_game_) refuse_counts_in_settings(row);
  const std::string_view seed = text(row, Column::seed);
  const std::string_view games = text(row, Column::games);
  const Comma comma = comma_between(layout_.separator());
  const bool has_default_seed = defaults_.seed && is_open(seed);
  Job job{has_default_seed ? *defaults_.seed : parse_seed(seed, comma), 0, game_in(row)};
  job.games = defaults_.games && is_open(games)
                  ? *defaults_.games
                  : parse_whole(games, "the number of games", {0, job.game->most_games}, comma);
  if (defaults_.binds_seed && job.seed != defaults_.seed) throw contradiction(seed, "seed");
  if (defaults_.binds_games && job.games != defaults_.games) throw contradiction(games, "games");
  strays_.see(row, job.game);
  if (!defaults_.is_for_playing) return job;
  check_job(job);
  if (const std::string_view first = text(row, Column::first_game);
      !is_open(first) && parse_whole(first, "first_game") > 0) {
    throw bad_input("it is part of a shard, but a job starts at game 0; merge the shards first");
  }
  if (has_default_seed) refuse_copy(job, row);
  return job;
}

Game JobMaker::game_in(const Row& row) try {
  return only_game_ ? *only_game_ : games_.get(attributes_in(row));
} catch (const Error&) {
  strays_.see(row, Game());  // What the game lacks may stand in one of those.
  throw;
}

// People count turns and lines too. Only a result spells a list of one cell as a lone number.
void JobMaker::refuse_counts_in_settings(const Row& row) const {
  static const Column turns = column_of(attribute_named("turns"));
  static const Column lines = column_of(attribute_named("lines"));
  if (is_lone_number(text(row, turns))) {
    throw bad_input(
        "the column turns holds a number, but it sets the order of the moves, such as XOOX; rename "
        "it if it means something else");
  }
  if (is_lone_number(text(row, lines)) && layout_.count(Column::x_wins) == 0) {
    throw bad_input(
        "the column lines holds a lone number, but it lists the sets of cells that win, such as 0 "
        "1 2/0 3 4; rename it if it means something else, or put / after a single cell that wins");
  }
}

// Positions from games repeat by chance, and nobody takes those for replicates.
void JobMaker::refuse_copy(const Job& job, const Row& row) {
  static const Column position = column_of(attribute_named("position"));
  if (!is_open(text(row, position)) || with_default_seed_.emplace(job.game, job.games).second)
    return;
  throw bad_input(
      "this job repeats an earlier one, and with one `seed` they would play the same games; for "
      "replicates, give each its own in a column named seed, and leave out `seed`");
}

std::string_view JobMaker::text(const Row& row, Column column) const {
  const std::string_view field = layout_.field(row, column);
  if (is_sheet_error(field)) {
    throw bad_input("{} is a spreadsheet's error; mend the cell and save again", quote(field));
  }
  return field;
}

// Nothing if the cell leaves it open.
std::string JobMaker::value(const Row& row, Column column) const {
  const std::string_view field = text(row, column);
  return std::string(is_open(field) ? "" : field);
}

Attributes JobMaker::attributes_in(const Row& row) const {
  const std::string sides = value(row, Column::width) + 'x' + value(row, Column::height);
  Attributes stated = defaults_.game;
  std::vector<std::pair<std::string, std::string>> others;  // Spelt otherwise than the defaults.
  for (const Attribute& attribute : all_attributes()) {
    const std::string field =
        attribute.name == "board" && sides != "x" ? sides : value(row, column_of(attribute));
    if (field.empty()) continue;
    const auto [given, is_new] = stated.emplace(attribute.name, field);
    if (!is_new && attribute.meaning_of(given->second) != attribute.meaning_of(field))
      others.emplace_back(attribute.name, field);
  }
  for (const auto& [name, field] : others) {
    if (!is_same_game(stated, name, field)) throw contradiction(field, name);
  }
  return stated;
}

}  // namespace ttt
