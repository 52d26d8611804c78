#include "store/jobs/stray_names.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "store/jobs/names.hpp"

namespace ttt {
namespace {

struct OtherNames {
  std::string_view setting;
  std::string_view names;  // As `letters_of` spells them.
};

constexpr auto other_names = std::to_array<OtherNames>({
    {"seed", ""},
    {"games", ""},
    {"board", "size boardsize grid gridsize dimensions dimension dims dim shape boardshape side"},
    {"width", "cols columns ncols numcols ncolumns numcolumns boardwidth"},
    {"height", "rows nrows numrows boardheight"},
    {"in_a_row",
     "connect connectn connectk kinarow ninarow xinarow inline inaline towin ntowin winlength "
     "winlen winninglength linelength runlength streak"},
    {"position",
     "pos startpos startposition startingposition initialposition startboard initialboard "
     "boardstate initialstate startstate opening fen"},
    {"rng", "generator prng randomgenerator"},
    {"x_player", "xstrategy xpolicy xagent xrule xbot strategyx policyx agentx"},
    {"o_player", "ostrategy opolicy oagent orule obot strategyo policyo agento 0player"},
    {"gravity", "grav drop falling usegravity hasgravity withgravity isgravity gravityon"},
    {"turns", "turnorder moveorder playorder turnpattern turnsequence"},
    {"misere", "anti avoidance ismisere miserevariant misereplay"},
    {"wrap", "torus toroidal wraparound wrapping wrapped periodic cylinder"},
    {"lines", "winlines winninglines winsets winningsets hyperedges"},
});

// Words of their own, that are one slip away from a setting.
constexpr std::string_view no_slips =
    "speed sped send game gamer gates player players turn line links likes lives";

// People get a name's first letter right, and a short one changes its meaning with any other.
bool is_slip_for(std::string_view typed, std::string_view name) {
  constexpr std::size_t long_name = 7;
  if (name.size() < 4) return std::ranges::is_permutation(typed, name);
  if (typed.size() > name.size() + 2 || is_among(no_slips, typed)) return false;
  const bool starts_alike = typed.starts_with(name.front());
  const std::size_t slips = edit_distance(typed, name);
  if (name.size() < long_name) return slips <= 1 && starts_alike;
  return slips <= 1 || (slips == 2 && starts_alike && !typed.starts_with(name));
}

// Whether one of the `words` is in a name such as "run_id", "Student Name" or "startDate".
bool has_word(std::string_view name, std::string_view words) {
  std::string spaced;
  for (char last = ' '; const char c : name) {
    const bool is_capital = c >= 'A' && c <= 'Z';
    if (is_capital && last >= 'a') spaced += ' ';
    spaced += is_capital || (c >= 'a' && c <= 'z') ? c : ' ';
    last = c;
  }
  const std::string lower = lower_case(spaced);
  return std::ranges::any_of(split(lower, ' '),
                             [&](std::string_view word) { return is_among(words, word); });
}

}  // namespace

std::optional<std::string_view> setting_meant_by(std::string_view name) {
  const std::string letters = letters_of(name);
  if (letters.empty()) return std::nullopt;
  std::optional<std::string_view> nearest;
  const auto distance = [&](std::string_view setting) {
    return edit_distance(letters, letters_of(setting));
  };
  for (const auto& [setting, names] : other_names) {
    if (is_among(names, letters)) return setting;
    if (!is_slip_for(letters, letters_of(setting))) continue;
    if (!nearest || distance(setting) < distance(*nearest)) nearest = setting;
  }
  return nearest;
}

bool may_name_moves(std::string_view name) {
  return is_among("moves movelist history start state", letters_of(name));
}

bool names_remark(std::string_view name) {
  return has_word(name, "note notes comment comments remark remarks description memo");
}

bool names_label(std::string_view name) {
  return name.empty() || has_word(name, "name label tag title unnamed");
}

bool names_record(std::string_view name) {
  constexpr std::string_view records =
      "id uid no nr number index idx run job replicate batch date year day time timestamp "
      "ms seconds elapsed student result outcome";
  constexpr std::string_view ours = "cells winner";
  return has_word(name, records) || is_among(ours, letters_of(name));
}

}  // namespace ttt
