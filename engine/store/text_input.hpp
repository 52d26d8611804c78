#pragma once

#include <iconv.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/system/input.hpp"

namespace ttt {

/// A text file's bytes, with UTF-16 turned into UTF-8. Throws at a file of another known kind.
class TextInput {
 public:
  explicit TextInput(Input& input);

  bool has_ended() { return peek().empty(); }
  /// Takes the bytes before the next LF or `other_end`, but gives up once it has more than `most`.
  std::string take_line(std::size_t most, char other_end = '\n');
  /// Takes the next byte if it is this one.
  bool take(char byte);
  /// Of the file itself.
  [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

 private:
  std::string_view peek();
  std::size_t convert(std::string bytes);

  Input& input_;
  std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)> from_utf16_{nullptr,
                                                                                      iconv_close};
  std::string block_;        // The latest bytes, converted if need be,
  std::string_view unread_;  // and what is left of them.
  std::size_t bytes_read_ = 0;
};

}  // namespace ttt
