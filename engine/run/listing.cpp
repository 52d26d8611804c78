// Only the scalar kernels tell moves, and the others count far faster. So rare games are sought by
// counting: a stretch that holds some is halved until they are dense in it, and only then listed.

#include "run/pipeline.hpp"
#include "run/thread_runner.hpp"

namespace ttt {
namespace {

// Threads may share one.
class GameFinder {
 public:
  GameFinder(const Task& task, std::optional<Mark> only, KernelCache& kernel_cache)
      : all_(task.piece()),
        only_(only),
        kernel_set_(kernel_cache.of(task.job->game->rules(), task.range.size())) {}

  [[nodiscard]] Replays none() const {
    return {static_cast<std::size_t>(all_.start.empty_count())};
  }

  /// So many games are listed in a chunk's time, and fit into the cache.
  [[nodiscard]] double games_to_hold() const {
    return std::min(games_in(ThreadRunner::chunk_seconds, lister_.cost),
                    2e5 / (5 + all_.start.empty_count()));
  }
  /// So many are searched in that time, if few are found.
  [[nodiscard]] double games_to_search() const {
    return games_in(ThreadRunner::chunk_seconds, counting_);
  }

  /// Adds the wanted games to `found`, and calls `after_each`.
  template <class AfterEach>
  void list(Range range, Replays& found, const OnProgress& on_progress,
            const AfterEach& after_each) const {
    dynamic_cast<const ScalarKernel&>(*lister_.kernel)
        .list({all_.start, all_.seed, range}, on_progress,
              [&, index = range.first](std::span<const int> cells, bool is_won) mutable {
                const Mark winner = all_.start.winner_after(cells.size(), is_won);
                if (only_.value_or(winner) == winner) {
                  found.indices.push_back(index);
                  found.winners.push_back(winner);
                  found.cells.resize(found.cells.size() + found.width, -1);
                  std::ranges::transform(
                      cells, found.cells.end() - static_cast<std::ptrdiff_t>(found.width),
                      [](int cell) { return static_cast<std::int16_t>(cell); });
                  after_each();
                }
                ++index;
              });
  }

  void find(Range range, Replays& found) const {
    const bool is_counting_faster =
        all_.start.is_over() || 2 * counting_.game_ns < lister_.cost.game_ns;
    if (!only_ || !is_counting_faster) return list(range, found, ignore_progress, [] {});
    // Short enough that most hold no rare game, and long enough to be counted at full speed.
    const auto stretch =
        std::max(static_cast<std::uint64_t>(games_in(1e-4, counting_)), counting_.smallest_piece);
    for (std::uint64_t first = range.first; first < range.end; first += stretch) {
      const Range some{first, std::min(first + stretch, range.end)};
      narrow_down(some, count(some), found);
    }
  }

 private:
  static double games_in(double seconds, const Cost& cost) {
    return std::clamp(1e9 * seconds / cost.game_ns, 1.0, 1e18);
  }

  [[nodiscard]] std::uint64_t count(Range range) const {
    return kernel_set_->play({all_.start, all_.seed, range})
        .counts(all_.start)[outcome_of(only_.value_or(Mark::none))];
  }

  // NOLINTNEXTLINE(misc-no-recursion): each call halves the range.
  void narrow_down(Range range, std::uint64_t wanted, Replays& found) const {
    // Each halving has a fixed cost of some microseconds, in which so many games could be listed.
    const auto dense = static_cast<std::uint64_t>(1 + games_in(6e-6, lister_.cost));
    if (wanted == 0) return;
    if (range.size() / dense <= wanted) return list(range, found, ignore_progress, [] {});
    const Range left{range.first, range.first + range.size() / 2};
    const std::uint64_t on_left = count(left);
    narrow_down(left, on_left, found);
    narrow_down({left.end, range.end}, wanted - on_left, found);
  }

  Piece all_;
  std::optional<Mark> only_;
  std::shared_ptr<const KernelSet> kernel_set_;
  KernelSet::Choice lister_ = kernel_set_->cheapest(all_, Detail::moves);
  Cost counting_ = only_ ? kernel_set_->cheapest(all_).cost : lister_.cost;
};

struct Stretch {
  Range range;
  Replays found;
};

}  // namespace

void ThreadRunner::list(const Task& task, std::optional<Mark> only,
                        const std::function<void(const Replays&)>& take, const OnProgress& tick) {
  const GameFinder finder(task, only, kernel_cache);
  const double games_to_hold = finder.games_to_hold();
  if (task.job->game->definition.rng->is_sequential) {
    Replays found = finder.none();
    finder.list(task.range, found, tick, [&] {
      if (static_cast<double>(found.indices.size()) >= games_to_hold)
        take(std::exchange(found, finder.none()));
    });
    take(found);
    return tick(task.range.size());
  }

  std::uint64_t next = task.range.first;
  double found = 1;
  std::atomic<double> games_per_find = 1;
  const auto cut = [&] {
    const auto games = static_cast<std::uint64_t>(
        std::min(games_to_hold * games_per_find, finder.games_to_search()));
    const std::uint64_t first = std::exchange(next, std::min(next + games, task.range.end));
    return Stretch{{first, next}, finder.none()};
  };
  const auto report = [&](const Stretch& stretch) {
    const std::uint64_t games = stretch.range.end - task.range.first;
    found += static_cast<double>(stretch.found.indices.size());
    games_per_find = std::max(static_cast<double>(games) / found, 1.0);
    take(stretch.found);
    tick(games);
  };
  Pipeline().run(
      threads, 4 + 2 * threads.count(), cut, [&] { return next == task.range.end; },
      [&](Stretch& stretch) { finder.find(stretch.range, stretch.found); }, report);
}

}  // namespace ttt
