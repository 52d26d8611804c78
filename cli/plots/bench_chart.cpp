// Threads double with each step along the axis, so that 2 of them and 384 both have room, and ideal
// scaling is a straight line.

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "plots/charts.hpp"

namespace ttt::cli {
namespace {

// Lines through benchmarks' rows, with their ranges and a symbol for how far each is to be trusted.
class Curves {
 public:
  /// `height(row, speed)` is where one of a row's speeds is drawn.
  void add(std::span<const BenchRow> rows, double (*height)(const BenchRow&, double),
           std::string_view colour, const std::string& title) {
    const std::string name = fmt::format("$curve{}", curves_++);
    data_ += name + " << END\n";
    for (const BenchRow& row : rows) {
      const std::size_t sort = (row.is_noisy ? 1 : 0) + (row.exceeds_cpus ? 2 : 0);
      data_ += fmt::format("{} {} {} {} {}\n", row.threads, height(row, row.median),
                           height(row, row.slowest), height(row, row.fastest), sort);
      has_sort_[sort] = true;
      least = std::min(least, height(row, row.slowest));
      most = std::max(most, height(row, row.fastest));
    }
    data_ += "END\n";
    layers_.push_back(fmt::format(
        "{} using 1:2:3:4 with yerrorlines pointtype -1 linewidth 2 linecolor '{}' title {}", name,
        colour, literal(title)));
    layers_.push_back(name +
                      " using 1:2 with points pointtype 7 pointsize 1.5 linecolor 'white' notitle");
    for (std::size_t sort = 0; sort < sorts.size(); ++sort) {
      layers_.push_back(
          fmt::format("{} using 1:($5 == {} ? $2 : NaN) with points {} linecolor '{}' notitle",
                      name, sort, style_of(sort), colour));
    }
  }

  /// A dashed line under the curves.
  void add_ideal(double first_threads, double first, double last_threads, double last) {
    data_ +=
        fmt::format("$ideal << END\n{} {}\n{} {}\nEND\n", first_threads, first, last_threads, last);
    layers_.insert(layers_.begin(),
                   "$ideal with lines dashtype 2 linewidth 2 linecolor 'black' title 'ideal'");
    most = std::max(most, last);
  }

  [[nodiscard]] std::string plot() const {
    std::string script = data_ + "plot " + join(layers_, ", ");
    for (std::size_t sort = 1; sort < sorts.size(); ++sort) {
      if (!has_sort_[sort]) continue;
      script += fmt::format(", keyentry with points {} linecolor 'black' title '{}'",
                            style_of(sort), sorts[sort]);
    }
    return script + '\n';
  }

  double least = std::numeric_limits<double>::infinity();
  double most = 0;

 private:
  static constexpr std::array<std::string_view, 4> sorts{"", "noisy", "more threads than CPUs",
                                                         "more threads than CPUs, and noisy"};

  // A circle or a triangle, and hollow if it is noisy.
  static std::string style_of(std::size_t sort) {
    return fmt::format("pointtype {} pointsize 1.5 linewidth 2", std::array{7, 6, 9, 8}.at(sort));
  }

