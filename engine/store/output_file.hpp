#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "base/system/output.hpp"
#include "ttt/game.hpp"

namespace ttt {

/// What is to be written, as far as that decides which files it may replace.
struct Content {
  bool has_results = false;      ///< Of jobs, in any format,
  std::optional<Shard> shard{};  ///< and of this part of them.
};

/// An output that replaces nothing which cannot be made again from the same command: no unfinished
/// checkpoint, no other shard or kind of result, no job file, and no other program's document.
class OutputFile {
 public:
  /// Throws at once if the file cannot be written, or must be kept.
  OutputFile(
      const FilePath& path, const Content& content, std::function<void()> while_stalled = [] {});

  Output& output() { return output_; }
  /// Looks at the file again if it has changed, as when two shards are given one name.
  void commit();

 private:
  [[nodiscard]] std::filesystem::file_time_type time_of_change() const;

  FilePath path_;
  Content content_;
  std::filesystem::file_time_type checked_at_;
  Output output_;
};

/// Enough of the file that an output would replace to tell what it is. Nothing if there is none.
std::string head_to_be_replaced(const FilePath& path);

}  // namespace ttt
