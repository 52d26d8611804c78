#include "plots/design.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "game/variant.hpp"

namespace ttt::cli {
namespace {

// A long text goes by the `number` of the first variant that has it.
std::string phrase_for(const Attribute& attribute, const std::string& text, std::size_t number) {
  constexpr std::size_t longest_shown = 42;
  const std::string name(attribute.name);
  if (name == "board") return text;
  if (name == "in_a_row") return text.empty() ? "" : text + " in a row";
  if (name == "x_player") return "X: " + text;
  if (name == "o_player") return "O: " + text;
  if (attribute.type == Attribute::Type::flag) return text == "true" ? name : "no " + name;
  if (text.empty()) return name == "position" ? "empty board" : "straight lines";
  if (text.size() <= longest_shown) return name + ' ' + text;
  return fmt::format("{} of variant {}", name, number);
}

bool goes_without_saying(const Attribute& attribute, const Game& game) {
  const bool is_always_said = attribute.name == "board" || attribute.name == "in_a_row";
  return !is_always_said && game->text_of(attribute) == Game()->text_of(attribute);
}

// With no order yet. `examples` gets a variant for each level.
Factor factor_for(const Attribute& attribute, const std::vector<Game>& variants,
                  std::vector<Game>& examples) {
  Factor factor{std::string(attribute.name)};
  std::map<std::string, std::size_t> level_with;
  for (const Game& game : variants) {
    const std::string text = game->text_of(attribute);
    const auto [level, is_new] = level_with.try_emplace(text, factor.levels.size());
    factor.level_of.push_back(level->second);
    if (!is_new) continue;
    const std::size_t number = factor.level_of.size();
    factor.levels.push_back({phrase_for(attribute, text, number), text, static_cast<double>(number),
                             goes_without_saying(attribute, game)});
    examples.push_back(game);
  }
  return factor;
}

// The one rule that the players follow at some percentage of their moves. Random ones never do.
const Policy* rule_with_percentages(const std::vector<Player>& players) {
  const auto careless = std::ranges::find_if(players, &Player::is_careless);
  if (careless == players.end()) return nullptr;
  const auto has_that_rule = [&](const Player& player) {
    return player.policy == careless->policy || player == Player();
  };
  return std::ranges::all_of(players, has_that_rule) ? careless->policy : nullptr;
}

void place_by_percentage(Factor& factor, const std::vector<Game>& examples, Mark side) {
  const std::vector<Player> players =
      mapped(examples, [&](const Game& game) { return game->rules.player(side); });
  const Policy* const rule = rule_with_percentages(players);
  if (rule == nullptr) return;
  factor.name = fmt::format("Moves at which {} plays as {} (%)", symbol(side), rule->name);
  factor.has_order = factor.is_number = true;
  for (std::size_t i = 0; i < players.size(); ++i) {
    Level& level = factor.levels[i];
    level.place = players[i] == Player() ? 0 : 100.0 * players[i].care / Player::full_care;
    level.tick = fmt::format("{:g}", level.place);
  }
}

// Gives the factor an order, if its setting has one.
void place_levels(Factor& factor, const std::vector<Game>& examples) {
  if (factor.name == "x_player") return place_by_percentage(factor, examples, Mark::x);
  if (factor.name == "o_player") return place_by_percentage(factor, examples, Mark::o);
  const bool is_board = factor.name == "board";
  const auto has_listed_lines = [](const Game& game) { return game->rules.shape.in_a_row() == 0; };
  if (!is_board && (factor.name != "in_a_row" || std::ranges::any_of(examples, has_listed_lines)))
    return;
  factor.name = is_board ? "Board" : "Marks in a row";
  factor.has_order = true;
  factor.is_number = !is_board;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const Shape& shape = examples[i]->rules.shape;
    factor.levels[i].place = is_board ? shape.cells() : shape.in_a_row();
  }
}

void sort_levels(Factor& factor) {
  std::vector<std::size_t> order(factor.levels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(
      order, {}, [&](std::size_t level) { return std::pair(factor.levels[level].place, level); });
  std::vector<Level> sorted;
  std::vector<std::size_t> rank_of(order.size());
  for (const std::size_t level : order) {
    rank_of[level] = sorted.size();
    sorted.push_back(factor.levels[level]);
    if (!factor.is_number) sorted.back().place = static_cast<double>(sorted.size());
  }
  factor.levels = std::move(sorted);
  for (std::size_t& level : factor.level_of) level = rank_of[level];
}

// With only two levels, that may well be chance.
bool change_together(const Factor& one, const Factor& other) {
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t i = 0; i < one.level_of.size(); ++i)
    pairs.emplace(one.level_of[i], other.level_of[i]);
  return pairs.size() > 2 && pairs.size() == one.levels.size() &&
         pairs.size() == other.levels.size();
}

std::string joined(std::vector<std::string> phrases) {
  std::erase(phrases, "");
  return join(phrases, ", ");
}

// It keeps the order of the first, unless only the second has one.
Factor merged(const Factor& first, const Factor& second) {
  Factor both = first.has_order || !second.has_order ? first : second;
  bool have_same_ticks = first.is_number && second.is_number;
  for (std::size_t i = 0; i < both.level_of.size(); ++i) {
    const Level& one = first.levels[first.level_of[i]];
    const Level& other = second.levels[second.level_of[i]];
    Level& level = both.levels[both.level_of[i]];
    level.phrase = joined({one.phrase, other.phrase});
    level.goes_without_saying = one.goes_without_saying && other.goes_without_saying;
    have_same_ticks = have_same_ticks && one.tick == other.tick;
  }
  both.name = have_same_ticks ? first.name + '\n' + second.name : "";
  if (have_same_ticks) return both;
  both.is_number = false;
  for (Level& level : both.levels) level.tick = level.phrase;
  sort_levels(both);
  return both;
}

}  // namespace

std::string Design::label_of(std::size_t variant) const {
  std::vector<std::string> phrases;
  for (const Factor& factor : factors) {
    const Level& level = factor.levels[factor.level_of[variant]];
    if (factors.size() <= 2 || !level.goes_without_saying) phrases.push_back(level.phrase);
  }
  return phrases.empty() ? "the defaults" : joined(phrases);
}

Design design_of(const std::vector<Game>& variants) {
  std::vector<Factor> factors;
  std::vector<std::string> common;
  for (const Attribute& attribute : all_attributes()) {
    if (!attribute.shapes_chances) continue;
    std::vector<Game> examples;
    Factor factor = factor_for(attribute, variants, examples);
    if (factor.levels.size() == 1) {
      const Level& only = factor.levels.front();
      if (!only.goes_without_saying) common.push_back(only.phrase);
      continue;
    }
    place_levels(factor, examples);
    sort_levels(factor);
    const auto partner = std::ranges::find_if(
        factors, [&](const Factor& other) { return change_together(other, factor); });
    if (partner == factors.end()) {
      factors.push_back(std::move(factor));
    } else {
      *partner = merged(*partner, factor);
    }
  }
  return {std::move(factors), joined(common)};
}

}  // namespace ttt::cli
