#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/system/input.hpp"
#include "ttt/game.hpp"

// Could a correct lab program have printed a report? One that is correct fails less than once in a
// million reports. docs/marking.md has the rules.
namespace ttt::cli {

/// What is tested of a report, each on its own.
enum class Aspect : std::uint8_t { layout, jobs, arithmetic, chances, seeding };
inline constexpr std::array<std::string_view, 5> aspect_names{"layout", "jobs", "arithmetic",
                                                              "chances", "seeding"};

struct Fault {
  std::size_t line = 1;
  std::string shown;           ///< What the report shows,
  std::string likely_cause{};  ///< and the usual mistakes that explain it, if any do.
};

struct Finding {
  bool is_tested = false;
  std::optional<Fault> fault;  ///< The first.

  void fail(std::size_t line, std::string shown, std::string_view likely_cause = "") {
    is_tested = true;
    if (!fault) fault = {line, std::move(shown), std::string(likely_cause)};
  }
};

struct Verdict {
  std::array<Finding, aspect_names.size()> findings{};
  std::optional<Fault> cut_off{};  ///< Where the reading of a failed report was given up.
  std::size_t jobs = 0;
  bool has_windows_line_ends = false;

  Finding& operator[](Aspect aspect) { return findings[static_cast<std::size_t>(aspect)]; }
  /// In the order of their lines.
  [[nodiscard]] std::vector<Fault> faults() const;
  [[nodiscard]] bool passed() const { return faults().empty(); }
  /// Each fault with its line, but for the first `skipped` ones. With no fault, what has passed.
  [[nodiscard]] std::string details(std::size_t skipped = 0) const;
  /// One line that says it all.
  [[nodiscard]] std::string text(std::string_view report) const;
  /// Those of the faults from that aspect on.
  [[nodiscard]] std::string likely_causes(Aspect first = Aspect::layout) const;
};

/// `asked` has the jobs that the report must answer, or none if they are not known.
/// Throws only if the file cannot be read.
Verdict mark_report(Input& input, const Jobs& asked = {});

}  // namespace ttt::cli
