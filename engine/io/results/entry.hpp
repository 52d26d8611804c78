#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/record.hpp"
#include "play/job.hpp"
#include "play/tally.hpp"

namespace ttt {

/// What a result file says of one job. It need not be true, or even add up.
struct Entry {
  Job job;
  Range range;  ///< The games that are counted.
  Counts counts{};
  std::optional<std::vector<std::uint64_t>> lengths;

  static Entry of(const Job& job, std::uint64_t first_game, const Tally& tally);

  /// Throws unless the counts, the lengths and the range agree.
  [[nodiscard]] Tally tally() const;
  /// The fields that every format starts with.
  [[nodiscard]] Record record() const;
};

}  // namespace ttt
