#pragma once

#include <span>
#include <vector>

#include "game/tally.hpp"
#include "marking/marking.hpp"

// The tests that a correct program can fail by bad luck, and what they need to know of seeds.
namespace ttt::cli {

/// The games that one job of a report counted.
struct Sample {
  std::size_t line = 0;
  std::uint64_t seed = 0;
  Counts counts{};
  bool adds_up = true;  ///< If not, it may hold other jobs' games too.

  [[nodiscard]] std::uint64_t games() const { return total(counts); }
};

/// The same seed and count must give the same counts, and different seeds must not.
Finding test_seeding(std::span<const Sample> samples);

/// Those that share no games with each other. With faulty seeding, one of each size.
std::vector<Sample> independent(std::span<const Sample> samples, bool trusts_seeds);
Counts pooled(std::span<const Sample> samples);

/// Are the counts too far from the exact chances: those of any one job, or of the `apart` pooled?
Finding test_distance(std::span<const Sample> samples, std::span<const Sample> apart);
/// Are they too near?
Finding test_nearness(std::span<const Sample> apart);
/// Does one outcome turn up in every job, as when a game that was not played is counted so?
Finding test_small_jobs(std::span<const Sample> apart);

/// No three counts of so many fair games are likelier than this.
double likeliest_counts(std::uint64_t games);

}  // namespace ttt::cli
