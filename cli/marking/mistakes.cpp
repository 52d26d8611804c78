#include "marking/mistakes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "analysis/fit.hpp"
#include "base/text.hpp"
#include "marking/wrong_rules.hpp"

namespace ttt::cli {
namespace {

struct Mistake {
  std::string_view name;
  WrongRules rules;
};

std::vector<Mistake> usual_mistakes() {
  using enum WrongRules::Taken;
  using enum WrongRules::Check;
  using enum WrongRules::EmptyLine;
  using Both = WrongRules::Both;
  std::vector<Mistake> all;
  const auto add = [&](std::string_view name, std::initializer_list<WrongRules> forms) {
    for (const WrongRules& rules : forms) all.push_back({name, rules});
  };
  add("a diagonal is not checked", {{.unchecked = 0b1000'0000}});
  add("the diagonals are not checked", {{.unchecked = 0b1100'0000}});
  add("the rows or the columns are not checked", {{.unchecked = 0b111}});
  add("a row or a column is not checked", {{.unchecked = 0b100}, {.unchecked = 0b010}});
  add("the last row and column are not checked", {{.unchecked = 0b100'100}});
  add("a win on the ninth move is counted as a draw", {{.last_win_is_draw = true}});
  add("taking the next free cell when the drawn one is taken", {{.taken = moves_on}});
  add("a taken cell is overwritten", {{.taken = is_overwritten},
                                      {.taken = is_overwritten, .goes_on_until_full = true},
                                      {.taken = is_stolen}});
  add("a taken cell costs the turn",
      {{.taken = costs_turn}, {.taken = costs_turn, .goes_on_until_full = true}});
  add("a taken cell costs one of the nine moves", {{.taken = costs_move}});
  add("O moves first, or the two counts are swapped", {{.x_starts = 0}});
  add("the player who starts alternates or is random, or the turn is kept from the last game",
      {{.x_starts = 0.5}});
  add("three empty cells count as a line",
      {{.empty_line = hides_later_lines},
       {.empty_line = hides_later_lines, .both = Both::mover_always},
       {.empty_line = wins_for_mover},
       {.empty_line = draws}});
  for (const Both both : {Both::x, Both::o, Both::first_found, Both::last_made, Both::neither}) {
    add("playing on after a win", {{.check = at_end, .both = both}});
    add("wins are checked only once a round",
        {{.check = after_x, .both = both}, {.check = after_o, .both = both}});
  }
  add("wins are checked only once a round",
      {{.check = after_o, .both = Both::mover_always},
       {.check = after_o, .both = Both::o, .last_win_is_draw = true},
       {.check = after_o, .both = Both::first_found, .last_win_is_draw = true}});
  return all;
}

// Pearson's chi-square.
double misfit(const Counts& counts, const PerOutcome<double>& chances) {
  double sum = 0;
  for (const Outcome o : outcomes) {
    const double expected = static_cast<double>(total(counts)) * chances[o];
    const double excess = static_cast<double>(counts[o]) - expected;
    sum += excess * excess / std::max(expected, 1e-9);
  }
  return sum;
}

// Whether the counts are those of `period` games that come round and round.
bool fits_cycle(const Sample& sample, std::uint64_t period) {
  const std::uint64_t rounds = sample.games() / period;
  std::uint64_t in_cycle = 0;
  for (const std::uint64_t count : sample.counts) {
    if (count % rounds > count / rounds) return false;  // More than the last, unfinished round has.
    in_cycle += count / rounds;
  }
  return in_cycle == period;
}

}  // namespace

std::string mistake_behind(const Counts& counts) {
  constexpr double least_p_value = 1e-4;
  constexpr double nearly_as_good = 4;  // In chi-square.
  static const auto mistakes = [] {
    const PerOutcome<double> fair = chances_under({});
    std::vector<std::pair<std::string_view, PerOutcome<double>>> all;
    for (const auto& [name, rules] : usual_mistakes()) {
      const PerOutcome<double> chances = chances_under(rules);
      if (std::abs(chances[x_win] - fair[x_win]) + std::abs(chances[drawn] - fair[drawn]) > 1e-6)
        all.emplace_back(name, chances);  // Some forms of a mistake do no harm.
    }
    return all;
  }();
  std::multimap<double, std::string_view> by_misfit;
  for (const auto& [name, chances] : mistakes) by_misfit.emplace(misfit(counts, chances), name);

  std::vector<std::string_view> names;
  for (const auto& [statistic, name] : by_misfit) {
    const bool fits = statistic <= by_misfit.begin()->first + nearly_as_good &&
                      chi_square_tail(statistic, outcomes.size() - 1) >= least_p_value;
    if (fits && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return join(names, ", or else ");
}

// Every game makes the same swaps. If the deck is not sorted in between, the games go round with
// the order of that permutation, which for nine cards is at most 20. Long cycles fit anything
// short.
bool games_repeat(std::span<const Sample> samples) {
  double balance = 0;
  for (const Sample& sample : samples) {
    const std::uint64_t longest = std::min<std::uint64_t>(1 + sample.games() / 500, 20);
    bool repeats = false;
    for (std::uint64_t period = 1; period <= longest; ++period)
      repeats = repeats || fits_cycle(sample, period);
    balance += (repeats ? 1 : -1) * static_cast<double>(sample.games());
  }
  return balance > 0;
}

}  // namespace ttt::cli
