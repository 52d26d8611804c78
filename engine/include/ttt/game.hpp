#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ttt/error.hpp"

namespace ttt {

/// A variant as a job file states it, by column: {{"board", "7x7"}, {"in_a_row", "4"}}.
/// What is left out or empty is as in the lab.
using Attributes = std::map<std::string, std::string>;

/// A variant: a start position, its rules, and the generator that picks the moves.
/// It never changes, and its copies share their memory.
class [[gnu::visibility("default")]] Game {
 public:
  /// The lab's board: 3x3, three in a row, empty.
  Game();
  /// Both throw `Error` at an unknown name, a bad value, or values that make no variant together.
  explicit Game(const Attributes& attributes);
  Game(std::initializer_list<Attributes::value_type> attributes) : Game(Attributes(attributes)) {}

  /// All of them, spelled as results spell them.
  [[nodiscard]] Attributes attributes() const;

  std::strong_ordering operator<=>(const Game& other) const;
  bool operator==(const Game& other) const { return std::is_eq(*this <=> other); }

  // For the engine's own use.
  struct Data;
  explicit Game(Data data);
  const Data* operator->() const { return data_.get(); }

 private:
  std::shared_ptr<const Data> data_;
};

/// The games numbered 0 to `games` - 1 of one seed.
struct Job {
  std::uint64_t seed = 0;
  std::uint64_t games = 0;
  Game game{};

  bool operator==(const Job&) const = default;
};

/// A deque grows to millions of jobs without ever holding two copies of itself.
using Jobs = std::deque<Job>;

/// The games numbered from `first` up to but not including `end`.
struct Range {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  [[nodiscard]] constexpr std::uint64_t size() const { return end - first; }
  bool operator==(const Range&) const = default;
};

/// One of `count` equal parts of every job.
struct Shard {
  std::uint64_t index = 1;  ///< From 1.
  std::uint64_t count = 1;

  bool operator==(const Shard&) const = default;
};

enum class Mark : std::uint8_t { none, x, o };

/// The move to `cell`, as a position takes it: "e1", or with gravity "4". Throws `Error` if the
/// cell is off the board.
[[gnu::visibility("default")]] std::string move_name(const Game& game, int cell);

struct Replay {
  std::vector<int> cells{};  ///< In order of play. Cells count from 0 in reading order.
  Mark winner = Mark::none;
};

/// Some games of one seed, in ascending order.
struct Replays {
  std::size_t width = 0;  ///< The most moves that a game can have.
  std::vector<std::uint64_t> indices{};
  std::vector<Mark> winners{};
  std::vector<std::int16_t> cells{};  ///< `width` for each game: its moves, and then -1.
};

/// Game number `index` of a seed: the very game that a job of that seed counts.
[[gnu::visibility("default")]] Replay replay(const Game& game, std::uint64_t seed,
                                             std::uint64_t index);

}  // namespace ttt
