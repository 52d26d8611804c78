#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "ttt/game.hpp"

namespace ttt {

/// How some of a job's games ended.
struct Result {
  Job job{};
  Range range{};  ///< The games that are counted.
  std::uint64_t x_wins = 0;
  std::uint64_t o_wins = 0;
  std::uint64_t draws = 0;
  std::vector<std::uint64_t> lengths{};  ///< The games that ended after 0, 1, 2, ... moves.

  bool operator==(const Result&) const = default;
};

/// An estimate and its 95% interval, before the program rounds them.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// Of the chance of what happened in `count` of `games` games. All three throw `Error` for no
/// games.
[[gnu::visibility("default")]] Interval share_of(std::uint64_t count, std::uint64_t games);
[[gnu::visibility("default")]] Interval mean_length_of(const Result& result);
/// X's share of the games less O's.
[[gnu::visibility("default")]] Interval lead_of(const Result& result);

/// The lab's report: four lines and an empty one, after a line that names any other board.
[[gnu::visibility("default")]] std::string report(const Result& result);

/// Writes ttt-par's JSON document, or CSV to a .csv file, whole or not at all. Name the shard if
/// these are one's results. Throws `Error`, and writes nothing, if `read_results` would refuse
/// them, or the program's --output would refuse the file.
[[gnu::visibility("default")]] void write_results(const std::filesystem::path& file,
                                                  const std::vector<Result>& results,
                                                  std::optional<Shard> shard = std::nullopt);

/// Reads a result, a shard or a checkpoint. Throws `Error` unless it is whole and unchanged.
/// It sets `shard`, if that is given, to what `write_results` needs to write them back.
[[gnu::visibility("default")]] std::vector<Result> read_results(
    const std::filesystem::path& file, std::optional<Shard>* shard = nullptr);

/// Joins the shards of one run, given in any order. Throws `Error`, naming the file, if one is
/// missing, repeated, unfinished or from another run.
[[gnu::visibility("default")]] std::vector<Result> merge_results(
    const std::vector<std::filesystem::path>& files);

}  // namespace ttt
