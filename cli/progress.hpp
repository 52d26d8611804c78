#pragma once

#include <cstdint>
#include <string>

#include "base/stopwatch.hpp"

namespace ttt::cli {

/// Shows on standard error how far a run is: a bar on a terminal, and plain lines elsewhere.
class Progress {
 public:
  enum class When : std::uint8_t { automatic, always, never };

  struct Games {
    double to_play = 0;
    double resumed = 0;  ///< Played by earlier runs.
  };

  /// mpirun gives its ranks a terminal whether it has one or not, so they want `lines_only`.
  Progress(When when, Games games, bool lines_only);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { make_way(); }

  /// Cheap unless it is time to show something.
  void update(double played);
  /// Takes the bar off the screen for long enough that other text can get there first.
  void make_way();

 private:
  [[nodiscard]] double share(double played) const;
  [[nodiscard]] std::string summary(double played, double seconds) const;
  void draw_bar(double played, double seconds);

  Games games_;
  bool has_bar_;
  bool is_drawn_ = false;
  Stopwatch watch_;
  double due_;  // On the watch.
};

}  // namespace ttt::cli
