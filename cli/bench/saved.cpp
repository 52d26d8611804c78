#include "bench/saved.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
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

std::string text_or(const Json& saved, const std::string& key, const std::string& otherwise) {
  return saved.contains(key) && !saved[key].is_null() ? saved[key].get<std::string>() : otherwise;
}

}  // namespace

SavedBenchmark::SavedBenchmark(const std::string& path) {
  Input input(path);
  try {
    const Json saved = Json::parse(text_of(input));
    name = text_or(saved, "label", input.name());
    processor = text_or(saved, "device", saved.at("cpu_model"));
    simd = saved.at("simd");
    version = saved.at("version");
    game = at_place(input.name(), [&] { return Game(attributes_in(saved)); });
    checks_passed = saved.at("checks_passed");
    // Release 1.0 saved no score, so it is found as bench finds it.
    for (const Json& run : saved.at("runs")) {
      rates.emplace_back(run.at("threads"), run.at("games_per_second"));
      if (rates.back().first < 1 || rates.back().second <= 0) throw no_result(input);
      if (rates.size() == 1 || run.at("exceeds_cpus") == false)
        std::tie(threads, score) = rates.back();
    }
    score = saved.value("score", score);
  } catch (const Json::exception&) {
    throw no_result(input);
  }
  if (rates.empty() || score <= 0) throw no_result(input);
}

std::optional<std::string> SavedBenchmark::incomparable_with(const SavedBenchmark& other) const {
  std::vector<std::string> reasons;
  if (game != other.game)
    reasons.push_back(fmt::format("is for another board ({})", describe(game)));
  if (version != other.version)
    reasons.push_back(
        fmt::format("is of version {}, not {}", printable(version), printable(other.version)));
  if (!checks_passed) reasons.emplace_back("failed its checks");
  return reasons.empty() ? std::nullopt : std::optional(join(reasons, ", and "));
}

}  // namespace ttt::cli
