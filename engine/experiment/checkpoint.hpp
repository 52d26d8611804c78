#pragma once

#include <deque>

#include "base/stopwatch.hpp"
#include "base/system/lock.hpp"
#include "experiment/experiment.hpp"

namespace ttt {

/// The tally of each task's first games, and their file. No other run gets that while this lives.
class Checkpoint {
 public:
  Checkpoint(const Work& work, const Control& control);

  /// Takes the tallies that the file holds, if it exists, and returns their games. Throws if that
  /// would misread it, or lose games. Calls `heed`, which may throw, all the while.
  double resume(const std::function<void()>& heed);
  Tally& tally(std::size_t task) { return tallies_[task]; }

  [[nodiscard]] bool is_due() const;
  /// If this fails, the file is as it was.
  void save();

 private:
  const Work& work_;
  const Control& control_;
  std::string path_;
  FileLock lock_;
  std::deque<Tally> tallies_;
  Stopwatch since_save_;
  double seconds_to_save_ = 0;
  bool has_just_failed_ = false;
};

}  // namespace ttt
