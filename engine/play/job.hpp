#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "game/board.hpp"
#include "game/notation.hpp"

namespace ttt {

enum class Rng : std::uint8_t { pcg, lab };

Rng parse_rng(std::string_view text);
std::string_view rng_name(Rng rng);

/// What is played: a start position with its rules, and the generator that picks the moves.
class Game {
 public:
  /// Throws if the generator cannot play on that board.
  explicit Game(Board start = {}, Rng rng = Rng::pcg);

  [[nodiscard]] const Board& start() const { return start_; }
  [[nodiscard]] Rng rng() const { return rng_; }
  /// The largest job that stays well inside the stream's period.
  [[nodiscard]] std::uint64_t most_games() const { return most_games_; }

  auto operator<=>(const Game&) const = default;

 private:
  Board start_;
  Rng rng_;
  std::uint64_t most_games_;
};

/// A game as users state it, in options or columns. What is left out is as in the lab.
struct GameChoice {
  std::optional<Size> size;
  std::optional<int> in_a_row;
  std::optional<Position> position;
  std::optional<Rng> rng;

  auto operator<=>(const GameChoice&) const = default;
};

std::shared_ptr<const Game> make_game(const GameChoice& choice);

/// Makes each game once, however many jobs name it.
class GamePool {
 public:
  const std::shared_ptr<const Game>& get(const GameChoice& choice);

 private:
  std::map<GameChoice, std::shared_ptr<const Game>> games_;
};

struct Job {
  std::shared_ptr<const Game> game;  ///< Shared, since a file may hold millions of jobs.
  std::uint64_t seed = 0;
  std::uint64_t games = 0;

  [[nodiscard]] const Board& start() const { return game->start(); }
  /// Jobs with equal keys play the same games, as far as the shorter one goes.
  [[nodiscard]] std::pair<std::uint64_t, const Game&> stream_key() const {
    return {seed == 0 && game->rng() == Rng::lab ? 1 : seed, *game};
  }
  [[nodiscard]] bool plays_as(const Job& other) const { return stream_key() == other.stream_key(); }
};

/// Throws unless the game allows that seed and that many games.
Job make_job(std::shared_ptr<const Game> game, std::uint64_t seed, std::uint64_t games);

/// "seed 42, 100 games on 3x3, 3 in a row", for messages.
std::string describe(const Job& job);

/// A deque grows without ever holding two copies of itself.
using Jobs = std::deque<Job>;

}  // namespace ttt
