#pragma once

#include <cstddef>
#include <deque>
#include <string>

#include "base/error.hpp"
#include "io/files/input.hpp"

namespace ttt {

/// A text file's lines, however it was saved: UTF-16 comes out as UTF-8, no-break spaces as spaces,
/// and line ends, byte-order marks and a final Ctrl-Z are gone. Throws at what is not such a file.
class Lines {
 public:
  static constexpr std::size_t longest = 64 << 10;

  explicit Lines(Input& input);

  /// The line `ahead` lines from here, or null past the end. Valid until it is skipped.
  const std::string* peek(std::size_t ahead = 0);
  /// Moves on over lines that have been peeked at.
  void skip(std::size_t count);
  /// "jobs.txt:3", for that line.
  [[nodiscard]] std::string place(std::size_t ahead = 0) const;

 private:
  enum class Encoding : std::uint8_t { bytes, utf16_little, utf16_big };

  bool read_line();
  void read_bytes(std::string& line);
  void read_utf16(std::string& line);
  int peek_unit();
  void skip_unit();
  [[nodiscard]] Error refusal(std::string_view why) const;

  Input& input_;
  Encoding encoding_ = Encoding::bytes;
  std::deque<std::string> ahead_;
  std::size_t skipped_ = 0;
  std::size_t bytes_read_ = 0;
};

}  // namespace ttt
