#pragma once

#include "play/kernel.hpp"

namespace ttt {

/// A kernel that plays one game at a time, and so counts and lists by the same code.
class ScalarKernel : public Kernel {
 public:
  ScalarKernel(const KernelContext& context, std::string_view called)
      : Kernel(context, called, Detail::moves) {}

  void play(std::span<const Task> tasks, const OnProgress& on_progress) const final {
    play_games(tasks, on_progress, {});
  }
  void list(const Task& task, const OnProgress& on_progress, const OnGame& on_game) const final {
    play_games({&task, 1}, on_progress, {&on_game});
  }

 protected:
  /// Where the games go: to a listener if there is one, and otherwise into their tasks' counts.
  struct Scorer {
    void take(const Task& task, std::uint64_t game, std::span<const Cell> cells,
              bool has_line) const {
      if (listener != nullptr) return (*listener)(cells, has_line);
      task.count_game(game, static_cast<int>(cells.size()), has_line);
    }

    const OnGame* listener = nullptr;
  };

  virtual void play_games(std::span<const Task> tasks, const OnProgress& on_progress,
                          Scorer scorer) const = 0;

  /// Starts each game of `range` on the deck and calls `play` with its number. It reports progress
  /// in between, since a sequential generator's games cannot be cut into chunks.
  template <class Play>
  void for_each_game(Deck& deck, Range range, const OnProgress& on_progress,
                     const Play& play) const {
    constexpr std::uint64_t report_every = 1 << 14;
    const std::uint64_t first = context_.rules.use_stream() ? range.first : 0;
    for (std::uint64_t game = first; game < range.end; ++game) {
      if ((game + 1) % report_every == 0) {
        on_progress(game >= range.first + report_every ? report_every : 0);
      }
      deck.start(game);
      if (game >= range.first) play(game);
    }
  }
};

}  // namespace ttt
