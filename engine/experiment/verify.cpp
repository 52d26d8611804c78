#include <utility>

#include "experiment/experiment.hpp"
#include "game/description.hpp"
#include "store/document.hpp"
#include "store/jobs/job_file.hpp"

namespace ttt {
namespace {

std::optional<std::string> difference(const Result& claim, const Result& truth, bool has_lengths) {
  for (const Outcome o : outcomes) {
    if (counts_of(claim)[o] == counts_of(truth)[o]) continue;
    return fmt::format("{} is {}, but its games give {}", outcome_keys[o], counts_of(claim)[o],
                       counts_of(truth)[o]);
  }
  if (!has_lengths || claim.lengths == truth.lengths) return std::nullopt;
  return "its games have other lengths";
}

std::string scope_of(const std::deque<Result>& claims, std::optional<Shard> shard) {
  __uint128_t games = 0;
  bool is_finished = true;
  for (const Result& claim : claims) {
    games += claim.range.size();
    is_finished = is_finished && claim.range == part_of(claim.job, shard);
  }
  return fmt::format("{}, {} in all{}{}", plural(claims.size(), "job"), plural(games, "game"),
                     shard ? ", shard " + shard_text(*shard) : "",
                     is_finished ? "" : ", unfinished");
}

}  // namespace

Verification verify(const Engine& engine, Input& input, const Control& control) {
  constexpr std::size_t most_faults = 10;
  CsvResult claimed{.results = {}, .has_lengths = true};
  std::deque<Result>& claims = claimed.results;
  DocumentSummary summary{.shard = {}, .is_intact = true};
  if (is_document(input)) {
    summary = read_document(input, [&](Result claim) { claims.push_back(std::move(claim)); });
  } else {
    claimed = read_csv_result(input);
  }

  std::vector<std::string> faults;
  std::size_t job = 0;
  const auto claim_at = [&](std::size_t i) {
    return JobList::Entry(claims[i].job, claims[i].range);
  };
  run_jobs(engine.runner(), {claims.size(), claim_at}, control, [&](const Result& truth) {
    const auto why = difference(claims[job++], truth, claimed.has_lengths);
    if (!why || faults.size() == most_faults) return;
    faults.push_back(fmt::format("job {} ({}): {}", job, describe(truth.job), *why));
  });
  if (!summary.is_intact) faults.emplace_back("its checksum does not match: it has been changed");
  return {faults, scope_of(claims, summary.shard)};
}

}  // namespace ttt
