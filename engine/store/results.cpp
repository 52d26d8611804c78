// The library's calls that write and read a stored result.

#include "base/error.hpp"
#include "base/limits.hpp"
#include "format/format.hpp"
#include "store/document.hpp"
#include "store/output_file.hpp"

namespace ttt {
namespace {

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
  Input input(file);
  StoredResults stored = read_stored_results(input);
  if (shard != nullptr) *shard = stored.shard;
  return std::move(stored.results);
}

}  // namespace ttt
