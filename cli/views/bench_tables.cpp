// The parts of bench's text that a saved result can show again.

#include <map>

#include "base/text.hpp"
#include "views/bench.hpp"

namespace ttt::cli {
namespace {

std::string remarks_on(const BenchRow& row) {
  std::vector<std::string> remarks{row.name};
  if (row.exceeds_cpus) {
    remarks.emplace_back("more threads than CPUs");
  } else if (row.shares_cores) {
    remarks.emplace_back("threads share cores");
  }
  if (row.is_noisy) remarks.emplace_back(row.is_too_short ? "too short, noisy" : "noisy");
  std::erase(remarks, "");
  return join(remarks, ", ");
}

std::string percent_text(std::optional<double> share, int places = 0) {
  return share ? fmt::format("{:.{}f}%", 100 * *share, places) : "";
}

}  // namespace

std::string scaling_table(std::span<const BenchRow> rows) {
  TextTable table{{"threads", "games/s", "slowest", "fastest", "speed-up", "efficiency", "seconds",
                   "CPU use", "serial"}};
  for (const BenchRow& row : rows) {
    table.push_back({std::to_string(row.threads), rounded_count(row.median),
                     rounded_count(row.slowest), rounded_count(row.fastest),
                     fmt::format("{:.2f}", row.speed_up), percent_text(row.efficiency),
                     fmt::format("{:.3g}", row.seconds), percent_text(row.cpu_use),
                     percent_text(row.serial_fraction, 2), remarks_on(row)});
  }
  return align(table);
}

std::string score_lines(const BenchRow& score, const std::vector<std::string>& doubts,
                        std::span<const CpuSpeed> speeds) {
  std::string text = fmt::format("Score:     {} games/s, with {}\n", rounded_count(score.median),
                                 plural(score.threads, "thread"));
  for (const std::string& doubt : doubts) text += "Doubt:     " + doubt + '\n';
  if (const std::optional<std::string> slow = slow_cpus(speeds))
    text += "Slow:      " + *slow + '\n';
  return text;
}

std::string rank_table(const BenchRow& score) {
  constexpr std::size_t most_ranks = 10;
  const std::vector<RankSpeed>& ranks = score.by_rank;
  if (ranks.empty()) return "";
  std::multimap<double, std::size_t> by_speed;
  for (const RankSpeed& one : ranks) by_speed.emplace(one.games_per_second, by_speed.size());
  std::vector order = mapped(by_speed, [](const auto& entry) { return entry.second; });
  const double median = ranks[order[order.size() / 2]].games_per_second;
  order.resize(std::min(order.size(), most_ranks));

  TextTable table{{"rank", "host", "threads", "games/s", "of the median", "CPU"}};
  for (const std::size_t rank : order) {
    const auto& [host, cpu_model, threads, speed] = ranks[rank];
    table.push_back({std::to_string(rank), printable(host), std::to_string(threads),
                     rounded_count(speed), median > 0 ? percent_text(speed / median) : "",
                     printable(cpu_model)});
  }
  const std::size_t rest = ranks.size() - order.size();
  return '\n' + align(table) +
         (rest > 0 ? fmt::format("The JSON has the other {}.\n", plural(rest, "rank")) : "");
}

}  // namespace ttt::cli
