// Only some kernels tell moves, and others count far faster. So rare games are sought by
// counting: a stretch that holds some is halved until they are dense in it, and only then listed.

#include "base/stopwatch.hpp"
#include "experiment/experiment.hpp"
#include "run/pipeline.hpp"

namespace ttt {
namespace {

// Collects games. It makes room for many at a time, since a small one takes less time to play than
// a vector takes to grow.
class ReplayList {
 public:
  explicit ReplayList(std::size_t width = 0) : games_{width} {}

  void expect(std::size_t games) { resize(size_ + games); }

  [[nodiscard]] std::size_t size() const { return size_; }

  void add(std::uint64_t index, Mark winner, std::span<const Cell> cells) {
    if (size_ == games_.indices.size()) resize(2 * size_ + 1);
    games_.indices[size_] = index;
    games_.winners[size_] = winner;
    std::copy_n(cells.data(), cells.size(), games_.cells.data() + size_ * games_.width);
    ++size_;
  }

  const Replays& finish() {
    resize(size_);
    return games_;
  }

 private:
  void resize(std::size_t games) {
    games_.indices.resize(games);
    games_.winners.resize(games);
    games_.cells.resize(games * games_.width);
    const std::span unused =
        std::as_writable_bytes(std::span(games_.cells).subspan(size_ * games_.width));
    std::fill_n(unused.data(), unused.size(), std::byte{0xff});  // That makes each cell -1.
  }

  Replays games_;
  std::size_t size_ = 0;
};

// Threads may share one.
class GameFinder {
 public:
  GameFinder(const Job& job, Range range, std::optional<Mark> only, KernelCache& kernel_cache)
      : job_(job),
        only_(only),
        kernels_(kernel_cache.of(job.game->rules, static_cast<double>(range.size()))),
        lister_(start_.is_over() ? KernelChoice{kernels_->kernels().front().get(), {.game_ns = 50}}
                                 : kernels_->cheapest({start_, range.size()}, Detail::moves)),
        counting_(start_.is_over() ? Cost{.game_ns = 1e-12}
                                   : kernels_->cheapest({start_, range.size()}).cost) {}

  [[nodiscard]] ReplayList none() const { return ReplayList(start_.empty_cells); }

  /// So many games are listed in a chunk's time, and fit into the cache.
  [[nodiscard]] double games_to_hold() const {
    return std::min(games_in(ThreadRunner::chunk_seconds, lister_.cost),
                    2e5 / (5 + start_.empty_cells));
  }
  /// So many are searched in that time, if few are found.
  [[nodiscard]] double games_to_search() const {
    return games_in(ThreadRunner::chunk_seconds, only_ ? counting_ : lister_.cost);
  }

  /// Adds the wanted games to `found`, and calls `after_each`.
  template <class AfterEach>
  void list(Range range, ReplayList& found, const OnProgress& on_progress,
            const AfterEach& after_each) const {
    const Task task{start_, job_.seed, range};
    std::uint64_t index = range.first;
    const auto add = [&](std::span<const Cell> cells, bool has_line) {
      const Mark winner = has_line ? winners_[cells.size()] : Mark::none;
      if (only_.value_or(winner) == winner) {
        found.add(index, winner, cells);
        after_each();
      }
      ++index;
    };
    lister_.kernel->list(task, on_progress, std::ref(add));
  }

  void find(Range range, ReplayList& found, const OnProgress& on_progress) const {
    if (!only_) found.expect(range.size());
    if (!only_ || 2 * counting_.game_ns >= lister_.cost.game_ns)
      return list(range, found, on_progress, [] {});
    // Short enough that most hold no rare game, and long enough to be counted at full speed.
    const auto stretch =
        std::max(static_cast<std::uint64_t>(games_in(1e-4, counting_)), counting_.fewest_games);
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
    const Board& start = job_.game->start;
    return kernels_->play(start, job_.seed, range)
        .counts(start)[outcome_of(only_.value_or(Mark::none))];
  }

  // NOLINTNEXTLINE(misc-no-recursion): each call halves the range.
  void narrow_down(Range range, std::uint64_t wanted, ReplayList& found) const {
    // Each halving has a fixed cost of some microseconds, in which so many games could be listed.
    const auto dense = static_cast<std::uint64_t>(1 + games_in(6e-6, lister_.cost));
    if (wanted == 0) return;
    if (range.size() / dense <= wanted) return list(range, found, ignore_progress, [] {});
    const Range left{range.first, range.first + range.size() / 2};
    const std::uint64_t on_left = count(left);
    narrow_down(left, on_left, found);
    narrow_down({left.end, range.end}, wanted - on_left, found);
  }

  const Job& job_;
  const Start start_ = job_.game->start.view();
  const std::vector<Mark> winners_ = winners_by_move(job_.game->start);
  std::optional<Mark> only_;
  std::shared_ptr<const KernelSet> kernels_;
  KernelChoice lister_;
  Cost counting_;
};

struct Stretch {
  Range range;
  ReplayList found;
};

}  // namespace

void Engine::replay_each(const Job& job, Range range, std::optional<Mark> only,
                         const std::function<void(const Replays&)>& take,
                         const Control& control) const {
  check_range(job, range);
  const auto tick = [&](std::uint64_t games) {
    control->on_progress(
        {.total = static_cast<double>(range.size()), .played = static_cast<double>(games)});
    control->throw_if_cancelled();
  };
  tick(0);
  const GameFinder finder(job, range, only, runner_->local().kernel_cache);
  const double games_to_hold = finder.games_to_hold();
  if (job.game->rules.rng->is_sequential) {
    ReplayList found = finder.none();
    std::uint64_t games = 0;
    finder.list(
        range, found, [&](std::uint64_t more) { tick(games += more); },
        [&] {
          if (static_cast<double>(found.size()) >= games_to_hold)
            take(std::exchange(found, finder.none()).finish());
        });
    take(found.finish());
    return tick(range.size());
  }

  Pipeline pipeline(runner_->local().threads, /*each=*/2, /*spare=*/4);  // Items are large.
  std::uint64_t next = range.first;
  std::uint64_t searched = 0;
  double found = 1;
  std::atomic<double> games_per_find = 1;
  const auto cut = [&] {
    const auto games = static_cast<std::uint64_t>(
        std::min(games_to_hold * games_per_find, finder.games_to_search()));
    const std::uint64_t first = std::exchange(next, std::min(next + games, range.end));
    return Stretch{{first, next}, finder.none()};
  };
  const auto find = [&](Stretch& stretch) {
    const Stopwatch watch;
    finder.find(stretch.range, stretch.found, [&](std::uint64_t /*more*/) {
      if (watch.seconds() < 10 * ThreadRunner::chunk_seconds) return;
      pipeline.report_if_free([&] { tick(searched); });
      pipeline.throw_if_stopped();
    });
  };
  const auto report = [&](Stretch& stretch) {
    searched = stretch.range.end - range.first;
    found += static_cast<double>(stretch.found.size());
    games_per_find = std::max(static_cast<double>(searched) / found, 1.0);
    take(stretch.found.finish());
    tick(searched);
  };
  pipeline.run(cut, [&] { return next == range.end; }, find, report);
}

}  // namespace ttt
