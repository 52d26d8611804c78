#include "game/description.hpp"

#include "base/text.hpp"

namespace ttt {

std::string shape_text(const Shape& shape) {
  constexpr std::size_t longest_shown = 80;
  const LineList& listed = shape.listed_lines();
  const std::string size = size_text(shape.size());
  if (!listed) return fmt::format("{}, {} in a row", size, shape.in_a_row());
  if (listed.text().size() <= longest_shown)
    return fmt::format("{}, lines {}", size, listed.text());
  return fmt::format("{}, {}", size, plural(listed.sets().size(), "listed line"));
}

std::string choices_text(const Rules& rules) {
  std::string text;
  if (rules.shape.has_gravity()) text += ", gravity";
  if (rules.shape.wraps()) text += ", wrap";
  if (!rules.turns.alternate()) text += ", turns " + rules.turns.order.text();
  if (rules.turns.is_misere) text += ", misere";
  if (!rules.have_aims()) return text;
  return fmt::format("{}, X: {}, O: {}", text, player_text(rules.x_player),
                     player_text(rules.o_player));
}

std::string describe(const Game& game) {
  return fmt::format("{}, position: {}{}", shape_text(game->rules.shape),
                     game->start.is_empty() ? "empty" : position_text(game->start),
                     choices_text(game->rules));
}

std::string describe(const Job& job) {
  const Rules& rules = job.game->rules;
  const Board& start = job.game->start;
  return fmt::format(
      "seed {}, {} on {}{}{}{}", job.seed, plural(job.games, "game"), shape_text(rules.shape),
      start.is_empty() ? "" : ", from " + quote(position_text(start)), choices_text(rules),
      rules.rng == Rules().rng ? "" : fmt::format(", with the {} generator", rules.rng->name));
}

}  // namespace ttt
