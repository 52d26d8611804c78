#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/system/descriptor.hpp"

namespace ttt {

/// A file that appears whole at `commit` or not at all. A device or a pipe, and standard output for
/// "-", is a stream instead: it gets its bytes at each flush.
class Output {
 public:
  /// Throws at once if `path` cannot be written.
  /// Calls `while_stalled`, which may throw, as long as a stream's reader takes nothing.
  explicit Output(const std::string& path, std::function<void()> while_stalled = [] {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] bool is_stream() const { return target_.empty(); }
  /// Whether it is a terminal, or a pipe that may lead to one.
  [[nodiscard]] bool may_reach_screen() const { return is_pipe_ || isatty(file_.get()) != 0; }
  void write(std::string_view text);
  /// Throws `Stopped` if a pipe has lost its reader, even with nothing to write.
  void flush();
  void commit();

 private:
  void open_draft();
  [[nodiscard]] std::size_t wait_for_room() const;
  void check(bool succeeded) const;

  std::string name_;
  std::function<void()> while_stalled_;
  std::filesystem::path target_;
  std::filesystem::path draft_;  // Beside the target, since a rename stays on one file system.
  bool draft_exists_ = false;
  bool is_pipe_ = false;
  Descriptor file_;
  std::string buffer_;
};

}  // namespace ttt
