#include "bench/saved.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "game/description.hpp"
#include "store/json_game.hpp"
#include "store/lines.hpp"

namespace ttt::cli {
namespace {

using Json = nlohmann::json;

Error no_result(const Input& input) {
  return bad_input("{}: is not a result of bench; save one with ttt-par bench --output FILE.json",
                   input.name());
}

std::string text_of(Input& input) {
  constexpr std::size_t most_bytes = 16 << 20;
  std::string text;
  for (Lines lines(input); lines.peek() != nullptr; lines.skip(1)) {
    text += *lines.peek() + '\n';
    if (text.size() > most_bytes) throw no_result(input);
  }
  return text;
}

template <class T = std::string>
std::optional<T> known(const Json& object, const std::string& key) {
  return object.value(key, Json()).is_null() ? std::nullopt : std::optional(object[key].get<T>());
}

// Releases 1.0 and 1.1 did not mark short runs, and 1.2 saved serial fractions that mean nothing.
BenchRow row_in(const Json& run) {
  const double median = run.at("games_per_second");
  const double seconds = run.at("games").get<double>() / median;
  const bool is_too_short = seconds < shortest_trusted_seconds;
  const std::optional<double> serial = known<double>(run, "serial_fraction");
  BenchRow row{.threads = run.at("threads"),
               .median = median,
               .slowest = run.at("slowest"),
               .fastest = run.at("fastest"),
               .speed_up = run.at("speed_up"),
               .efficiency = run.at("efficiency"),
               .seconds = seconds,
               .cpu_use = known<double>(run, "cpu_use"),
               .serial_fraction = serial >= 0 && serial <= 1 ? serial : std::nullopt,
               .is_noisy = is_too_short || run.at("noisy") == true,
               .is_too_short = is_too_short,
               .shares_cores = run.at("shares_cores"),
               .exceeds_cpus = run.at("exceeds_cpus")};
  for (const Json& rank : run.value("by_rank", Json::array()))
    row.by_rank.push_back(
        {rank.at("host"), rank.at("cpu_model"), rank.at("threads"), rank.at("games_per_second")});
  return row;
}

// A file without the kinds of its CPUs can be judged only if they were all alike.
std::vector<CpuSpeed> cpu_speeds_in(const Json& saved, const Json& run) {
  const auto cpus = known<std::vector<int>>(run, "cpus").value_or(std::vector<int>());
  const auto speeds =
      known<std::vector<double>>(run, "thread_games_per_second").value_or(std::vector<double>());
  const bool are_alike = saved.value("core_kinds", "").find(',') == std::string::npos;
  const auto kinds =
      saved.value("cpu_kinds", std::vector<std::string>(are_alike ? cpus.size() : 0));
  std::vector<CpuSpeed> all;
  for (std::size_t i = 0; i < std::min({cpus.size(), speeds.size(), kinds.size()}); ++i) {
    all.push_back({cpus[i], kinds[i], speeds[i]});
  }
  return all;
}

}  // namespace

SavedBenchmark::SavedBenchmark(const std::string& path) {
  Input input(path);
  try {
    const Json saved = Json::parse(text_of(input));
    name = known(saved, "label").value_or(input.name());
    processor = known(saved, "device").value_or(saved.at("cpu_model").get<std::string>());
    simd = saved.at("simd");
    version = saved.at("version");
    game = at_place(input.name(), [&] { return Game(attributes_in(saved)); });
    checks_passed = saved.at("checks_passed");
    for (const Json& doubt : saved.value("doubts", Json::array()))
      doubts.push_back(printable(doubt.get<std::string>()));
    for (const Json& run : saved.at("runs")) {
      const BenchRow& row = rows.emplace_back(row_in(run));
      if (row.threads < 1 || std::min(row.median, row.slowest) <= 0) throw no_result(input);
    }
    if (rows.empty()) throw no_result(input);
    best = rows[scoring_row(rows)];  // Release 1.0 saved no score.
    best.median = saved.value("score", best.median);
    cpu_speeds = cpu_speeds_in(saved, saved.at("runs").at(scoring_row(rows)));
  } catch (const Json::exception&) {
    throw no_result(input);
  }
  if (best.median <= 0) throw no_result(input);
}

std::optional<std::string> SavedBenchmark::incomparable_with(const SavedBenchmark& other) const {
  std::vector<std::string> reasons;
  if (game != other.game)
    reasons.push_back(fmt::format("is for another board ({})", describe(game)));
  if (version != other.version)
    reasons.push_back(
        fmt::format("is of version {}, not {}", printable(version), printable(other.version)));
  if (!doubts.empty()) {
    reasons.push_back("is in doubt. " + join(doubts, " "));
    if (reasons.back().ends_with('.')) reasons.back().pop_back();
  } else {  // Releases before 1.3 saved none.
    if (best.is_too_short) reasons.emplace_back("has runs that are too short to measure a machine");
    if (!checks_passed) reasons.emplace_back("failed its checks");
  }
  return reasons.empty() ? std::nullopt : std::optional(join(reasons, ", and "));
}

}  // namespace ttt::cli
