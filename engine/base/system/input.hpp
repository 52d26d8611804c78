#pragma once

#include <string>
#include <string_view>

#include "base/system/descriptor.hpp"
#include "base/system/paths.hpp"

namespace ttt {

/// Bytes to read, with a name for messages. Unlike a standard stream, it throws when a read fails.
class Input {
 public:
  /// Opens a file, or standard input for "-".
  explicit Input(const FilePath& path);
  Input(std::string name, std::string_view bytes) : name_(std::move(name)), buffer_(bytes) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The next bytes, without taking them: `count` or more, unless the file ends first.
  std::string_view peek(std::size_t count = 1);
  void skip(std::size_t count) { taken_ += count; }

 private:
  std::string name_;
  Descriptor file_;  // Closed at the end of the file.
  std::string buffer_;
  std::size_t taken_ = 0;  // Of the buffer.
};

}  // namespace ttt
