#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <pcg_random.hpp>
#include <string>
#include <vector>

#include "game/description.hpp"
#include "game/job.hpp"
#include "game/tally.hpp"
#include "run/work.hpp"

namespace ttt::test {

std::filesystem::path source_path(const std::string& name);
std::filesystem::path data_path(const std::string& name);
std::string read_file(const std::filesystem::path& path);
/// The first block of shell commands under a heading of the manual.
std::string shell_block(const std::string& page, const std::string& heading);

struct TableRow {
  std::map<std::string, std::string> fields;

  [[nodiscard]] const std::string& text(const std::string& name) const { return fields.at(name); }
  [[nodiscard]] std::uint64_t number(const std::string& name) const {
    return std::stoull(text(name));
  }
  /// From the columns that are named after attributes.
  [[nodiscard]] Game game() const;
  [[nodiscard]] Board board() const { return game()->start; }
};

/// A file of tests/data, with tabs between its fields.
std::vector<TableRow> read_table(const std::string& name);

Board board_at(const std::string& position, int in_a_row = 3);

Game game_of(const Board& start, const std::string& x_player = "",
             const std::string& o_player = "");

inline Game game_of(const Shape& shape, const std::string& x_player = "",
                    const std::string& o_player = "") {
  return game_of(Board(shape), x_player, o_player);
}

/// With the best kernel of that target.
Tally play_on(std::string_view target, const Game& game, std::uint64_t seed, Range range);

using JobRange = std::pair<Job, Range>;
/// Of jobs with the same rules.
TaskList list_of(std::span<const JobRange> tasks);
/// In the order in which its tasks were added.
std::vector<Tally> tallies_in(const TaskList& list);

/// Plays up to `moves` random moves, and stops early if the game is over.
Board random_position(Board board, int moves, pcg32& random);

/// With any policy, and now and then careless.
std::string random_player(bool may_search, pcg32& random);

/// Flat or with layers, with or without gravity, and wrapped or with listed lines or neither.
Shape random_shape(int most_cells, pcg32& random);
/// Now and then the usual ones.
Turns random_turns(pcg32& random);
/// With both of those.
Board random_empty_board(int most_cells, pcg32& random);

/// Uniform from `least` to `most`.
int between(int least, int most, pcg32& random);

}  // namespace ttt::test
