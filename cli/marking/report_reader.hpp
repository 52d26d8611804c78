#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "game/tally.hpp"
#include "marking/marking.hpp"

namespace ttt::cli {

/// A job as a report states it. A number is absent if it could not be made out.
struct ReportedJob {
  struct Share {
    std::size_t line = 0;
    std::optional<std::uint64_t> count;
    std::string percent;  ///< As printed, without the sign.
  };

  std::size_t line = 0;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> games;
  PerOutcome<Share> shares{};

  /// If it has all three.
  [[nodiscard]] std::optional<Counts> counts() const;
};

struct ReadReport {
  std::deque<ReportedJob> jobs;
  Finding layout{.is_tested = true, .fault{}};
  std::size_t lines = 0;
  bool has_windows_line_ends = false;
  bool is_whole = true;  ///< If not, the file may go on.
};

/// Holds the layout to the character, and makes out the numbers however they are laid out.
/// Far past the size of `jobs_due` jobs, it reads on only as long as the report has not failed.
ReadReport read_report(Input& input, std::size_t jobs_due,
                       const std::function<bool(const ReadReport&)>& has_failed);

}  // namespace ttt::cli
