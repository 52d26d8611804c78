#pragma once

#include <deque>
#include <optional>

#include "io/files/input.hpp"
#include "io/files/output.hpp"
#include "run/runner.hpp"
#include "run/shard.hpp"

namespace ttt {

/// Jobs, each with the tally of the first games of its part: all of them, once it is finished.
struct Result {
  std::optional<Shard> shard;
  Jobs jobs;
  std::deque<Tally> tallies;

  [[nodiscard]] Range part(std::size_t job) const { return part_of(jobs[job].games, shard); }
  [[nodiscard]] Range unplayed(std::size_t job) const {
    return {part(job).first + tallies[job].games(), part(job).end};
  }
};

/// Throws unless the document is whole and unchanged.
Result read_result(Input& input);
void write_result(const Result& result, Output& output);

}  // namespace ttt
