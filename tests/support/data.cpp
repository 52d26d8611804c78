#include "support/data.hpp"

#include <cmath>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "base/text.hpp"
#include "play/kernel_set.hpp"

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

std::string shell_block(const std::string& page, const std::string& heading) {
  constexpr std::string_view fence = "```sh\n";
  const std::string text = read_file(source_path("docs/" + page));
  const std::size_t start = text.find(fence, text.find("## " + heading)) + fence.size();
  return text.substr(start, text.find("```", start) - start);
}

Game TableRow::game() const {
  Attributes attributes;
  for (const auto& [name, value] : fields) {
    if (find_attribute(name) != nullptr && value != "-") attributes[name] = value;
  }
  return Game(attributes);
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
  return stated_game(
             {.board = Size{marks.width, marks.height}, .in_a_row = in_a_row, .position = marks})
      ->start;
}

Game game_of(const Board& start, const std::string& x_player, const std::string& o_player) {
  const Game random = game_from({start.shape(), start.turns()}, start);
  Attributes attributes = random.attributes();
  attributes["x_player"] = x_player;
  attributes["o_player"] = o_player;
  return Game(attributes);
}

Tally play_on(std::string_view target, const Game& game, std::uint64_t seed, Range range) {
  KernelCache kernel_cache(find_target(target));
  return kernel_cache.of(game->rules, static_cast<double>(range.size()))
      ->play(game->start, seed, range);
}

TaskList list_of(std::span<const JobRange> tasks) {
  const Rules& rules = tasks.front().first.game->rules;
  TaskList list(rules, tasks.size(), rules.shape.cells());
  const JobList jobs{tasks.size(), [&](std::size_t i) { return JobList::Entry(tasks[i]); }};
  work_of(jobs, 0).add_to({0, tasks.size()}, list);
  return list;
}

std::vector<Tally> tallies_in(const TaskList& list) {
  std::vector<Tally> tallies;
  list.for_each([&](const Task& task) {
    tallies.resize(std::max(tallies.size(), task.index + 1));
    tallies[task.index] = task.tally();
  });
  return tallies;
}

Board random_position(Board board, int moves, pcg32& random) {
  for (int move = 0; move < moves && !board.is_over(); ++move) {
    const std::vector<int> legal = board.legal_moves();
    board.play(legal[random(static_cast<std::uint32_t>(legal.size()))]);
  }
  return board;
}

std::string random_player(bool may_search, pcg32& random) {
  const Policy& policy = policies()[random(static_cast<std::uint32_t>(policies().size()))];
  const Player player{&policy, random(3) == 0 ? random(Player::full_care) : Player::full_care};
  return may_search || !player.searches() ? player_text(player) : random_player(false, random);
}

Shape random_shape(int most_cells, pcg32& random) {
  const int axes = random(2) == 0 ? 2 : between(3, random(3) == 0 ? Size::most_axes : 3, random);
  std::vector<int> sides;
  for (int room = most_cells; std::ssize(sides) < axes; room /= sides.back()) {
    const double fair_side = std::pow(room, 1.0 / static_cast<double>(axes - std::ssize(sides)));
    const int longest = std::min({static_cast<int>(1.5 * fair_side), room, Size::longest_side});
    sides.push_back(between(random(8) == 0 ? 1 : std::min(2, longest), longest, random));
  }
  const Size size = parse_size(join(sides, "x"));
  const bool has_gravity = random(3) == 0;
  if (random(4) > 0) {
    const int longest =
        random(4) == 0 ? std::ranges::max(sides) : std::min(std::ranges::max(sides), 5);
    return {size, between(random(6) == 0 ? 1 : (longest + 1) / 2, longest, random), has_gravity,
            random(2) == 0};
  }
  std::string lines;
  std::vector<int> cells = Board({size, 1}).empty_cells();
  const int shortest = between(1, 4, random);
  for (int left = between(1, 2 * size.cells(), random); left > 0; --left) {
    const int length = std::min(between(shortest, shortest + 2, random), size.cells());
    for (int i = 0; i < length; ++i)
      std::swap(cells[i], cells[between(i, size.cells() - 1, random)]);
    lines += join(std::span(cells).first(length), " ") + '/';
  }
  return {size, LineList(lines), has_gravity};
}

Turns random_turns(pcg32& random) {
  const auto letters = [&](int most) {
    std::string text(between(1, most, random), 'X');
    for (char& letter : text) letter = random(2) == 0 ? 'X' : 'O';
    return text;
  };
  const std::string once = random(3) == 0 ? letters(5) + ':' : "";
  const std::string order = random(4) == 0 ? "XO" : once + letters(random(8) == 0 ? 70 : 6);
  return {TurnOrder(order), random(3) == 0};
}

Board random_empty_board(int most_cells, pcg32& random) {
  Shape shape = random_shape(most_cells, random);
  return Board(std::move(shape), random_turns(random));
}

int between(int least, int most, pcg32& random) {
  return least + static_cast<int>(random(most - least + 1));
}

}  // namespace ttt::test
