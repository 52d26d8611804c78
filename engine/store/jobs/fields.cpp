#include "store/jobs/fields.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace ttt {
namespace {

bool starts_comment(std::string_view text) {
  return text.starts_with('#') && !is_sheet_error(text);
}

// ="3056" and '3056 are how programs tell a spreadsheet to keep a number as text.
std::string_view without_text_marks(std::string_view field) {
  if (field.size() > 2 && field.starts_with("=\"") && field.ends_with('"'))
    return field.substr(2, field.size() - 3);
  if (field.size() > 1 && field.front() == '\'' && is_digit(field[1])) return field.substr(1);
  return field;
}

struct FieldSplitter {
  Row split(const std::vector<bool>& free_text) && {
    row.fields.reserve(2);
    for (std::size_t column = 0; row.fault.empty(); ++column) {
      skip_padding();
      const bool is_free = column < free_text.size() && free_text[column];
      row.fields.emplace_back(
          without_text_marks(rest.starts_with('"') ? take_quoted() : take_bare(is_free)));
      if (rest.empty() || !is_separator(rest.front())) break;
      rest.remove_prefix(1);
    }
    row.has_comment = rest.starts_with('#');
    return std::move(row);
  }

  [[nodiscard]] bool is_separator(char c) const {
    return separator == blanks ? is_blank(c) : c == separator;
  }

  void skip_padding() {
    while (rest.starts_with(' ') || (rest.starts_with('\t') && separator != '\t')) {
      rest.remove_prefix(1);
    }
  }

  std::string_view take_bare(bool is_free) {
    const auto ends_at = [&](std::size_t i) {
      return is_separator(rest[i]) || (!is_free && starts_comment(rest.substr(i)));
    };
    std::size_t end = 0;
    while (end < rest.size() && (is_digit(rest[end]) || !ends_at(end))) ++end;
    const std::string_view field = trim(rest.substr(0, end));
    rest.remove_prefix(end);
    return field;
  }

  std::string_view take_quoted() {
    std::string& field = unquoted.erase();
    while (rest.starts_with('"') && row.fault.empty()) {
      rest.remove_prefix(1);
      take_up_to_quote(field);
      if (rest.starts_with('"')) field += '"';
    }
    if (row.fault.empty() && !take_bare(false).empty()) {
      row.fault = "text follows a closing quote; write a quote inside a field as two";
    }
    return trim(field);
  }

  void take_up_to_quote(std::string& field) {
    std::size_t end = 0;
    while ((end = rest.find('"')) == std::string_view::npos) {
      field.append(rest) += '\n';
      spanned += rest.size() + 1;
      const std::string* const next = lines.peek(ahead + row.lines);
      if (next == nullptr || spanned > Lines::longest) {
        row.fault = "a quote opens here and does not close within 64 KiB";
        row.lines = 1;
        return;
      }
      ++row.lines;
      rest = *next;
    }
    field += rest.substr(0, end);
    spanned += end;
    rest.remove_prefix(end + 1);
  }

  Lines& lines;
  std::size_t ahead;
  char separator;
  std::string_view rest = *lines.peek(ahead);
  std::size_t spanned = 0;  // Bytes in quotes so far.
  std::string unquoted{};
  Row row{};
};

}  // namespace

std::size_t Row::filled() const {
  std::size_t count = fields.size();
  while (count > 0 && fields[count - 1].empty()) --count;
  return count;
}

Row split_row(Lines& lines, std::size_t ahead, char separator, const std::vector<bool>& free_text) {
  return FieldSplitter{lines, ahead, separator}.split(free_text);
}

Row split_plainly(std::string_view line, char separator) {
  std::string text(line);
  std::erase(text, '"');
  if (separator == blanks) std::ranges::replace(text, '\t', blanks);
  Row row;
  for (const std::string_view field : split(text, separator)) {
    if (separator != blanks || !field.empty())
      row.fields.emplace_back(trim(field.substr(field.starts_with('=') ? 1 : 0)));
  }
  return row;
}

bool is_sheet_error(std::string_view text) {
  constexpr std::size_t longest_error = 24;
  if (!text.starts_with('#')) return false;
  const std::string_view word =
      text.substr(0, text.substr(0, longest_error).find_first_of(" \t,;|\""));
  if (word == "#N/A" || word == "#N/B" || word == "#N/D" || word == "#NV") return true;
  if (word.size() < 4 || word.size() > longest_error) return false;
  if (word.find_first_not_of('#') == std::string_view::npos) {  // A column that was too narrow.
    return text.size() > word.size() + 1 && text[word.size()] != ' ' &&
           is_digit(text[word.size() + 1]);
  }
  // In every language, the others are in capitals and end alike.
  return (word.ends_with('!') || word.ends_with('?')) &&
         std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
}

bool is_empty_row(std::string_view line) {
  if (!line.empty() && is_digit(line.front())) return false;
  const auto skip = [&](std::string_view marks) {
    line.remove_prefix(std::min(line.find_first_not_of(marks), line.size()));
  };
  skip(" \t");
  if (starts_comment(line)) return true;
  if (line.find_first_not_of(" \t|:+-=`") == std::string_view::npos &&
      line.find_first_of("-=`") != std::string_view::npos)
    return true;
  // A spreadsheet puts quotes round a comment that has a comma in it.
  if (line.starts_with('"') && starts_comment(line.substr(1)) && line.rfind('"') > 0) {
    line.remove_prefix(line.find('"', 1) + 1);
  }
  for (skip(" \t,;|"); line.starts_with("\"\""); skip(" \t,;|")) line.remove_prefix(2);
  return line.empty();
}

}  // namespace ttt
