#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "play/tally.hpp"

namespace ttt {

/// One of `count` equal parts of every job.
struct Shard {
  std::uint64_t index = 1;  ///< From 1.
  std::uint64_t count = 1;

  bool operator==(const Shard&) const = default;
};

/// Reads `I/N`.
Shard parse_shard(std::string_view text);
std::string shard_text(Shard shard);

/// The shard's part of a job of `games` games. With no shard, all of them.
Range part_of(std::uint64_t games, std::optional<Shard> shard);

}  // namespace ttt
