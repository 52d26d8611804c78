#include "game/notation.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

using Rows = std::vector<std::string_view>;

// The rows of each layer.
class LayerSplitter {
 public:
  std::vector<Rows> split_up(std::string_view text, bool may_lack_cells) {
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::size_t longest = std::ranges::max(lines, {}, &std::string_view::size).size();
    for (const std::string_view line : lines) {
      const bool may_be_empty_row = may_lack_cells && line.size() == longest;
      if (may_be_empty_row || line.find_first_not_of(" \t\r") != std::string_view::npos) {
        add_line(line);
      } else if (!layers_.back().empty()) {
        layers_.emplace_back();
      }
    }
    if (layers_.size() > 1 && layers_.back().empty()) layers_.pop_back();
    return is_one_layer() ? std::vector<Rows>{all_rows()} : layers_;
  }

 private:
  void add_line(std::string_view line) {
    const Rows rows = split(line, '/');
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const bool parts_layers = rows[i].empty() && i > 0 && i + 1 < rows.size();
      if (parts_layers) {
        layers_.emplace_back();
        has_two_slashes_ = true;
      } else {
        layers_.back().push_back(rows[i]);
      }
    }
  }

  // Rows may be double spaced, or have a stray empty line among them.
  [[nodiscard]] bool is_one_layer() const {
    const auto has_several_rows = [](const Rows& rows) { return rows.size() > 1; };
    return !has_two_slashes_ && std::ranges::count_if(layers_, has_several_rows) < 2;
  }

  [[nodiscard]] Rows all_rows() const {
    Rows all;
    for (const Rows& rows : layers_) all.insert(all.end(), rows.begin(), rows.end());
    return all;
  }

  std::vector<Rows> layers_{1};
  bool has_two_slashes_ = false;
};

void add_row(Position& position, std::string_view row, int number) {
  const std::size_t stranger = row.find_first_not_of("XOxo. \t\r");
  const auto is_cell = [](char c) { return !is_blank(c) && c != '\r'; };
  const auto width = static_cast<int>(std::ranges::count_if(row.substr(0, stranger), is_cell));
  if (width > Size::longest_side) {
    throw bad_input("the position has more than {} columns", Size::longest_side);
  }
  if (stranger != std::string_view::npos) {
    throw bad_input("the position's row {} may hold only X, O and . for an empty cell",
                    quote(row, stranger));
  }
  if (number > 1 && width != position.width) {
    throw bad_input("the position's rows are ragged: row 1 has {} and row {} has {}{}",
                    plural(position.width, "cell"), number, width, position.advice());
  }
  position.width = width;
  for (const char c : row) {
    if (c == '.') position.marks.push_back(Mark::none);
    if (c == 'X' || c == 'x') position.marks.push_back(Mark::x);
    if (c == 'O' || c == 'o') position.marks.push_back(Mark::o);
  }
  if (position.marks.size() > Size::most_cells) {
    throw bad_input("the position has more than {} cells", Size::most_cells);
  }
}

// Each cell's symbol, and after it one of three partings, or at the end nothing.
std::string written(const Board& board, std::string_view after_cell, std::string_view after_row,
                    std::string_view after_layer) {
  const Size size = board.size();
  std::string text;
  text.reserve(2 * board.marks().size());
  for (int row = 0, cell = 0; row < size.rows(); ++row) {
    if (row > 0) text += row % size.height == 0 ? after_layer : after_row;
    for (int column = 0; column < size.width; ++column) {
      if (column > 0 && !after_cell.empty()) text += after_cell;
      text += symbol(board.at(cell++));
    }
  }
  return text;
}

}  // namespace

Position parse_position(std::string_view text) {
  // Rows with a 0 for an O are still rows, and get that complaint.
  if (std::ranges::any_of(text, is_digit) && text.find('/') == std::string_view::npos) {
    return {.moves = std::string(text)};
  }
  Position position{.may_lack_cells = std::ranges::any_of(text, is_blank) &&
                                      text.find('.') == std::string_view::npos};
  const std::vector<Rows> layers = LayerSplitter().split_up(text, position.may_lack_cells);
  position.height = static_cast<int>(layers.front().size());
  int rows_read = 0;
  for (const Rows& rows : layers) {
    ++position.layers;
    if (std::ssize(rows) != position.height) {
      throw bad_input("the position's layers are ragged: layer 1 has {} and layer {} has {}",
                      plural(position.height, "row"), position.layers, rows.size());
    }
    for (const std::string_view row : rows) add_row(position, row, ++rows_read);
  }
  if (position.marks.empty()) throw bad_input("the position has no cells; write it as X../.O./...");
  return position;
}

bool Position::fits(Size board) const {
  const bool has_its_layers = layers == 1 || height == board.height;
  return width == board.width && height * layers == board.rows() && has_its_layers;
}

std::string Position::size_text() const {
  const std::string flat = fmt::format("{}x{}", width, height);
  return layers == 1 ? flat : fmt::format("{}x{}", flat, layers);
}

std::string_view Position::advice() const {
  return may_lack_cells ? "; blanks are passed over, so write an empty cell as a dot" : "";
}

char symbol(Mark mark) {
  if (mark == Mark::none) return '.';
  return mark == Mark::x ? 'X' : 'O';
}

std::string position_text(const Board& board) { return written(board, "", "/", "//"); }

std::string draw(const Board& board) { return written(board, " ", "\n", "\n\n") + '\n'; }

}  // namespace ttt
