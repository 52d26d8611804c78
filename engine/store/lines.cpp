#include "store/lines.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/text.hpp"

namespace ttt {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr std::size_t most_bytes = std::size_t{1} << 30;
constexpr std::size_t most_lines = 100'000'000;

constexpr std::array<Pair, 5> signatures{{
    {"PK\x03\x04", "an .xlsx workbook or another zipped file; save it as CSV"},
    {"\xd0\xcf\x11\xe0", "an .xls workbook or a .doc file; save it as CSV"},
    {"{\\rtf", "an .rtf file; save it as plain text"},
    {"%PDF-", "a PDF file; save its text as a plain file"},
    {"\x1f\x8b", "a gzip file; unpack it first"},
}};

// Characters from `first` to `last`, which UTF-8 sorts as Unicode does.
struct Form {
  std::string_view first;
  std::string_view last;
  std::string_view plain;
};

// Unicode's spaces, and its characters that take no room.
constexpr auto plain_forms = std::to_array<Form>({
    {"\u00a0", "\u00a0", " "},
    {"\xa0", "\xa0", " "},  // The same in Latin-1.
    {"\u1680", "\u1680", " "},
    {"\u2000", "\u200a", " "},
    {"\u202f", "\u202f", " "},
    {"\u205f", "\u205f", " "},
    {"\u3000", "\u3000", " "},
    {"\u00ad", "\u00ad", ""},
    {"\u180e", "\u180e", ""},
    {"\u200b", "\u200f", ""},
    {"\u202a", "\u202e", ""},
    {"\u2060", "\u206f", ""},
    {"\ufeff", "\ufeff", ""},   // Files joined by cat have one in the middle.
    {"\u2019", "\u2019", "'"},  // How Swiss spreadsheets group digits.
});

std::string plain_form(std::string_view character) {
  if (character >= "\uff10" &&
      character <= "\uff19") {  // Wide digits, as East Asian keyboards type them.
    return {static_cast<char>('0' + (character.back() & 0x0f))};
  }
  for (const auto& [first, last, plain] : plain_forms) {
    if (character >= first && character <= last) return std::string(plain);
  }
  return std::string(character);
}

std::string in_plain_forms(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
    plain += plain_form(character);
    text.remove_prefix(character.size());
  }
  return plain;
}

constexpr bool ends_line(char c) { return c == '\n' || c == '\r'; }

}  // namespace

Lines::Lines(Input& input) : input_(input) {
  const std::string_view start = input.peek(5);
  for (const auto& [signature, kind] : signatures) {
    if (start.starts_with(signature)) throw bad_input("{}: is {}", input.name(), kind);
  }
  if (start.size() < 4) return;
  const auto is_high_half = [&](int i) {
    return start[i] == 0 && start[i + 2] == 0 && start[1 - i] != 0;
  };
  const bool is_big_endian = start.starts_with("\xfe\xff") || is_high_half(0);
  if (!is_big_endian && !start.starts_with("\xff\xfe") && !is_high_half(1)) return;
  iconv_t converter = iconv_open("UTF-8", is_big_endian ? "UTF-16BE" : "UTF-16LE");
  if (std::bit_cast<std::intptr_t>(converter) == -1) {
    throw failure("{}: its UTF-16 cannot be read: {}", input.name(), system_reason());
  }
  from_utf16_.reset(converter);
}

const std::string* Lines::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    if (!read_line()) return nullptr;
  }
  return &ahead_[ahead];
}

void Lines::skip(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) ahead_.pop_front();
  skipped_ += count;
}

std::string Lines::place(std::size_t ahead) const {
  return fmt::format("{}:{}", input_.name(), skipped_ + ahead + 1);
}

bool Lines::read_line() {
  if (unread().empty()) return false;
  std::string line;
  while (line.size() <= longest && !unread().empty() && !ends_line(unread_.front())) {
    const std::string_view text(unread_.begin(), std::ranges::find_if(unread_, ends_line));
    line += text;
    unread_.remove_prefix(text.size());
  }
  for (const char end : {'\r', '\n'}) {
    if (unread().starts_with(end)) unread_.remove_prefix(1);
  }

  if (line.find('\0') != std::string::npos) {
    throw refusal("holds a zero byte: the file is binary, or mixes encodings; save it as UTF-8");
  }
  if (line.size() > longest) throw refusal("the line is longer than 64 KiB, the limit");
  if (bytes_read_ > most_bytes) throw refusal("the file is larger than 1 GiB; split it");
  if (skipped_ >= most_lines) throw refusal("the file has more than 10^8 lines; split it");

  if (line.ends_with('\x1a') && unread().empty()) line.pop_back();
  const bool is_ascii = std::ranges::all_of(line, [](char c) { return (c & 0x80) == 0; });
  ahead_.push_back(is_ascii ? std::move(line) : in_plain_forms(line));
  return true;
}

// Empty at the end of the file.
std::string_view Lines::unread() {
  if (!unread_.empty()) return unread_;
  constexpr std::size_t longest_character = 4;
  block_ = input_.peek(longest_character).substr(0, 1 << 12);
  const std::size_t taken = from_utf16_ && !block_.empty() ? convert(block_) : block_.size();
  input_.skip(taken);
  bytes_read_ += taken;
  return unread_ = block_;
}

// Puts the UTF-8 for as many of `bytes` as it can into the block, and returns how many that is.
std::size_t Lines::convert(std::string bytes) {
  if (bytes.size() == 1) throw refusal("the UTF-16 text ends inside a character; save it again");
  block_.resize(2 * bytes.size());
  char* in = bytes.data();
  char* out = block_.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = block_.size();
  iconv(from_utf16_.get(), &in, &in_left, &out, &out_left);
  block_.resize(block_.size() - out_left);
  if (!block_.empty()) return bytes.size() - in_left;
  block_ = "\ufffd";  // For half of a surrogate pair, which does no harm in a comment.
  return 2;
}

Error Lines::refusal(std::string_view why) const {
  return bad_input("{}: {}", place(ahead_.size()), why);
}

}  // namespace ttt
