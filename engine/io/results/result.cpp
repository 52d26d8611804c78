#include "io/results/result.hpp"

#include "base/error.hpp"
#include "io/results/document.hpp"

namespace ttt {

Result read_result(Input& input) {
  Result result;
  std::deque<std::uint64_t> first_games;
  const DocumentSummary summary = read_document(input, [&](const Entry& entry) {
    result.tallies.push_back(entry.tally());
    result.jobs.push_back(entry.job);
    first_games.push_back(entry.range.first);
  });
  if (!summary.is_intact) {
    throw bad_input("{}: is damaged: its checksum does not match", input.name());
  }
  result.shard = summary.shard;
  for (std::size_t i = 0; i < result.jobs.size(); ++i) {
    const Range part = result.part(i);
    if (first_games[i] == part.first && result.tallies[i].games() <= part.size()) continue;
    throw bad_input("{}: is damaged: job {} counts games outside its part, which overlap another's",
                    input.name(), i + 1);
  }
  return result;
}

void write_result(const Result& result, Output& output) {
  DocumentWriter writer(result.shard, result.jobs.size());
  for (std::size_t i = 0; i < result.jobs.size(); ++i) {
    output.write(writer.job(Entry::of(result.jobs[i], result.part(i).first, result.tallies[i])));
  }
}

}  // namespace ttt
