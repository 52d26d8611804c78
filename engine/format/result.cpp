#include "format/result.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>

#include "game/description.hpp"

namespace ttt {
namespace {

// With three decimals. Only near a tie does it matter how the double is rounded.
char* put_percent(char* out, std::uint64_t count, std::uint64_t games) {
  const double thousandths =
      1e5 * static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(games, 1));
  const auto rounded = static_cast<std::uint32_t>(std::min(thousandths, 1e6) + 0.499);
  if (std::abs(thousandths - rounded) > 0.49)
    return std::ranges::copy(percent_of(count, games, 3), out).out;
  out = fmt::format_to(out, FMT_COMPILE("{}"), rounded / 1000);
  *out++ = '.';
  for (const std::uint32_t digit : {rounded / 100 % 10, rounded / 10 % 10, rounded % 10})
    *out++ = static_cast<char>('0' + digit);
  return out;
}

}  // namespace

std::string percent_of(std::uint64_t count, std::uint64_t games, int places) {
  const auto all = static_cast<double>(std::max<std::uint64_t>(games, 1));
  return Number::fixed(100.0 * static_cast<double>(count) / all, places).digits;
}

std::string report(const Result& result) {
  const auto& [job, range, x_wins, o_wins, draws, lengths] = result;
  std::array<char, 320> buffer;  // Room for the words, and for 26 characters in each number.
  char* end = fmt::format_to(buffer.data(), FMT_COMPILE("Seed: {}, number of simulations: {}"),
                             job.seed, range.size());
  end = put_percent(fmt::format_to(end, FMT_COMPILE("\nX player wins: {}, "), x_wins), x_wins,
                    range.size());
  end = put_percent(fmt::format_to(end, FMT_COMPILE("%\nO player wins: {}, "), o_wins), o_wins,
                    range.size());
  end = put_percent(fmt::format_to(end, FMT_COMPILE("%\nDraws: {}, "), draws), draws, range.size());
  std::string text(buffer.data(), fmt::format_to(end, FMT_COMPILE("%\n\n")));
  if (!job.game->is_lab_game) text.insert(0, "Board: " + describe(job.game) + '\n');
  return text;
}

Record result_record(const Result& result, int version) {
  Record record;
  record.add("seed", std::to_string(result.job.seed)).add("games", result.range.size());
  for (const Outcome o : outcomes) record.add(outcome_keys[o], counts_of(result)[o]);
  record.add_game(result.job.game, version);
  return record;
}

void add_estimate(Record& record, Outcome outcome, const std::optional<Estimate>& estimate) {
  const std::string key(outcome_keys[outcome]);
  record.add(key + "_share", if_known(estimate, &Estimate::value))
      .add(key + "_low", if_known(estimate, &Estimate::low))
      .add(key + "_high", if_known(estimate, &Estimate::high));
}

Record statistics_record(const Statistics& stats) {
  Record record;
  for (const Outcome o : outcomes) {
    const std::string key(outcome_keys[o]);
    add_estimate(record, o, stats.outcome[o].estimate);
    record.add(key + "_exact", exact_value(stats.outcome[o].exact));
    record.add(key + "_z", if_known(stats.outcome[o].z, z_number));
  }
  record.add("mean_length", if_known(stats.mean_length, &Estimate::value))
      .add("mean_length_exact", exact_value(stats.exact_mean_length))
      .add("chi_square", if_known(stats.length_test, statistic_of))
      .add("chi_square_df", if_known(stats.length_test, &ChiSquare::degrees_of_freedom))
      .add("chi_square_p", if_known(stats.length_test, p_value_of))
      .add("chi_square_omitted",
           stats.length_test ? std::nullopt : std::optional(stats.why_no_test))
      .add("shares_games_with_job", stats.shares_games_with)
      .add("lead", if_known(stats.lead, &Estimate::value))
      .add("lead_low", if_known(stats.lead, &Estimate::low))
      .add("lead_high", if_known(stats.lead, &Estimate::high))
      .add("mean_length_low", if_known(stats.mean_length, &Estimate::low))
      .add("mean_length_high", if_known(stats.mean_length, &Estimate::high));
  return record;
}

Record row_with_statistics(const Result& result, int version, const Statistics& stats) {
  Record record = result_record(result, version);
  record.add_list("lengths", result.lengths).add_all(statistics_record(stats));
  return record;
}

}  // namespace ttt
