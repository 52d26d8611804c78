#pragma once

#include <cstddef>
#include <deque>
#include <string>

#include "base/error.hpp"
#include "store/text_input.hpp"

namespace ttt {

/// A text file's lines, however it was saved: UTF-16 comes out as UTF-8, every space and wide digit
/// as in ASCII, and line ends, characters of no width and a final Ctrl-Z are gone. Throws at what
/// is not such a file.
class Lines {
 public:
  static constexpr std::size_t longest = 64 << 10;

  explicit Lines(Input& input, std::size_t longest_line = longest)
      : input_(input), text_(input), longest_line_(longest_line) {}

  /// The line `ahead` lines from here, or null past the end. Valid until it is skipped.
  const std::string* peek(std::size_t ahead = 0);
  /// Moves on over lines that have been peeked at.
  void skip(std::size_t count);
  /// "jobs.txt:3", for that line.
  [[nodiscard]] std::string place(std::size_t ahead = 0) const;

 private:
  bool read_line();

  Input& input_;
  TextInput text_;
  std::size_t longest_line_;
  std::deque<std::string> ahead_;
  std::size_t skipped_ = 0;
};

}  // namespace ttt
