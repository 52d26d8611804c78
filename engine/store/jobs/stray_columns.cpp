#include "store/jobs/stray_columns.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/moves.hpp"
#include "store/jobs/stray_names.hpp"

namespace ttt {
namespace {

template <class Read>
bool can(const Read& read) try {
  read();
  return true;
} catch (const Error&) {
  return false;
}

struct StrayCell {
  std::string_view text;
  std::string_view column;
  const Game& game;
};

// A label that agrees with the game only describes it.
bool is_player(const StrayCell& cell) {
  if (!can([&] { parse_player(cell.text); })) return false;
  const Player player = parse_player(cell.text);
  const Rules& rules = cell.game->rules;
  return !names_label(cell.column) || (player != rules.x_player && player != rules.o_player);
}

bool is_size(const StrayCell& cell) {
  if (!can([&] { parse_size(cell.text); })) return false;
  return !names_label(cell.column) || parse_size(cell.text) != cell.game->rules.shape.size();
}

// A lone X is a tick or a side, and dots alone leave something out.
bool is_rows_of_marks(const StrayCell& cell) {
  const std::string_view text = cell.text;
  const bool has_rows = text.find_first_of("/\n") != std::string_view::npos && text.size() > 3;
  const bool is_one_row = text.size() >= 9 && text.find_first_of("XOxo") != std::string_view::npos;
  return (has_rows || is_one_row) && text.find_first_not_of("XOxo./ \n") == std::string_view::npos;
}

bool can_be_played(std::string_view moves, const Game& game) {
  Board board = game->rules.set_up();
  return can([&] { play_moves(moves, board); });
}

// Any short number is a list of columns, and "b2" may be a room.
bool is_list_of_moves(const StrayCell& cell) {
  if (names_label(cell.column)) return false;
  if (cell.game->rules.shape.has_gravity()) return is_list_of_columns(cell.text, cell.game, 4);
  return may_name_moves(cell.column) && can_be_played(cell.text, cell.game);
}

bool is_position(const StrayCell& cell) { return is_rows_of_marks(cell) || is_list_of_moves(cell); }

// A lone X is a side.
bool is_turn_order(const StrayCell& cell) {
  if (cell.text.size() < 2 || !can([&] { return TurnOrder(cell.text); })) return false;
  return !names_label(cell.column) || TurnOrder(cell.text) != cell.game->rules.turns.order;
}

// Dates have slashes too, but no blanks between them.
bool is_list_of_lines(const StrayCell& cell) {
  const std::vector<std::string_view> sets = split(cell.text, '/');
  const auto has_several_cells = [](std::string_view set) {
    return trim(set).find(' ') != std::string_view::npos;
  };
  return sets.size() > 1 && std::ranges::all_of(sets, has_several_cells) &&
         can([&] { return LineList(cell.text); });
}

struct SignRow {
  bool (*is_shown_by)(const StrayCell& cell);
  std::string_view values;
  std::string_view settings;
};

const SignRow& row_of(Sign sign) {
  static constexpr auto rows = std::to_array<SignRow>({
      {is_player, "players", "x_player o_player"},
      {is_size, "sizes of boards", "board"},
      {is_position, "positions", "position"},
      {is_turn_order, "orders of turns", "turns"},
      {is_list_of_lines, "sets of cells", "lines"},
  });
  return rows.at(static_cast<std::size_t>(sign));
}

// The columns that state a setting. The sides state the board, and the board each side.
std::vector<Column> columns_for(std::string_view setting) {
  if (!is_among("board width height", setting)) return {meaning_of(setting).column};
  return {meaning_of("board").column, Column::width};
}

}  // namespace

StrayColumns::StrayColumns(const Layout& layout) : layout_(layout) {
  for (std::size_t index = 0; index < layout.columns().size(); ++index) {
    if (layout.columns()[index] != Column::unknown) continue;
    refuse_third_side(index);
    Stray stray{index, setting_for(index)};
    if (!stray.named_after.empty() && !has_column_for(stray.named_after)) refuse(stray);

    const std::string& name = layout.names()[index];
    const bool is_explained =
        names_remark(name) || names_record(name) || meaning_of(name).column != Column::unknown;
    for (const Sign sign : {Sign::player, Sign::size, Sign::position, Sign::turns, Sign::lines}) {
      const auto is_stated = std::bind_front(&StrayColumns::has_column_for, this);
      if (is_explained || std::ranges::all_of(split(row_of(sign).settings, ' '), is_stated))
        continue;
      stray.signs.push_back(sign);
    }
    if (!stray.named_after.empty() || !stray.signs.empty()) strays_.push_back(stray);
  }
}

void StrayColumns::see(const Row& row, const Game& game) {
  for (Stray& stray : strays_) {
    if (stray.index >= row.fields.size() || is_open(row.fields[stray.index])) continue;
    if (!stray.named_after.empty() && !states(row, stray.named_after)) refuse(stray);
    const StrayCell cell{row.fields[stray.index], layout_.names()[stray.index], game};
    std::erase_if(stray.signs, [&](Sign sign) { return !row_of(sign).is_shown_by(cell); });
    stray.has_cells = true;
  }
}

void StrayColumns::check_cells() const {
  for (const Stray& stray : strays_) {
    if (!stray.has_cells || stray.signs.empty()) continue;
    const SignRow& sign = row_of(stray.signs.front());
    throw bad_input(
        "the column {} holds {}, but is not read; name it {}, or name it note if it is only a "
        "remark",
        quote(layout_.names()[stray.index]), sign.values, join(split(sign.settings, ' '), " or "));
  }
}

// Single letters are sides only in company.
std::string_view StrayColumns::setting_for(std::size_t index) const {
  const std::string letters = letters_of(layout_.names()[index]);
  const std::vector<std::string> all = mapped(layout_.names(), letters_of);
  const auto is_beside = [&](std::string_view others) {
    return std::ranges::any_of(all,
                               [&](const std::string& name) { return is_among(others, name); });
  };
  if (letters == "w" && is_beside("h height")) return "width";
  if (letters == "h" && is_beside("w width")) return "height";
  if (letters == "m" && is_beside("n k inarow")) return "width";
  if (letters == "n" && is_beside("m k inarow")) return "height";
  if (letters == "k") return "in_a_row";
  return setting_meant_by(letters).value_or("");
}

// Beside a column for the whole board, a depth is likelier to be a search's.
void StrayColumns::refuse_third_side(std::size_t index) const {
  const std::string& name = layout_.names()[index];
  if (layout_.count(Column::width) == 0 ||
      !is_among("depth layers nlayers numlayers dims dimensions", letters_of(name)))
    return;
  throw bad_input(
      "the column {} may be meant as a further side, but is not read; give all the sides in one "
      "column named board, as in 4x4x4, or name it note if it is only a remark",
      quote(name));
}

bool StrayColumns::has_column_for(std::string_view setting) const {
  return std::ranges::any_of(columns_for(setting),
                             [&](Column column) { return layout_.count(column) > 0; });
}

bool StrayColumns::states(const Row& row, std::string_view setting) const {
  return std::ranges::any_of(columns_for(setting),
                             [&](Column column) { return !is_open(layout_.field(row, column)); });
}

void StrayColumns::refuse(const Stray& stray) const {
  const std::string name = quote(layout_.names()[stray.index]);
  if (is_among("width height", stray.named_after)) {
    throw bad_input(
        "the column {} may be meant as the board's {}, but is not read; give the board in two "
        "columns named width and height, or in one named board",
        name, stray.named_after);
  }
  throw bad_input(
      "the column {0} may be meant as {1}, but is not read; name it {1}, or name it note if it is "
      "only a remark",
      name, stray.named_after);
}

bool is_list_of_columns(std::string_view text, const Game& game, int fewest_digits) {
  if (text.ends_with(".0")) text.remove_suffix(2);  // As pandas writes a column with a gap.
  return game->rules.shape.has_gravity() &&
         std::ranges::count_if(text, is_digit) >= fewest_digits && can_be_played(text, game);
}

}  // namespace ttt
