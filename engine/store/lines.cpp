#include "store/lines.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace ttt {
namespace {

constexpr std::size_t most_bytes = std::size_t{1} << 30;
constexpr std::size_t most_lines = 100'000'000;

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
  if (character >= "\uff10" && character <= "\uff19")  // As East Asian keyboards type digits.
    return {static_cast<char>('0' + (character.back() & 0x0f))};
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

}  // namespace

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

bool Lines::read_line() try {
  if (text_.has_ended()) return false;
  std::string line = text_.take_line(longest_line_, '\r');
  text_.take('\r');
  text_.take('\n');

  if (line.find('\0') != std::string::npos) {
    throw bad_input("holds a zero byte: the file is binary, or mixes encodings; save it as UTF-8");
  }
  if (line.size() > longest_line_)
    throw bad_input("the line is longer than {} KiB, the limit", longest_line_ >> 10);
  if (text_.bytes_read() > most_bytes) throw bad_input("the file is larger than 1 GiB; split it");
  if (skipped_ >= most_lines) throw bad_input("the file has more than 10^8 lines; split it");

  if (line.ends_with('\x1a') && text_.has_ended()) line.pop_back();
  const bool is_ascii = std::ranges::all_of(line, [](char c) { return (c & 0x80) == 0; });
  ahead_.push_back(is_ascii ? std::move(line) : in_plain_forms(line));
  return true;
} catch (const Error& error) {
  if (error.kind() != Error::Kind::bad_input) throw;
  throw bad_input("{}: {}", place(ahead_.size()), error.what());
}

}  // namespace ttt
