#pragma once

#include <deque>

#include "base/stopwatch.hpp"
#include "base/system/lock.hpp"
#include "experiment/experiment.hpp"

namespace ttt {

/// The tally of each job's first games, and their file. No other run gets that while this lives.
class Checkpoint {
 public:
  Checkpoint(const FilePath& path, const JobList& jobs, const Control& control);

  /// Takes the tallies that the file holds, if it exists, and returns their games. Jobs may have
  /// been moved, added or dropped, but it throws if games that were played would be lost.
  /// It can be cancelled all the while.
  double resume();
  /// Any thread may ask, while the tallies grow.
  [[nodiscard]] std::uint64_t resumed_games(std::size_t job) const { return resumed_games_[job]; }
  /// Returns the new tally of the task's job.
  const Tally& add(const Task& task);

  [[nodiscard]] bool is_due() const;
  /// If this fails, the file is as it was.
  void save();

 private:
  // What the file says of a job that has been started.
  struct Started {
    std::size_t index;
    Job job;
    Range range;
    Tally tally;
  };

  [[nodiscard]] std::deque<Started> read();
  [[nodiscard]] std::optional<std::string> mismatch(const Started& saved, std::size_t index) const;
  void check_lock() const;
  void match_by_job(std::deque<Started>& started);

  const JobList& jobs_;
  const Control& control_;
  FilePath path_;
  FileLock lock_;
  std::deque<Tally> tallies_;
  std::vector<std::uint64_t> resumed_games_;
  int version_ = 1;        // Of the format that its jobs need.
  bool is_saved_ = false;  // The file holds just these jobs and tallies.
  Stopwatch since_save_;
  double seconds_to_save_ = 0;
  bool has_just_failed_ = false;
};

}  // namespace ttt
