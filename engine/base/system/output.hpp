#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/system/atomic_file.hpp"
#include "base/system/descriptor.hpp"

namespace ttt {

/// A file that appears whole at `commit` or not at all. A device or a pipe, and standard output for
/// "-", is a stream instead: it gets its bytes as they come. No call waits for a stream's reader
/// without calling `while_stalled`, which may throw, ten times a second.
class Output {
 public:
  /// Throws at once if `path` cannot be written.
  explicit Output(const FilePath& path, std::function<void()> while_stalled = [] {});
  /// A stream to a descriptor that is open already.
  Output(int descriptor, std::function<void()> while_stalled);

  [[nodiscard]] bool is_stream() const { return !atomic_file_; }
  /// Whether it is a terminal, or a pipe that may lead to one.
  [[nodiscard]] bool may_reach_screen() const { return is_pipe_ || isatty(file_.get()) != 0; }
  /// Whether a byte written now would have to wait.
  [[nodiscard]] bool is_stalled() const;

  /// From here on `write` waits for no stalled reader: what that has not taken stays in memory.
  void allow_backlog() { allows_backlog_ = true; }
  void write(std::string_view text);
  /// Passes on what the reader takes within `seconds`, and returns whether that is all.
  /// Throws `Stopped` if a pipe has lost its reader, even with nothing to write.
  bool offer(double seconds = 0);
  void flush();
  /// `last_check` comes just before a file is replaced, and may throw to keep it.
  void commit(const std::function<void()>& last_check = [] {});

 private:
  void open_stream(Descriptor file);

  std::string name_;
  std::function<void()> while_stalled_;
  std::optional<AtomicFile> atomic_file_;
  Descriptor file_;
  bool is_pipe_ = false;
  bool allows_backlog_ = false;
  std::string buffer_;
  std::size_t written_ = 0;  // Of the buffer.
  bool has_backlog_ = false;
};

}  // namespace ttt
