#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/stopwatch.hpp"
#include "signals.hpp"
#include "ttt/engine.hpp"

namespace ttt::cli {

/// Shows on standard error how far a run is: a bar on a terminal, and plain lines elsewhere.
/// From the run's first game on, a signal stops it through this, and so in good order.
class ProgressBar {
 public:
  enum class When : std::uint8_t { automatic, always, never };

  /// mpirun gives its ranks a terminal whether it has one or not, so they want `lines_only`.
  ProgressBar(When when, bool lines_only);
  ~ProgressBar() { finish(); }

  /// One that updates this bar, and tells of notes.
  Control control();
  /// Cheap unless it is time to show something.
  void update(const Progress& progress);
  /// Takes the bar off the screen for long enough that other text can get there first.
  void make_way();
  /// If it has shown anything, it ends with the games, the seconds and the rate.
  void finish();

 private:
  struct Reading {
    Progress progress;
    double seconds = 0;
  };

  [[nodiscard]] std::string summary() const;
  void draw_bar();

  bool has_bar_;
  bool is_drawn_ = false;
  bool has_shown_ = false;
  Reading first_;  // With any games. Getting there may have taken a device seconds.
  Reading latest_;
  std::optional<DeferredStop> deferred_;
  Stopwatch watch_;
  double due_;  // On the watch.
};

}  // namespace ttt::cli
