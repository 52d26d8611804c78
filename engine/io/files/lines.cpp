#include "io/files/lines.hpp"

#include <algorithm>
#include <array>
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

constexpr std::array<Pair, 7> plain_forms{{
    {"\ufeff", ""},  // Files joined by cat have one in the middle.
    {"\u00a0", " "},
    {"\xa0", " "},  // The same in Latin-1.
    {"\u2007", " "},
    {"\u2009", " "},
    {"\u202f", " "},
    {"\u2019", "'"},  // How Swiss spreadsheets group digits.
}};

std::string in_plain_forms(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
    const auto* const form = std::ranges::find(plain_forms, character, &Pair::first);
    plain += form == plain_forms.end() ? character : form->second;
    text.remove_prefix(character.size());
  }
  return plain;
}

// Surrogates are encoded one by one, which is good enough for text that is only ever ignored.
void append_utf8(std::string& text, int unit) {
  const auto add = [&](int byte) { text += static_cast<char>(byte); };
  if (unit < 0x80) {
    add(unit);
    return;
  }
  add(unit < 0x800 ? 0xc0 | unit >> 6 : 0xe0 | unit >> 12);
  if (unit >= 0x800) add(0x80 | (unit >> 6 & 0x3f));
  add(0x80 | (unit & 0x3f));
}

constexpr bool ends_line(int unit) { return unit == '\n' || unit == '\r'; }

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
  if (start.starts_with("\xff\xfe") || is_high_half(1)) encoding_ = Encoding::utf16_little;
  if (start.starts_with("\xfe\xff") || is_high_half(0)) encoding_ = Encoding::utf16_big;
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
  if (peek_unit() < 0) return false;
  std::string line;
  encoding_ == Encoding::bytes ? read_bytes(line) : read_utf16(line);
  if (peek_unit() == '\r') skip_unit();
  if (peek_unit() == '\n') skip_unit();

  if (line.find('\0') != std::string::npos) {
    throw refusal("holds a zero byte: the file is binary, or mixes encodings; save it as UTF-8");
  }
  if (line.size() > longest) throw refusal("the line is longer than 64 KiB, the limit");
  if (bytes_read_ > most_bytes) throw refusal("the file is larger than 1 GiB; split it");
  if (skipped_ >= most_lines) throw refusal("the file has more than 10^8 lines; split it");

  if (line.ends_with('\x1a') && peek_unit() < 0) line.pop_back();
  const bool is_ascii = std::ranges::all_of(line, [](char c) { return (c & 0x80) == 0; });
  ahead_.push_back(is_ascii ? std::move(line) : in_plain_forms(line));
  return true;
}

void Lines::read_bytes(std::string& line) {
  while (line.size() <= longest) {
    const std::string_view bytes = input_.peek();
    const std::string_view text(bytes.begin(), std::ranges::find_if(bytes, ends_line));
    line += text;
    input_.skip(text.size());
    bytes_read_ += text.size();
    if (text.size() < bytes.size() || bytes.empty()) return;
  }
}

void Lines::read_utf16(std::string& line) {
  for (int unit = peek_unit(); unit >= 0 && !ends_line(unit); unit = peek_unit()) {
    append_utf8(line, unit);
    skip_unit();
    if (line.size() > longest) return;
  }
}

// -1 at the end of the file.
int Lines::peek_unit() {
  if (encoding_ == Encoding::bytes) return input_.sgetc();
  const std::string_view bytes = input_.peek(2);
  if (bytes.empty()) return -1;
  if (bytes.size() == 1) throw refusal("the UTF-16 text ends inside a character; save it again");
  const int high = encoding_ == Encoding::utf16_big ? 0 : 1;
  return static_cast<unsigned char>(bytes[high]) << 8 | static_cast<unsigned char>(bytes[1 - high]);
}

void Lines::skip_unit() {
  const std::size_t size = encoding_ == Encoding::bytes ? 1 : 2;
  input_.skip(size);
  bytes_read_ += size;
}

Error Lines::refusal(std::string_view why) const {
  return bad_input("{}: {}", place(ahead_.size()), why);
}

}  // namespace ttt
