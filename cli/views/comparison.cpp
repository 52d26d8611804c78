#include "base/text.hpp"
#include "game/description.hpp"
#include "game/job.hpp"
#include "ttt/version.hpp"
#include "views/bench.hpp"

namespace ttt::cli {
namespace {

std::string marks_of(const SavedBenchmark& saved) {
  std::vector<std::string> marks;
  if (saved.best.is_noisy)
    marks.emplace_back(saved.best.is_too_short ? "too short, noisy" : "noisy");
  if (saved.version != TTT_PAR_VERSION)
    marks.push_back("of another version, " + printable(saved.version));
  return join(marks, ", ");
}

}  // namespace

View comparison_view(const std::vector<SavedBenchmark>& saved) {
  View view{.rows_key = "results"};
  TextTable table{{"result", "score, games/s", "slowest", "fastest", "against the first", "threads",
                   "target", "CPU or device"}};
  std::string remarks;
  for (const SavedBenchmark& one : saved) {
    const BenchRow& best = one.best;
    const double relative = best.median / saved.front().best.median;
    const std::optional<std::string> why_not = one.incomparable_with(saved.front());
    if (why_not) remarks += fmt::format("Not comparable: {} {}.\n", printable(one.name), *why_not);
    const bool is_measured = !best.is_too_short && !saved.front().best.is_too_short;
    table.push_back({printable(one.name), rounded_count(best.median), rounded_count(best.slowest),
                     rounded_count(best.fastest),
                     is_measured ? fmt::format("{:.2f}", relative) : "unknown",
                     std::to_string(best.threads), printable(one.simd), printable(one.processor),
                     marks_of(one)});
    view.rows.emplace_back()
        .add("label", one.name)
        .add("score", rate_number(best.median))
        .add("relative", Number::fixed(relative, 3))
        .add("threads", best.threads)
        .add("simd", one.simd)
        .add("processor", one.processor)
        .add("version", one.version)
        .add_rules(one.game, version_for(saved))
        .add("not_comparable", why_not);
    view.row_endings.emplace_back()
        .add("noisy", best.is_noisy)
        .add("slowest", rate_number(best.slowest))
        .add("fastest", rate_number(best.fastest));
  }
  view.summary.add("comparable", remarks.empty());
  if (saved.size() == 1 && !saved.front().doubts.empty())
    remarks.clear();  // They follow its score.
  view.text = fmt::format("Board: {}\n\n{}{}{}", describe(saved.front().game), align(table),
                          remarks.empty() ? "" : "\n", remarks);
  if (const SavedBenchmark& only = saved.front(); saved.size() == 1) {
    view.text +=
        fmt::format("\n{}\n{}{}", scaling_table(only.rows),
                    score_lines(only.best, only.doubts, only.cpu_speeds), rank_table(only.best));
  }
  return view;
}

}  // namespace ttt::cli
