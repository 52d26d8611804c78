// The library's calls for stored results.

#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "format/format.hpp"
#include "game/description.hpp"
#include "store/document.hpp"
#include "store/output_file.hpp"

namespace ttt {
namespace {

struct Part {
  std::string name;
  Shard shard{};  // A whole run counts as 1/1.
  bool is_shard = false;
  std::vector<Result> results{};
};

Part read_part(const std::filesystem::path& file) {
  Input input(file);
  Part part{input.name()};
  const auto keep = [&](const Result& result, const Tally& tally) {
    part.results.push_back(result_of(result.job, result.range.first, tally));
  };
  const std::optional<Shard> shard = read_intact_document(input, keep);
  part.shard = shard.value_or(Shard());
  part.is_shard = shard.has_value();
  return part;
}

void check_finished(const Part& part) {
  for (std::size_t job = 1; const Result& result : part.results) {
    const Range due = part_of(result.job, part.shard);
    if (result.range.first != due.first || result.range.end > due.end) {
      throw bad_input("job {} counts games outside its part, which overlap another's", job);
    }
    if (result.range.end < due.end) {
      throw bad_input("is unfinished: job {} lacks {}; resume it with `checkpoint`", job,
                      plural(due.end - result.range.end, "game"));
    }
    ++job;
  }
}

void add_part(Part& sum, const Part& part) {
  if (part.results.size() != sum.results.size()) {
    throw bad_input("is from another run: it has {}, and {} has {}",
                    plural(part.results.size(), "job"), sum.name, sum.results.size());
  }
  for (std::size_t i = 0; i < part.results.size(); ++i) {
    const Job& job = part.results[i].job;
    Result& whole = sum.results[i];
    if (stream_key(job) != stream_key(whole.job) || job.games != whole.job.games) {
      throw bad_input("is from another run: its job {} is ({}), and in {} it is ({})", i + 1,
                      describe(job), sum.name, describe(whole.job));
    }
    if (part.shard.count != sum.shard.count) {
      throw bad_input("is part {}, but {} is one of {}: parts of two splits overlap or leave gaps",
                      shard_text(part.shard), sum.name, sum.shard.count);
    }
    whole = result_of(job, 0, tally_of(whole) += tally_of(part.results[i]));
  }
}

void check_none_missing(const std::map<std::uint64_t, std::string>& name_of_part,
                        std::uint64_t parts) {
  constexpr std::size_t most_named = 20;
  const std::uint64_t missing = parts - name_of_part.size();
  if (missing == 0) return;
  std::vector<std::string> named;
  for (std::uint64_t index = 1; index <= parts && named.size() < most_named; ++index) {
    if (!name_of_part.contains(index)) named.push_back(shard_text({index, parts}));
  }
  throw bad_input("{} missing: {}{}; play each with `shard`, and give all {}",
                  plural(missing, "part"), join(named, ", "), missing > most_named ? ", ..." : "",
                  parts);
}

// Its rows do not say which of a job's games they count.
void check_fits_csv(const std::vector<Result>& results) {
  for (const Result& result : results) {
    if (result.range.size() == result.job.games) continue;
    throw bad_input("CSV has no room for a shard or an unfinished result; name a .json file");
  }
}

void write_csv(Output& output, const std::vector<Result>& results, int version) {
  output.write(result_record(results.front(), version).csv_header());
  for (const Result& result : results) output.write(result_record(result, version).csv_row());
}

}  // namespace

void write_results(const std::filesystem::path& file, const std::vector<Result>& results,
                   std::optional<Shard> shard) {
  if (results.empty()) throw bad_input("there are no results to write");
  if (results.size() > most_jobs) throw bad_input("a file holds at most 10^7 results");
  if (shard) checked(*shard);
  for (std::size_t job = 1; const Result& result : results) {
    at_place(fmt::format("result {}", job++), [&] {
      check_range(result.job, result.range);
      return tally_of(result);
    });
  }
  const bool is_csv = format_promised_by(file) == Format::csv;
  if (is_csv) check_fits_csv(results);
  OutputFile stored(file, {.has_results = true, .shard = shard});
  const int version = version_for(results, &Result::job);
  if (is_csv) {
    write_csv(stored.output(), results, version);
  } else {
    DocumentWriter writer(shard, results.size(), version);
    for (const Result& result : results) stored.output().write(writer.job(result));
  }
  stored.commit();
}

std::vector<Result> read_results(const std::filesystem::path& file, std::optional<Shard>* shard) {
  Part part = read_part(file);
  if (shard != nullptr) *shard = part.is_shard ? std::optional(part.shard) : std::nullopt;
  return std::move(part.results);
}

std::vector<Result> merge_results(const std::vector<std::filesystem::path>& files) {
  Part sum;
  std::map<std::uint64_t, std::string> name_of_part;
  for (const std::filesystem::path& file : files) {
    Part part = read_part(file);
    at_place(part.name, [&] {
      check_finished(part);
      if (!name_of_part.empty()) add_part(sum, part);
      if (const auto [earlier, is_new] = name_of_part.emplace(part.shard.index, part.name);
          !is_new) {
        throw bad_input("repeats part {}, as {} does; give each part once", shard_text(part.shard),
                        earlier->second);
      }
    });
    if (name_of_part.size() == 1) sum = std::move(part);
  }
  check_none_missing(name_of_part, sum.shard.count);
  return std::move(sum.results);
}

}  // namespace ttt
