#include "run/shard.hpp"

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace ttt {

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() != 2) {
    throw bad_input("{} must be a part and the number of parts, such as 3/100", quote(text));
  }
  const Shard shard{parse_whole(parts[0], "the part"),
                    parse_whole(parts[1], "the number of parts", {.least = 1})};
  if (shard.index < 1 || shard.index > shard.count) {
    throw bad_input("there is no part {0}: they run from 1 to {1}; with Slurm, use --array=1-{1}",
                    shard.index, shard.count);
  }
  return shard;
}

std::string shard_text(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

Range part_of(std::uint64_t games, std::optional<Shard> shard) {
  if (!shard) return {0, games};
  const auto end_of = [&](std::uint64_t index) {
    return static_cast<std::uint64_t>(__uint128_t{games} * index / shard->count);
  };
  return {end_of(shard->index - 1), end_of(shard->index)};
}

}  // namespace ttt
