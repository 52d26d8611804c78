#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "game/definition.hpp"
#include "game/tally.hpp"
#include "play/kernels/targets.hpp"

namespace ttt {

/// A kernel's guess at its own speed, as measured on one x86 core. It steers the choice of kernels
/// and the size of chunks, and so never shows in a tally.
struct Cost {
  static constexpr std::uint64_t whole_job = std::numeric_limits<std::uint64_t>::max();

  double game_ns = 0;
  double start_ns = 0;
  std::uint64_t at_once = 1;         ///< A power of two. Fewer games take as long.
  std::uint64_t smallest_piece = 1;  ///< Fewer games are played well below full speed.

  [[nodiscard]] double seconds(std::uint64_t games) const {
    const std::uint64_t played = (games + at_once - 1) & ~(at_once - 1);
    return 1e-9 * (start_ns + game_ns * static_cast<double>(played));
  }
};

/// Hears, several times a second, how many games of a long piece are played. It may throw.
using Pulse = std::function<void(std::uint64_t games)>;

/// Starts each game of `range` on the deck and calls `play`, with pulses in between.
template <class Play>
void for_each_game(const Generator& generator, Deck& deck, Range range, const Pulse& pulse,
                   const Play& play) {
  constexpr std::uint64_t games_between_pulses = 1 << 14;
  for (std::uint64_t game = generator.is_sequential ? 0 : range.first; game < range.end; ++game) {
    if ((game + 1) % games_between_pulses == 0) pulse(game - std::min(game, range.first));
    deck.start(game);
    if (game >= range.first) play();
  }
}

/// One way to play one game: a range of game numbers in, a tally out. Threads may share a kernel.
class Kernel {
 public:
  virtual ~Kernel() = default;

  [[nodiscard]] const Cost& cost() const { return cost_; }
  [[nodiscard]] virtual Tally play(std::uint64_t seed, Range range, const Pulse& pulse) const = 0;

 protected:
  Cost cost_;
};

/// Hears of each game in turn: the cells of its moves, and whether the last one won.
using Visit = std::function<void(std::span<const int> cells, bool is_won)>;

/// A kernel that plays one game at a time, and so can tell their moves.
class Lister : public Kernel {
 public:
  virtual void list(std::uint64_t seed, Range range, const Pulse& pulse,
                    const Visit& visit) const = 0;

  [[nodiscard]] Tally play(std::uint64_t seed, Range range, const Pulse& pulse) const override {
    std::vector<std::uint64_t> wins;  // By move.
    std::uint64_t draws = 0;
    list(seed, range, pulse, [&](std::span<const int> cells, bool is_won) {
      if (wins.size() <= cells.size()) wins.resize(cells.size() + 1);
      const std::uint64_t won = is_won ? 1 : 0;
      wins[cells.size()] += won;
      draws += 1 - won;
    });
    return make_tally(wins, draws);
  }
};

/// What a kernel is asked to play.
struct Brief {
  Game game;
  Target target;
  std::vector<int> lengths{};  ///< Of a sample of games, shortest first. None before tuning.

  /// The sample's mean length, or without one the longest that a game can be.
  [[nodiscard]] double moves() const;
  /// The reference target, and a game that is over, are left to the plain kernel.
  [[nodiscard]] bool wants_speed() const {
    return target.routines != nullptr && !game->start.is_over();
  }
  [[nodiscard]] bool wants_digits() const { return wants_speed() && game->plays_digits(); }
  [[nodiscard]] bool wants_choices() const { return wants_speed() && !game->is_plain; }
};

// Each makes its kernel, or returns null if that does not play the game. The plain one plays all.
std::unique_ptr<Kernel> plain_kernel(const Brief& brief);
std::unique_ptr<Kernel> stepper_kernel(const Brief& brief);
std::unique_ptr<Kernel> deck_kernel(const Brief& brief);
std::unique_ptr<Kernel> lane_kernel(const Brief& brief);
std::unique_ptr<Kernel> plane_kernel(const Brief& brief);
std::unique_ptr<Kernel> sliced_kernel(const Brief& brief);
std::unique_ptr<Kernel> threat_kernel(const Brief& brief);
std::unique_ptr<Kernel> graph_kernel(const Brief& brief);
std::unique_ptr<Kernel> bitboard_kernel(const Brief& brief);

}  // namespace ttt
