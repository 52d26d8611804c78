#include "support/data.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "base/text.hpp"
#include "play/lineup.hpp"

namespace ttt::test {

std::filesystem::path source_path(const std::string& name) {
  return std::filesystem::path(TTT_SOURCE_DIR) / name;
}

std::filesystem::path data_path(const std::string& name) {
  return source_path("tests/data") / name;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

Board TableRow::board() const {
  const auto in_a_row = static_cast<int>(number("in_a_row"));
  if (fields.contains("position") && text("position") != "-")
    return board_at(text("position"), in_a_row);
  return {parse_size(text("board")), in_a_row};
}

std::vector<TableRow> read_table(const std::string& name) {
  const std::string text = read_file(data_path(name));
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase(lines, "");
  const std::vector<std::string_view> names = split(lines.at(0), '\t');
  std::vector<TableRow> rows(lines.size() - 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<std::string_view> fields = split(lines[row + 1], '\t');
    for (std::size_t i = 0; i < names.size(); ++i) rows[row].fields.emplace(names[i], fields.at(i));
  }
  if (rows.empty()) throw std::runtime_error(name + " has no rows");
  return rows;
}

Board board_at(const std::string& position, int in_a_row) {
  const Position marks = parse_position(position);
  return {marks.size, in_a_row, marks.marks};
}

Game game_of(const Board& start) {
  return {{"in_a_row", std::to_string(start.in_a_row())},
          {"position", position_text({start.size(), start.marks()})}};
}

Tally play_on(std::string_view target, const Game& game, std::uint64_t seed, Range range) {
  return Lineup(game, find_target(target)).play(seed, range);
}

Board random_position(Board board, int moves, pcg32& random) {
  for (int move = 0; move < moves && !board.is_over(); ++move) {
    board.play(board.empty_cells()[random(board.empty_count())]);
  }
  return board;
}

int between(int least, int most, pcg32& random) {
  return least + static_cast<int>(random(most - least + 1));
}

}  // namespace ttt::test
