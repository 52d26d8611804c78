#include "store/merge.hpp"

#include <map>
#include <utility>

#include "base/error.hpp"
#include "game/description.hpp"
#include "store/document.hpp"
#include "store/jobs/job_file.hpp"

namespace ttt {
namespace {

struct Part {
  std::string name;
  Shard shard{};  // A whole run counts as 1/1.
  std::vector<Result> results{};
};

Part read_part(Input& input) {
  auto [shard, results] = read_stored_results(input);
  return {input.name(), shard.value_or(Shard()), std::move(results)};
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

// It has no checksum, but its counts must add up.
WholeRun read_csv_run(Input& input) {
  const auto [rows, has_lengths] = read_csv_result(input);
  WholeRun run{{}, has_lengths};
  for (const Result& row : rows) {
    const bool fits = __uint128_t{row.x_wins} + row.o_wins + row.draws == row.job.games;
    at_place(fmt::format("{}: job {}", input.name(), run.results.size() + 1), [&] {
      if (!fits) throw bad_input("its counts do not add up");
      run.results.push_back(run.has_lengths ? result_of(row.job, 0, tally_of(row)) : row);
    });
  }
  return run;
}

}  // namespace

WholeRun read_whole_run(const std::vector<std::filesystem::path>& files) {
  Part sum;
  std::map<std::uint64_t, std::string> name_of_part;
  for (const std::filesystem::path& file : files) {
    Input input(file);
    if (files.size() == 1 && !is_document(input)) return read_csv_run(input);
    if (input.peek(5).starts_with("seed,"))
      throw bad_input("{}: is CSV, which holds a whole run; give it alone", input.name());
    Part part = read_part(input);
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
  return {std::move(sum.results)};
}

std::vector<Result> merge_results(const std::vector<std::filesystem::path>& files) {
  WholeRun run = read_whole_run(files);
  if (!run.has_lengths)
    throw bad_input("{}: has no lengths of games; give a JSON result",
                    printable(files.front().string()));
  return std::move(run.results);
}

}  // namespace ttt
