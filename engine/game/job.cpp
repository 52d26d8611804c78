#include "game/job.hpp"

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace ttt {

void check_job(const Job& job) {
  check_playable(job.game);
  if (job.games > job.game->most_games) {
    throw bad_input("{} games are too many; a job on this board has at most {}", job.games,
                    job.game->most_games);
  }
  if (const Generator& rng = *job.game->rules.rng; job.seed > rng.most_seed) {
    throw bad_input("the seed {} is too large for the {} generator, whose seeds go up to {}",
                    job.seed, rng.name, rng.most_seed);
  }
}

void check_range(const Job& job, Range range) {
  check_job(job);
  if (range.first > range.end || range.end > job.games) {
    throw bad_input("games {} to {} are not a range of a job of {}", range.first, range.end,
                    job.games);
  }
}

void check_can_be_cut(const Rules& rules, std::string_view treated) {
  if (const Generator& rng = *rules.rng; rng.is_sequential) {
    throw bad_input("the {} generator is sequential, so its jobs cannot be {}; use `rng` pcg",
                    rng.name, treated);
  }
}

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() != 2) {
    throw bad_input("{} must be a part and the number of parts, such as 3/100", quote(text));
  }
  return checked(Shard{parse_whole(parts[0], "the part"),
                       parse_whole(parts[1], "the number of parts", {.least = 1})});
}

Shard checked(Shard shard) {
  if (shard.index >= 1 && shard.index <= shard.count) return shard;
  throw bad_input("there is no part {0}: they run from 1 to {1}; in Slurm, that is the array 1-{1}",
                  shard.index, shard.count);
}

std::string shard_text(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

Range part_of(const Job& job, std::optional<Shard> shard) {
  if (!shard) return {0, job.games};
  const auto end_of = [&](std::uint64_t index) {
    return static_cast<std::uint64_t>(__uint128_t{job.games} * index / shard->count);
  };
  return {end_of(shard->index - 1), end_of(shard->index)};
}

}  // namespace ttt
