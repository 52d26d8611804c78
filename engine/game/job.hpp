#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "game/variant.hpp"

namespace ttt {

/// Throws unless its game can be played, with that seed and that many games.
void check_job(const Job& job);

/// The same, and unless the job has those games.
void check_range(const Job& job, Range range);

/// Jobs with equal keys play the same games, as far as the shorter one goes.
inline std::pair<std::uint64_t, const Game&> stream_key(const Job& job) {
  return {std::max(job.seed, job.game->rules.rng->least_seed), job.game};
}

/// Throws if jobs can only be played from their first game, and so cannot be `treated` otherwise.
void check_can_be_cut(const Rules& rules, std::string_view treated);

/// The oldest format that can state the `game` of each item, or of the job that it holds.
template <class Items, class JobOf = std::identity>
int version_for(const Items& items, const JobOf& job_of = {}) {
  int version = 1;
  for (const auto& item : items)
    version = std::max(version, std::invoke(job_of, item).game->version);
  return version;
}

/// Returns the shard. Throws unless it is one of its parts.
Shard checked(Shard shard);
/// Reads `I/N`.
Shard parse_shard(std::string_view text);
std::string shard_text(Shard shard);
/// The shard's part of a job. With no shard, all of it.
Range part_of(const Job& job, std::optional<Shard> shard);

}  // namespace ttt
