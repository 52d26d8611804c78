#include "io/views/statistics.hpp"

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "base/text.hpp"
#include "io/views/view.hpp"

namespace ttt {
namespace {

constexpr int exact_places = 15;

template <class T, class Function>
auto map(const std::optional<T>& value, const Function& function) {
  return value ? std::optional(std::invoke(function, *value)) : std::nullopt;
}

std::optional<Decimal> exact_value(const std::optional<Fraction>& exact) {
  return map(exact, [](Fraction fraction) { return fraction.rounded(exact_places); });
}

Number z_number(double z) { return Number::fixed(z, 2); }
Number statistic_of(const ChiSquare& test) { return Number::fixed(test.statistic, 2); }

// Three digits hide the last bits, in which maths libraries may differ.
Number p_value_of(const ChiSquare& test) { return Number::significant(test.p_value, 3); }

std::string interval_text(const Estimate& estimate) {
  return estimate.low.percent() + " to " + estimate.high.percent();
}

std::string outcome_table(const Statistics& stats) {
  TextTable table{{"", "", "", "", ""}};
  for (const Outcome o : outcomes) {
    const auto& [estimate, exact, z] = stats.outcome[o];
    table.emplace_back(table.front().size()).front() = outcome_names[o];
    const auto put = [&](std::size_t column, std::string_view heading, std::string text) {
      table.front()[column] = heading;
      table.back()[column] = std::move(text);
    };
    if (estimate) put(1, "estimate", estimate->share.percent());
    if (estimate) put(2, "95% interval", interval_text(*estimate));
    if (exact) put(3, "exact", exact->rounded(estimate ? estimate->share.places : 5).percent());
    if (z) put(4, "z", z_number(*z).digits);
  }
  return stats.outcome[x_win].estimate || stats.outcome[x_win].exact ? align(table, "  ") : "";
}

std::string length_lines(std::span<const std::uint64_t> lengths) {
  constexpr std::size_t width = 98;
  std::string text;
  std::string line = "  Games that ended at move";
  for (std::size_t move = 0; move < lengths.size(); ++move) {
    if (lengths[move] == 0) continue;
    const std::string item =
        fmt::format(" {}: {}{}", move, lengths[move], move + 1 < lengths.size() ? "," : "");
    if (line.size() + item.size() > width) text += std::exchange(line, "   ") + '\n';
    line += item;
  }
  return lengths.empty() ? "" : text + line + '\n';
}

}  // namespace

void add_estimate(Record& record, Outcome outcome, const std::optional<Estimate>& estimate) {
  const std::string key(outcome_keys[outcome]);
  record.add(key + "_share", map(estimate, &Estimate::share))
      .add(key + "_low", map(estimate, &Estimate::low))
      .add(key + "_high", map(estimate, &Estimate::high));
}

Record statistics_record(const Statistics& stats) {
  Record record;
  for (const Outcome o : outcomes) {
    const std::string key(outcome_keys[o]);
    add_estimate(record, o, stats.outcome[o].estimate);
    record.add(key + "_exact", exact_value(stats.outcome[o].exact));
    record.add(key + "_z", map(stats.outcome[o].z, z_number));
  }
  record.add("mean_length", stats.mean_length)
      .add("mean_length_exact", exact_value(stats.exact_mean_length))
      .add("chi_square", map(stats.length_test, statistic_of))
      .add("chi_square_df", map(stats.length_test, &ChiSquare::degrees_of_freedom))
      .add("chi_square_p", map(stats.length_test, p_value_of))
      .add("chi_square_omitted",
           stats.length_test ? std::nullopt : std::optional(stats.why_no_test))
      .add("shares_games_with_job", stats.shares_games_with);
  return record;
}

std::string statistics_text(const Statistics& stats, std::span<const std::uint64_t> lengths) {
  std::string text = outcome_table(stats) + length_lines(lengths);
  if (const auto& mean = stats.mean_length) {
    text += fmt::format("  Mean length: {} moves", mean->text());
    if (const auto& exact = stats.exact_mean_length) {
      text += fmt::format(" (exact: {})", exact->rounded(std::max(mean->places, 2)).text());
    }
    text += '\n';
  }
  if (const auto& test = stats.length_test) {
    text += fmt::format("  Chi-square of the lengths: {} with {} of freedom, p = {}\n",
                        statistic_of(*test).digits, plural(test->degrees_of_freedom, "degree"),
                        p_value_of(*test).digits);
  } else {
    text += fmt::format("  No chi-square test: {}.\n", stats.why_no_test);
  }
  if (const auto& twin = stats.shares_games_with) {
    text += fmt::format(
        "  Job {} has the same seed: they share their games, and are not replicates.\n", *twin);
  }
  return text;
}

}  // namespace ttt
