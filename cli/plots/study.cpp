#include "plots/study.hpp"

#include <cmath>
#include <map>

#include "analysis/interval.hpp"
#include "base/text.hpp"
#include "game/job.hpp"
#include "plots/charts.hpp"
#include "plots/lead_charts.hpp"

namespace ttt::cli {
namespace {

constexpr std::size_t most_rows = 200;

std::string method_of(std::span<const StudyRow> study) {
  const auto games_of = [](const StudyRow& row) { return total(row.played); };
  const auto [fewest, most] = std::ranges::minmax(mapped(study, games_of));
  if (most == 0)
    return std::ranges::any_of(study, [](const StudyRow& row) { return row.chances.has_value(); })
               ? "The values are exact."
               : "No games were played.";
  const std::string games = fmt::format(
      "{}{} game{}", fewest == most ? "" : fmt::format("{} to ", fmt::group_digits(fewest)),
      fmt::group_digits(most), most == 1 ? "" : "s");
  return fmt::format("Each point has {}, and its bar is a 95% interval.", games);
}

// The one with an order and the most levels.
std::optional<Trend> trend_in(const std::vector<Factor>& factors) {
  constexpr std::size_t most_series = 14;
  const auto merit = [](const Factor& factor) {
    return factor.has_order ? factor.levels.size() : 0;
  };
  if (factors.empty() || factors.size() > 2) return std::nullopt;
  const Factor& axis = *std::ranges::max_element(factors, {}, merit);
  const Factor* const series =
      factors.size() == 1 ? nullptr : &factors[&axis == factors.data() ? 1 : 0];
  if (!axis.has_order || axis.levels.size() > most_rows) return std::nullopt;
  if (series != nullptr && series->levels.size() > most_series) return std::nullopt;
  return Trend{axis, series};
}

}  // namespace

Interval StudyRow::lead() const {
  if (total(played) > 0) return in_percent(difference(played[x_win], played[o_win], total(played)));
  const double exact = chances ? 100 * (*chances)->lead().value() : NAN;
  return {exact, exact, exact};
}

std::vector<StudyRow> study_of(const std::vector<Result>& results) {
  // Jobs with one seed share their games, so only the longest of them counts.
  std::map<Game, std::map<std::pair<std::uint64_t, Game>, const Result*>> by_variant;
  std::vector<StudyRow> study;
  for (const Result& result : results) {
    const Game variant = chances_key(result.job.game);
    auto& by_stream = by_variant[variant];
    if (by_stream.empty()) study.push_back({variant});
    const Result*& longest = by_stream[stream_key(result.job)];
    if (longest == nullptr || longest->range.size() < result.range.size()) longest = &result;
  }
  for (StudyRow& row : study) {
    for (const auto& [stream, result] : by_variant[row.game]) {
      for (const Outcome o : outcomes) row.played[o] += counts_of(*result)[o];
    }
  }
  return study;
}

Chart study_chart(std::span<const StudyRow> study) {
  const Design design = design_of(mapped(study, &StudyRow::game));
  const std::vector<Interval> leads = mapped(study, &StudyRow::lead);
  Caption caption{design.common.empty() ? "X's lead over O" : "X's lead over O: " + design.common,
                  method_of(study)};
  if (const std::optional<Trend> trend = trend_in(design.factors))
    return trend_chart(*trend, leads, caption);

  std::vector<LabelledLead> points;
  for (std::size_t row = 0; row < std::min(study.size(), most_rows); ++row) {
    points.push_back({design.label_of(row), leads[row]});
  }
  if (points.size() < study.size()) {
    caption.push_back(
        fmt::format("These are the first {} variants of {}.", points.size(), study.size()));
  }
  return sorted_chart(points, caption);
}

}  // namespace ttt::cli
