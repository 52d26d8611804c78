#pragma once

#include <span>

#include "game/tally.hpp"
#include "marking/marking.hpp"

// The tests that a correct program can fail by bad luck.
namespace ttt::cli {

/// The games that one job of a report counted.
struct Sample {
  std::size_t line = 0;
  std::uint64_t seed = 0;
  Counts counts{};
  bool adds_up = true;  ///< If not, it may hold other jobs' games too.

  [[nodiscard]] std::uint64_t games() const { return total(counts); }
};

/// Fills in the verdict's seeding and chances.
void test_luck(std::span<const Sample> samples, Verdict& verdict);

/// No three counts of so many fair games are likelier than this.
double likeliest_counts(std::uint64_t games);

}  // namespace ttt::cli