  int curves_ = 0;
  std::string data_;
  std::vector<std::string> layers_;
  std::array<bool, sorts.size()> has_sort_{};
};

// Powers of two, and the two ends. One that is too near to an end is left out.
std::string thread_axis(int first, int last) {
  std::vector<int> tics{first, last};
  const double room = std::pow(static_cast<double>(last) / first, 1.0 / 12);
  for (int threads = 1; room * threads < last; threads *= 2) {
    if (threads > room * first) tics.push_back(threads);
  }
  return fmt::format(
      "{}set termoption font ',16'\nset xlabel 'Threads'\nset logscale x 2\nset xtics ({})\n"
      "set xrange [{}:{}]\nset format '%.10g'\nset bars 2\n",
      house_style, join(tics, ", "), 0.8 * first, 1.25 * last);
}

// With marks at 1, 2, 5, 10, 20 and so on.
std::string logarithmic_axis(std::string_view label, const Curves& curves) {
  std::vector<double> tics;
  for (int power = static_cast<int>(std::floor(std::log10(curves.least))) - 1;
       tics.empty() || tics.back() < curves.most * 1.05; ++power) {
    for (const double digit : {1, 2, 5}) tics.push_back(digit * std::pow(10, power));
  }
  const double bottom = *std::prev(std::ranges::lower_bound(tics, curves.least));
  return fmt::format("set ylabel '{}'\nset logscale y\nset ytics ({:g})\nset yrange [{}:{}]\n",
                     label, fmt::join(tics, ", "), bottom,
                     *std::ranges::lower_bound(tics, curves.most * 1.05));
}

double speed_up_at(const BenchRow& row, double speed) { return row.speed_up * speed / row.median; }
double efficiency_at(const BenchRow& row, double speed) {
  return 100 * row.efficiency * speed / row.median;
}
double in_millions(const BenchRow& /*row*/, double speed) { return speed / 1e6; }

// Under the panels.
std::string doubt_labels(const std::vector<std::string>& doubts) {
  std::string script = fmt::format("set bmargin {}\n", 4 + doubts.size());
  for (std::size_t line = doubts.size(); const std::string& doubt : doubts) {
    script += fmt::format("set label {} at character 2, {} textcolor '#d55e00'\n",
                          literal("Doubt: " + doubt), static_cast<double>(line--) - 0.3);
  }
  return script;
}

}  // namespace

Chart bench_chart(const Benchmark& benchmark) {
  const std::vector<BenchRow> rows = benchmark.rows();
  const int first = rows.front().threads;
  std::string names;
  for (const BenchRow& row : rows) {
    names += fmt::format(
        "set label {} at first {}, graph 0.02 rotate left font ',13' textcolor '#555555'\n",
        literal(row.name), row.threads);
  }
  Curves speed_up;
  Curves efficiency;
  speed_up.add(rows, speed_up_at, colours[x_win], "median and range");
  efficiency.add(rows, efficiency_at, colours[x_win], "");
  const BenchRow& score = rows[scoring_row(rows)];
  const int known_cpus =
      std::max(benchmark.machine.usable_cpus, score.exceeds_cpus ? 0 : score.threads);
  if (const int cpus = std::min(known_cpus, rows.back().threads); cpus >= first) {
    speed_up.add_ideal(first, 1, cpus, static_cast<double>(cpus) / first);
    efficiency.add_ideal(first, 100, cpus, 100);
  }

  const std::string processor =
      benchmark.device.empty() ? benchmark.machine.cpu_model : benchmark.device;
  const std::string title = fmt::format("{} on {}: {} scaling", game_title(benchmark.plan.game),
                                        benchmark.label.value_or(processor), benchmark.plan.kind());
  return {
      1400, 700,
      fmt::format("{}{}set tmargin 2\nset multiplot layout 1,2 title {} font ',18'\n"
                  "set key top left\n{}{}"
                  "unset label\nset ylabel 'Efficiency (%)'\nunset logscale y\nset ytics autofreq\n"
                  "set yrange [0:{}]\nunset key\n{}{}unset multiplot\n",
                  thread_axis(first, rows.back().threads), doubt_labels(benchmark.doubts()),
                  literal(title),
                  logarithmic_axis("Speed-up against " + plural(first, "thread"), speed_up),
                  speed_up.plot(), 20 * std::floor(std::max(efficiency.most, 100.0) / 20 + 1),
                  names, efficiency.plot())};
}

Chart comparison_chart(const std::vector<SavedBenchmark>& saved) {
  constexpr std::array<std::string_view, 7> palette{colours[0], colours[1], colours[2], "#d55e00",
                                                    "#cc79a7",  "#56b4e9",  "#000000"};
  Curves curves;
  std::vector<int> threads;
  for (std::size_t i = 0; const SavedBenchmark& one : saved) {
    for (const BenchRow& row : one.rows) threads.push_back(row.threads);
    curves.add(one.rows, in_millions, palette[i++ % palette.size()],
               one.name + (one.incomparable_with(saved.front()) ? " (not comparable)" : ""));
  }
  const auto [first, last] = std::ranges::minmax(threads);
  return {1200, 700,
          fmt::format("{}set title {}\nset key below\n{}{}", thread_axis(first, last),
                      literal(game_title(saved.front().game)),
                      logarithmic_axis("Million games per second", curves), curves.plot())};
}

}  // namespace ttt::cli
