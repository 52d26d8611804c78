#include "store/text_input.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/error.hpp"

namespace ttt {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signatures{{
    {"PK\x03\x04", "an .xlsx workbook or another zipped file; save it as CSV"},
    {"\xd0\xcf\x11\xe0", "an .xls workbook or a .doc file; save it as CSV"},
    {"{\\rtf", "an .rtf file; save it as plain text"},
    {"%PDF-", "a PDF file; save its text as a plain file"},
    {"\x1f\x8b", "a gzip file; unpack it first"},
}};

}  // namespace

TextInput::TextInput(Input& input) : input_(input) {
  const std::string_view start = input.peek(5);
  for (const auto& [signature, kind] : signatures) {
    if (start.starts_with(signature)) throw bad_input("{}: is {}", input.name(), kind);
  }
  if (!start.starts_with("\xfe\xff") && !start.starts_with("\xff\xfe")) return;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");  // It heeds that byte order mark.
  if (std::bit_cast<std::intptr_t>(converter) == -1) {
    throw failure("{}: its UTF-16 cannot be read: {}", input.name(), system_reason());
  }
  from_utf16_.reset(converter);
}

std::string TextInput::take_line(std::size_t most, char other_end) {
  const auto ends_line = [&](char byte) { return byte == '\n' || byte == other_end; };
  std::string text;
  while (text.size() <= most && !peek().empty()) {
    const std::size_t stop = std::ranges::find_if(unread_, ends_line) - unread_.begin();
    text += unread_.substr(0, stop);
    unread_.remove_prefix(stop);
    if (!unread_.empty()) break;
  }
  return text;
}

bool TextInput::take(char byte) {
  const bool is_next = peek().starts_with(byte);
  if (is_next) unread_.remove_prefix(1);
  return is_next;
}

// Empty at the end of the file.
std::string_view TextInput::peek() {
  if (!unread_.empty()) return unread_;
  constexpr std::size_t longest_character = 4;
  block_ = input_.peek(longest_character).substr(0, 1 << 12);
  const std::size_t taken = from_utf16_ && !block_.empty() ? convert(block_) : block_.size();
  input_.skip(taken);
  bytes_read_ += taken;
  return unread_ = block_;
}

// Puts the UTF-8 for as many of `bytes` as it can into the block, and returns how many that is.
std::size_t TextInput::convert(std::string bytes) {
  if (bytes.size() == 1) throw bad_input("the UTF-16 text ends inside a character; save it again");
  block_.resize(2 * bytes.size());
  char* in = bytes.data();
  char* out = block_.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = block_.size();
  iconv(from_utf16_.get(), &in, &in_left, &out, &out_left);
  block_.resize(block_.size() - out_left);
  if (in_left < bytes.size()) return bytes.size() - in_left;
  block_ = "\ufffd";  // For half of a surrogate pair, which does no harm in a comment.
  return 2;
}

}  // namespace ttt
