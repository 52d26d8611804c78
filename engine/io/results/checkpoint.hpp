#pragma once

#include <string>

#include "io/files/lock.hpp"
#include "io/results/result.hpp"

namespace ttt {

/// A result's file, kept from other runs for as long as this lives.
class Checkpoint {
 public:
  explicit Checkpoint(const std::string& path);

  /// If the file exists, gives the jobs of `result` the tallies that it holds. Throws if that
  /// would misread it, or lose games that it holds.
  void resume(Result& result) const;
  /// If this throws, the file is as it was.
  void save(const Result& result) const;

 private:
  std::string path_;
  FileLock lock_;
};

}  // namespace ttt
