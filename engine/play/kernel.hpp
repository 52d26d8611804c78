#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "game/solver.hpp"
#include "game/tally.hpp"
#include "play/simd/targets.hpp"

namespace ttt {

/// Consecutive games of one seed, from one position.
struct Piece {
  const Board& start;
  std::uint64_t seed;
  Range range;
  std::span<Mark> winners{};  ///< Unless it is empty, it gets the winner of each game.
};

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
using OnProgress = std::function<void(std::uint64_t games)>;
inline void ignore_progress(std::uint64_t /*games*/) {}

/// Starts each game of `range` on the deck and calls `play`, with reports of progress in between.
template <class Play>
void for_each_game(const Generator& generator, Deck& deck, Range range,
                   const OnProgress& on_progress, const Play& play) {
  constexpr std::uint64_t games_between_reports = 1 << 14;
  for (std::uint64_t game = generator.is_sequential ? 0 : range.first; game < range.end; ++game) {
    if ((game + 1) % games_between_reports == 0) on_progress(game - std::min(game, range.first));
    deck.start(game);
    if (game >= range.first) play();
  }
}

/// What kernels are prepared for. It outlives them.
struct KernelContext {
  Rules rules;
  const SimdRoutines* routines;  ///< Null for the reference target.
  Solvers& solvers;
  Board empty = rules.set_up();
  std::vector<int> lengths{};  ///< Of some games from there, shortest first. None before tuning.
  double mean_length = empty.empty_count();

  /// A guess at a game's length. It errs on the long side, so that chunks err on the short side.
  [[nodiscard]] double moves(const Board& start) const {
    return std::min<double>(mean_length, start.empty_count());
  }
};

/// What a kernel can tell of its games. Each includes those before it.
enum class Detail : std::uint8_t { tally, winners, moves };

/// One way to play by some rules: a piece in, a tally out. Threads may share a kernel.
class Kernel {
 public:
  Kernel(const KernelContext& context, std::string_view called, Detail tells = Detail::tally)
      : name(called), detail(tells), context_(context) {}
  virtual ~Kernel() = default;

  /// None if it does not play from that start. Only the reference is asked about a finished game.
  [[nodiscard]] virtual std::optional<Cost> cost(const Piece& piece) const = 0;
  [[nodiscard]] virtual Tally play(const Piece& piece, const OnProgress& on_progress) const = 0;

  const std::string_view name;
  const Detail detail;

 protected:
  const KernelContext& context_;
};

/// Hears of each game in turn: the cells of its moves, and whether the last one won.
using Visit = std::function<void(std::span<const int> cells, bool is_won)>;

/// A kernel that plays one game at a time, and so can tell their moves.
class ScalarKernel : public Kernel {
 public:
  ScalarKernel(const KernelContext& context, std::string_view called)
      : Kernel(context, called, Detail::moves) {}

  virtual void list(const Piece& piece, const OnProgress& on_progress,
                    const Visit& visit) const = 0;

  [[nodiscard]] Tally play(const Piece& piece, const OnProgress& on_progress) const override {
    std::vector<std::uint64_t> wins;  // By move.
    auto winner = piece.winners.begin();
    list(piece, on_progress, [&](std::span<const int> cells, bool is_won) {
      if (wins.size() <= cells.size()) wins.resize(cells.size() + 1);
      wins[cells.size()] += is_won ? 1 : 0;
      if (!piece.winners.empty()) *winner++ = piece.start.winner_after(cells.size(), is_won);
    });
    return tally_of_wins(wins, piece.range.size());
  }
};

// Each makes its kernel, or returns null unless that knows the rules. The reference knows all.
std::unique_ptr<Kernel> reference_kernel(const KernelContext& context);
std::unique_ptr<Kernel> scalar_shuffle_kernel(const KernelContext& context);
std::unique_ptr<Kernel> lab_deck_kernel(const KernelContext& context);
std::unique_ptr<Kernel> lane_label_kernel(const KernelContext& context);
std::unique_ptr<Kernel> bit_sliced_label_kernel(const KernelContext& context);
std::unique_ptr<Kernel> bit_sliced_3x3_kernel(const KernelContext& context);
std::unique_ptr<Kernel> scalar_bitboard_kernel(const KernelContext& context);
std::unique_ptr<Kernel> move_graph_kernel(const KernelContext& context);
std::unique_ptr<Kernel> bitboard_kernel(const KernelContext& context);
std::unique_ptr<Kernel> lane_bitboard_kernel(const KernelContext& context);

}  // namespace ttt
