#include "game/attributes.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

using Text = std::string_view;

int parse_in_a_row(Text text) {
  return static_cast<int>(parse_whole(text, "the number in a row", {1, Size::longest_side}));
}

std::string in_a_row_text(const Shape& shape) {
  return shape.listed_lines() ? "" : std::to_string(shape.in_a_row());
}

std::string flag_text(bool is_set) { return is_set ? "true" : "false"; }

constexpr auto attribute_table = std::to_array<Attribute>({
    {.name = "board",
     .form = "WxH[xD...]",
     .meaning = "Columns, rows and any layers, each from 1 to 64 (default 3x3)",
     .read = [](Definition& d, Text text) { d.board = parse_size(text); },
     .write = [](const Rules& r, const Board&) { return size_text(r.shape.size()); }},
    {.name = "in_a_row",
     .form = "K",
     .meaning = "The marks in a line that win (default 3, on 3x3 only)",
     .read = [](Definition& d, Text text) { d.in_a_row = parse_in_a_row(text); },
     .write = [](const Rules& r, const Board&) { return in_a_row_text(r.shape); },
     .type = Attribute::Type::number},
    {.name = "position",
     .form = "ROWS",
     .meaning = "Start from rows such as X../.O./..., or moves such as b2 a1",
     .read = [](Definition& d, Text text) { d.position = parse_position(text); },
     .write = [](const Rules&, const Board& b) { return b.is_empty() ? "" : position_text(b); }},
    {.name = "rng",
     .form = "pcg|lab",
     .meaning = "The generator; lab is the C library's rand (default pcg)",
     .read = [](Definition& d, Text text) { d.rng = parse_generator(text); },
     .write = [](const Rules& r, const Board&) { return std::string(r.rng->name); },
     .shapes_chances = false},
    {.name = "x_player",
     .form = "RULE[:P%]",
     .meaning = "random (default), win, block or perfect, at P% of its moves",
     .read = [](Definition& d, Text text) { d.x_player = parse_player(text); },
     .write = [](const Rules& r, const Board&) { return player_text(r.x_player); },
     .version = 2},
    {.name = "o_player",
     .form = "RULE[:P%]",
     .meaning = "The same for O",
     .read = [](Definition& d, Text text) { d.o_player = parse_player(text); },
     .write = [](const Rules& r, const Board&) { return player_text(r.o_player); },
     .version = 2},
    {.name = "gravity",
     .form = "",
     .meaning = "Marks fall to the lowest empty cell of their column",
     .read = [](Definition& d, Text text) { d.gravity = parse_yes_or_no(text, "gravity"); },
     .write = [](const Rules& r, const Board&) { return flag_text(r.shape.has_gravity()); },
     .type = Attribute::Type::flag,
     .version = 2},
    {.name = "turns",
     .form = "LETTERS",
     .meaning = "Who makes each move, such as XOOX or X:XO (default XO)",
     .read = [](Definition& d, Text text) { d.turns = TurnOrder(text); },
     .write = [](const Rules& r, const Board&) { return r.turns.order.text(); },
     .version = 3},
    {.name = "misere",
     .form = "",
     .meaning = "Whoever makes a line loses",
     .read = [](Definition& d, Text text) { d.misere = parse_yes_or_no(text, "misere"); },
     .write = [](const Rules& r, const Board&) { return flag_text(r.turns.is_misere); },
     .type = Attribute::Type::flag,
     .version = 3},
    {.name = "wrap",
     .form = "",
     .meaning = "Each edge of the board joins the opposite one",
     .read = [](Definition& d, Text text) { d.wrap = parse_yes_or_no(text, "wrap"); },
     .write = [](const Rules& r, const Board&) { return flag_text(r.shape.wraps()); },
     .type = Attribute::Type::flag,
     .version = 3},
    {.name = "lines",
     .form = "SETS",
     .meaning = "The sets of cells that win, such as '0 1 2/0 3 4'",
     .read = [](Definition& d, Text text) { d.lines = LineList(text); },
     .write = [](const Rules& r,
                 const Board&) { return std::string(r.shape.listed_lines().text()); },
     .version = 3},
});

}  // namespace

Definition Attribute::meaning_of(std::string_view text) const {
  Definition stated;
  read(stated, text);
  return stated;
}

std::span<const Attribute> all_attributes() { return attribute_table; }

const Attribute* find_attribute(std::string_view name) {
  const auto* const found = std::ranges::find(attribute_table, name, &Attribute::name);
  return found == attribute_table.end() ? nullptr : found;
}

const Attribute& attribute_named(std::string_view name) {
  const Attribute* const attribute = find_attribute(name);
  if (attribute == nullptr) throw bad_input("a variant has no attribute {}", quote(name));
  return *attribute;
}

Definition read_attributes(const Attributes& attributes) {
  Definition stated;
  for (const auto& [name, text] : attributes) {
    const Attribute& attribute = attribute_named(name);
    if (!text.empty()) attribute.read(stated, text);
  }
  return stated;
}

// Each format is known by what it can state, so that anything newer needs the newest.
int version_of(const Rules& rules) {
  const Shape& shape = rules.shape;
  const bool fits_second =
      shape.size().axes() == 2 && shape.is_flat_grid() && rules.turns == Turns();
  if (!fits_second) return 3;
  return rules.are_plain() ? 1 : 2;
}

}  // namespace ttt
