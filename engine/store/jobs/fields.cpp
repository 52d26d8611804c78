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

class FieldSplitter {
 public:
  FieldSplitter(Lines& lines, std::size_t ahead, char separator)
      : lines_(lines), ahead_(ahead), separator_(separator), rest_(*lines.peek(ahead)) {}

  Row split(const std::vector<bool>& free_text) && {
    row_.fields.reserve(2);
    for (std::size_t column = 0; row_.fault.empty(); ++column) {
      skip_padding();
      const bool is_free = column < free_text.size() && free_text[column];
      row_.fields.emplace_back(
          without_text_marks(rest_.starts_with('"') ? take_quoted() : take_bare(is_free)));
      if (rest_.empty() || !is_separator(rest_.front())) break;
      rest_.remove_prefix(1);
    }
    row_.has_comment = rest_.starts_with('#');
    return std::move(row_);
  }

 private:
  [[nodiscard]] bool is_separator(char c) const {
    return separator_ == blanks ? is_blank(c) : c == separator_;
  }

  void skip_padding() {
    while (rest_.starts_with(' ') || (rest_.starts_with('\t') && separator_ != '\t')) {
      rest_.remove_prefix(1);
    }
  }

  std::string_view take_bare(bool is_free) {
    const auto ends_at = [&](std::size_t i) {
      return is_separator(rest_[i]) || (!is_free && starts_comment(rest_.substr(i)));
    };
    std::size_t end = 0;
    while (end < rest_.size() && (is_digit(rest_[end]) || !ends_at(end))) ++end;
    const std::string_view field = trim(rest_.substr(0, end));
    rest_.remove_prefix(end);
    return field;
  }

  std::string_view take_quoted() {
    std::string& field = unquoted_.erase();
    while (rest_.starts_with('"') && row_.fault.empty()) {
      rest_.remove_prefix(1);
      take_up_to_quote(field);
      if (rest_.starts_with('"')) field += '"';
    }
    if (row_.fault.empty() && !take_bare(false).empty()) {
      row_.fault = "text follows a closing quote; write a quote inside a field as two";
    }
    return trim(field);
  }

  void take_up_to_quote(std::string& field) {
    std::size_t end = 0;
    while ((end = rest_.find('"')) == std::string_view::npos) {
      field.append(rest_) += '\n';
      spanned_ += rest_.size() + 1;
      const std::string* const next = lines_.peek(ahead_ + row_.lines);
      if (next == nullptr || spanned_ > Lines::longest) {
        row_.fault = "a quote opens here and does not close within 64 KiB";
        row_.lines = 1;
        return;
      }
      ++row_.lines;
      rest_ = *next;
    }
    field += rest_.substr(0, end);
    spanned_ += end;
    rest_.remove_prefix(end + 1);
  }

  Lines& lines_;
  std::size_t ahead_;
  char separator_;
  std::string_view rest_;
  std::size_t spanned_ = 0;  // Bytes in quotes so far.
  std::string unquoted_;
  Row row_;
};

}  // namespace

std::size_t Row::filled() const {
  std::size_t count = fields.size();
  while (count > 0 && fields[count - 1].empty()) --count;
  return count;
}

Row split_row(Lines& lines, std::size_t ahead, char separator, const std::vector<bool>& free_text) {
  return FieldSplitter(lines, ahead, separator).split(free_text);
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
