#include "plots/lead_charts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/decimal.hpp"
#include "base/text.hpp"
#include "plots/charts.hpp"

namespace ttt::cli {
namespace {

constexpr std::string_view lead_label = "X's lead (percentage points)";
constexpr double letter_width = 8;  // In pixels, and on the wide side.

template <class Items, class TextOf>
double widest(const Items& items, const TextOf& text_of) {
  double most = 0;
  for (const auto& item : items) {
    const std::string& text = std::invoke(text_of, item);
    const auto capitals = std::ranges::count_if(text, [](char c) { return c >= 'A' && c <= 'Z'; });
    most = std::max(most, letter_width * (static_cast<double>(text.size()) +
                                          0.4 * static_cast<double>(capitals)));
  }
  return most;
}

std::string heading(const Caption& caption) {
  return fmt::format("{}set encoding utf8\nset title {}\n", house_style, literal_lines(caption));
}

// It holds zero and every interval, with a margin.
std::string range_of(std::span<const Interval> leads) {
  double least = 0;
  double most = 0;
  for (const Interval& lead : leads) {
    least = std::fmin(least, lead.low);
    most = std::fmax(most, lead.high);
  }
  const double margin = 0.06 * std::max(most - least, 0.1);
  return fmt::format("[{}:{}]", least - margin, most + margin);
}

std::string ticks_for(const Factor& axis, double room) {
  constexpr std::size_t most_numbers = 21;
  const auto levels = static_cast<double>(axis.levels.size());
  if (axis.is_number && axis.levels.size() > most_numbers) return "";
  const auto tick_of = [](const Level& level) {
    return fmt::format("{} {}", quoted_text(level.tick), level.place);
  };
  const bool are_crowded = levels * (widest(axis.levels, &Level::tick) + letter_width) > room;
  return fmt::format("set xtics noenhanced {}({})\n",
                     are_crowded && !axis.is_number ? "rotate by 45 right " : "",
                     join(mapped(axis.levels, tick_of), ", "));
}

std::string series_data(const Trend& trend, std::span<const Interval> leads, std::size_t series) {
  std::vector<std::pair<double, Interval>> points;
  for (std::size_t i = 0; i < leads.size(); ++i) {
    if (trend.series != nullptr && trend.series->level_of[i] != series) continue;
    points.emplace_back(trend.axis.levels[trend.axis.level_of[i]].place, leads[i]);
  }
  std::ranges::sort(points, {}, &std::pair<double, Interval>::first);
  std::string data = fmt::format("$series{} << END\n", series);
  for (const auto& [place, lead] : points)
    data += fmt::format("{} {} {} {}\n", place, lead.value, lead.low, lead.high);
  return data + "END\n";
}

// Series differ in their points too, so that they can be told apart in grey.
std::string series_layer(const Trend& trend, std::size_t series) {
  constexpr std::array okabe_ito{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                 "#e69f00", "#56b4e9", "#000000"};
  constexpr std::array point_types{7, 5, 9, 13, 11, 6, 4, 8};
  const std::string title =
      trend.series == nullptr ? "notitle" : "title " + literal(trend.series->levels[series].phrase);
  return fmt::format(
      "$series{} using 1:2:3:4 with yerrorlines linewidth 1.5 pointsize 0.8 pointtype {} linecolor "
      "'{}' {}",
      series, point_types.at(series % point_types.size()), okabe_ito.at(series % okabe_ito.size()),
      title);
}

// With the digits that the interval deserves, as far as there is room.
std::string figure_of(const Interval& lead) {
  constexpr int most_places = 3;
  if (std::isnan(lead.value)) return "-";
  if (lead.low == lead.high) return Decimal::of(lead.value, most_places).text();
  const double reach = std::max({lead.high - lead.value, lead.value - lead.low, 0.001});
  const int places = std::min(places_for(reach), most_places);
  return fmt::format("{} ± {:.{}f}", Decimal::of(lead.value, places).text(), reach, places);
}

}  // namespace

Chart trend_chart(const Trend& trend, std::span<const Interval> leads, const Caption& caption) {
  constexpr double axis_width = 90;
  const Factor& axis = trend.axis;
  const auto levels = static_cast<double>(axis.levels.size());
  const double plot_width =
      std::max({680.0, axis.is_number ? 0 : 20 * levels, widest(caption, std::identity())});
  const double key_width =
      trend.series == nullptr ? 0 : 70 + widest(trend.series->levels, &Level::phrase);
  const double first = axis.levels.front().place;
  const double last = axis.levels.back().place;
  const double margin = std::max((last - first) / 25, axis.is_number ? 0 : 0.4);

  std::string script = heading(caption) + ticks_for(axis, plot_width);
  script += fmt::format(
      "set xlabel {}\nset ylabel {}\nset xrange [{}:{}]\nset yrange {}\nset key outside right top\n"
      "set xzeroaxis linetype 1 linecolor '#555555'\n",
      literal_lines(
          mapped(split(axis.name, '\n'), [](std::string_view line) { return std::string(line); })),
      literal(lead_label), first - margin, last + margin, range_of(leads));
  std::vector<std::string> layers;
  for (std::size_t series = 0; series < (trend.series == nullptr ? 1 : trend.series->levels.size());
       ++series) {
    script += series_data(trend, leads, series);
    layers.push_back(series_layer(trend, series));
  }
  return {static_cast<int>(axis_width + plot_width + key_width), 500,
          script + "plot " + join(layers, ", ") + '\n'};
}

Chart sorted_chart(std::vector<LabelledLead> points, const Caption& caption) {
  // In pixels.
  constexpr double plot_width = 460;
  constexpr double figures_width = 150;
  const double head = 30 + 20 * static_cast<double>(caption.size());
  constexpr double foot = 76;
  const double labels_width = 30 + widest(points, &LabelledLead::label);
  const double width =
      std::max(labels_width + plot_width + figures_width, 40 + widest(caption, std::identity()));
  const double height =
      head + foot + (points.size() < 12 ? 34 : 20) * static_cast<double>(points.size());

  const auto rank_of = [](const LabelledLead& point) {
    return std::isnan(point.lead.value) ? INFINITY : -point.lead.value;
  };
  std::ranges::sort(points, {}, [&](const LabelledLead& point) {
    return std::pair(rank_of(point), point.label);
  });
  std::string data = "$leads << END\n";
  std::string labels;
  for (int row = 1; const auto& [label, lead] : points) {
    data += fmt::format("{} {} {} {}\n", lead.value, row, lead.low, lead.high);
    labels +=
        fmt::format("set label {} at graph 0, first {} right offset -1,0\n", literal(label), row);
    labels +=
        fmt::format("set label '{}' at graph 1, first {} left offset 1,0\n", figure_of(lead), row);
    ++row;
  }
  const std::string script = fmt::format(
      "{style}set encoding utf8\nset label {caption} at screen 0.5, screen {caption_place} center\n"
      "{data}END\n{labels}unset key\nset border 1\nset grid xtics ytics\nset format y ''\nset "
      "ytics 1 scale 0\n"
      "set xlabel {axis}\nset xrange {range}\nset yrange [{rows}.6:0.4]\nset yzeroaxis linetype 1 "
      "linecolor '#555555'\n"
      "set lmargin at screen {left}\nset rmargin at screen {right}\nset tmargin at screen "
      "{top}\nset bmargin at screen {bottom}\n"
      "plot $leads using 1:2:3:4 with xerrorbars pointtype 7 pointsize 0.8 linecolor '{colour}'\n",
      fmt::arg("style", house_style), fmt::arg("caption", literal_lines(caption)),
      fmt::arg("caption_place", 1 - 20 / height), fmt::arg("data", data),
      fmt::arg("labels", labels), fmt::arg("axis", literal(lead_label)),
      fmt::arg("range", range_of(mapped(points, &LabelledLead::lead))),
      fmt::arg("rows", points.size()), fmt::arg("left", labels_width / width),
      fmt::arg("right", 1 - figures_width / width), fmt::arg("top", 1 - head / height),
      fmt::arg("bottom", foot / height), fmt::arg("colour", colours[x_win]));
  return {static_cast<int>(width), static_cast<int>(height), script};
}

}  // namespace ttt::cli
