#include <deque>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/commands.hpp"
#include "io/files/output.hpp"
#include "io/jobs/job_file.hpp"
#include "io/results/document.hpp"
#include "signals.hpp"

namespace ttt::cli {
namespace {

constexpr std::size_t most_faults_shown = 10;

struct Claims {
  std::deque<Entry> entries;
  DocumentSummary summary{.shard = {}, .is_intact = true};
};

Claims read_claims(Input& input) {
  Claims claims;
  if (is_document(input)) {
    claims.summary =
        read_document(input, [&](Entry entry) { claims.entries.push_back(std::move(entry)); });
  } else {
    claims.entries = read_csv_result(input);
  }
  return claims;
}

std::optional<std::string> difference(const Entry& claim, const Tally& tally) {
  const Counts counts = tally.counts(claim.job.start());
  for (const Outcome o : outcomes) {
    if (claim.counts[o] == counts[o]) continue;
    return fmt::format("{} is {}, but its games give {}", outcome_keys[o], claim.counts[o],
                       counts[o]);
  }
  if (!claim.lengths || *claim.lengths == tally.lengths(claim.job.start())) return std::nullopt;
  return "its games have other lengths";
}

// Returns a line for each job that differs, up to the first ten.
std::vector<std::string> play_again(const std::deque<Entry>& entries, const Options& options,
                                    const Platform& platform) {
  const Work work{entries.size(),
                  [&](std::size_t i) { return Task{entries[i].job, entries[i].range}; }};
  const DeferredStop deferred;
  Progress progress(options.progress, {work.games()}, platform.is_cluster());
  std::vector<std::string> faults;
  Tally sum;
  const auto played = [&](std::size_t i, const Tally& tally, bool finished) {
    sum += tally;
    if (!finished) return;
    const std::optional<std::string> why = difference(entries[i], std::exchange(sum, {}));
    if (!why || faults.size() == most_faults_shown) return;
    faults.push_back(fmt::format("job {} ({}): {}", i + 1, describe(entries[i].job), *why));
  };
  const auto tick = [&](double games) {
    stop_if_signalled();
    progress.update(games);
  };
  platform.make_runner(options.setup())->run(work, {played, tick});
  return faults;
}

std::string scope_of(const Claims& claims) {
  __uint128_t games = 0;
  bool is_finished = true;
  for (const Entry& entry : claims.entries) {
    games += entry.range.size();
    is_finished = is_finished && entry.range == part_of(entry.job.games, claims.summary.shard);
  }
  return fmt::format("{}, {} in all{}{}", plural(claims.entries.size(), "job"),
                     plural(games, "game"),
                     claims.summary.shard ? ", shard " + shard_text(*claims.summary.shard) : "",
                     is_finished ? "" : ", unfinished");
}

}  // namespace

Status run_verify(const Options& options, const Platform& platform) {
  Input input(options.files.front());
  const Claims claims = read_claims(input);
  Output output("-");
  std::vector<std::string> faults = play_again(claims.entries, options, platform);
  if (!claims.summary.is_intact)
    faults.emplace_back("its checksum does not match: it has been changed");

  for (const std::string& fault : faults)
    output.write(fmt::format("{}: FAIL: {}\n", input.name(), fault));
  if (faults.empty()) {
    output.write(fmt::format("{}: ok: every count matches ({})\n", input.name(), scope_of(claims)));
  }
  output.commit();
  return faults.empty() ? Status::done : Status::failed;
}

}  // namespace ttt::cli
