#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ttt/chances.hpp"
#include "ttt/game.hpp"
#include "ttt/jobs.hpp"
#include "ttt/results.hpp"
#include "ttt/version.hpp"

namespace ttt {

/// How to play. Nothing here can change a result.
struct Setup {
  int threads = 0;  ///< At most so many for each call. 0 means the CPUs that the process may use.
  std::string simd{};    ///< "avx2", for one. Empty means the best vector target that the CPU has.
  std::string device{};  ///< "gpu", "opencl:N" for OpenCL's device N, or "cpu", as when empty.

  bool operator==(const Setup&) const = default;
};

/// In games, and in floating point, since the sum of many jobs can pass 2^64.
struct Progress {
  double total = 0;
  double resumed = 0;  ///< What the checkpoint held at the start.
  double played = 0;   ///< Since the start.
  double settled = 0;  ///< Of those, the games that a checkpoint would keep if it were saved now.
};

class [[gnu::visibility("default")]] Cancelled : public Error {
 public:
  Cancelled() : Error(Kind::failure, "the run was cancelled") {}
};

/// How a run is watched, stopped and saved. Its callbacks are called one at a time, but from any of
/// the run's threads. If one throws, the run saves its checkpoint and ends with that exception.
/// An empty callback stands for none.
class [[gnu::visibility("default")]] Control {
 public:
  /// Called before the first game, and then many times a second.
  Control& on_progress(std::function<void(const Progress&)> callback);
  /// Asked as often. Once it says yes, the run saves its checkpoint and throws `Cancelled`.
  Control& cancel_if(std::function<bool()> is_cancelled);
  /// Resumes from `file` if it exists, and saves there as the run goes and when it ends.
  /// The default interval is 30 seconds, or longer if saving would take near 1% of the time.
  /// A relative path is settled when the run starts.
  Control& checkpoint(std::filesystem::path file, std::optional<double> seconds = std::nullopt);
  /// Told of a save that fails, unless the last one failed too. The run then goes on.
  /// Without this callback, it ends with that error.
  Control& on_failed_save(std::function<void(const Error&)> callback);
  /// Told of what users should know though the run goes on, such as a lock that cannot be had.
  Control& on_note(std::function<void(const std::string&)> callback);
  /// Plays only this part of every job.
  Control& shard(Shard part);

  // For the engine's own use.
  struct Data {
    std::function<void(const Progress&)> on_progress = [](const Progress&) {};
    std::function<bool()> is_cancelled = [] { return false; };
    std::optional<std::filesystem::path> checkpoint;
    std::optional<double> seconds_between_saves;
    std::function<void(const Error&)> on_failed_save;
    std::function<void(const std::string&)> on_note = [](const std::string&) {};
    std::optional<Shard> shard;

    void throw_if_cancelled() const {
      if (is_cancelled()) throw Cancelled();
    }
  };
  const Data* operator->() const { return &data_; }

 private:
  Data data_;
};

/// What follows when the player to move marks `cell`. It has one of `exact` and `played`.
struct Opening {
  int cell = 0;
  Game game{};  ///< Starts after that move.
  std::optional<Chances> exact{};
  std::optional<Result> played{};
};

/// An opening, and how good it is for the player who makes it.
struct RankedOpening {
  Opening opening{};
  int row = 0;     ///< From 1 at the top,
  int column = 0;  ///< and at the left.
  bool wins_at_once = false;
  bool loses_at_once = false;  ///< As the manual's commands.md defines it.
  Interval share{};  ///< Of the mover's wins, pooled with the moves that symmetry makes alike.
  /// From 1. Moves that win at once come first, and those that lose at once last. The others go by
  /// that share and then by fewer losses, for the variant's own players.
  int rank = 0;
};

/// How `Engine::evaluate` judges each board. With no `seed` or `seeds`, every call plays new games.
struct Evaluation {
  std::uint64_t games = 0;
  /// Board i is played with `seed` + mix(i), modulo 2^64, with the `mix` of the manual's stream.md.
  /// So calls with different seeds share no games.
  std::optional<std::uint64_t> seed{};
  bool each_move = false;  ///< Judges the board after each legal move, with the board's own seed.
  std::span<const std::uint64_t> seeds{};  ///< One for each board, in place of `seed`.
};

/// Fills in the marks of one board, in reading order. Several threads may call it at once, and for
/// one board more than once. An `Error` that it throws is passed on with the board's number.
using BoardReader = std::function<void(std::size_t board, std::span<Mark> marks)>;

class Runner;

/// Plays games. Make one and keep it: it remembers what it has prepared for recent variants.
/// Any number of threads may call one at once. Bad input and failures throw `Error`.
class [[gnu::visibility("default")]] Engine {
 public:
  explicit Engine(const Setup& setup = {});

  /// Those asked for, but no more than the program's own oneTBB settings allow.
  [[nodiscard]] int threads() const;
  [[nodiscard]] std::string simd() const;
  /// The name of its OpenCL device, or nothing if it plays on the CPU.
  [[nodiscard]] std::string device() const;

  [[nodiscard]] Result play(const Job& job, const Control& control = {}) const;
  [[nodiscard]] Result play(const Job& job, Range range, const Control& control = {}) const;
  [[nodiscard]] std::vector<Result> play_all(const Jobs& jobs, const Control& control = {}) const;
  /// Hands each result to `take`, in order, as soon as it and those before it are finished.
  void play_each(const Jobs& jobs, const std::function<void(Result)>& take,
                 const Control& control = {}) const;

  /// Hands `take` the games of a range, some at a time and in order: all of them, or those whose
  /// winner is `only`. It is called at least once, and may get no games.
  /// They are played on the CPU, and with no checkpoint or shard.
  void replay_each(const Job& job, Range range, std::optional<Mark> only,
                   const std::function<void(const Replays&)>& take,
                   const Control& control = {}) const;

  /// For small variants, within the limits in the manual's games.md. Heeds only `cancel_if`.
  [[nodiscard]] Chances exact(const Game& game, const Control& control = {}) const;
  /// Every legal next move: exact if that is quick, and otherwise a job of `games` games each.
  [[nodiscard]] std::vector<Opening> openings(const Game& game, std::uint64_t seed = 1,
                                              std::uint64_t games = 100'000,
                                              const Control& control = {}) const;
  /// The same moves in the same order, each with its rank. They have no checkpoint or shard.
  [[nodiscard]] std::vector<RankedOpening> ranked_openings(const Game& game, std::uint64_t seed = 1,
                                                           std::uint64_t games = 100'000,
                                                           const Control& control = {}) const;

  /// Plays a job from each of many boards, whose marks lie end to end and in reading order. `game`
  /// has all but the position. Returns X's wins, O's wins and the draws for each board. With
  /// `each_move` it returns them for each cell of each board, and zeros where no move can be made.
  /// Every board is checked before any is played. There is no checkpoint or shard.
  [[nodiscard]] std::vector<std::array<std::uint64_t, 3>> evaluate(
      const Attributes& game, std::span<const Mark> boards, const Evaluation& how,
      const Control& control = {}) const;
  /// The same, for boards that are kept in another form.
  [[nodiscard]] std::vector<std::array<std::uint64_t, 3>> evaluate(
      const Attributes& game, std::size_t boards, const BoardReader& read, const Evaluation& how,
      const Control& control = {}) const;

  // For the engine's own use.
  explicit Engine(std::shared_ptr<Runner> runner);
  [[nodiscard]] Runner& runner() const { return *runner_; }

 private:
  std::shared_ptr<Runner> runner_;
};

}  // namespace ttt
