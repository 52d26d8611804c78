// Judges boards in bulk, in memory that does not grow with their number. Threads that get few games
// for each board take whole slices of boards, and share nothing. Otherwise the boards become
// ordinary jobs, a batch at a time, which the runner cuts up or sends to its device.

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "experiment/experiment.hpp"
#include "run/pipeline.hpp"
#include "run/thread_runner.hpp"

namespace ttt {
namespace {

// A job from a board, or from a move on it.
struct Question {
  Job job;
  std::size_t answer;  // Its place among the counts.
};

struct Slice {
  Range boards;
  std::size_t starts = 0;
  std::vector<Question> questions{};
  std::optional<Error> fault{};
};

class Evaluator {
 public:
  Evaluator(Runner& runner, const Rules& rules, const BoardReader& read, const Evaluation& how,
            const Control& control)
      : runner_(runner), rules_(rules), read_(read), how_(how), control_(control) {}

  std::vector<Counts> evaluate(std::size_t boards) && {
    const auto check = [&](std::size_t board, Board start, std::size_t /*answer*/, Slice&) {
      check_job(job_from(board, std::move(start)));
    };
    for_each_start({0, boards}, boards_in(small_bytes), check,
                   [&](const Slice& slice) { total_ += games_in(slice); });
    tick(0);
    counts_.resize(boards * (how_.each_move ? cells_ : 1));
    if (total_ > 0 && !play_slices(boards)) play_batches(boards);
    return std::move(counts_);
  }

 private:
  static constexpr std::size_t small_bytes = 1 << 17;

  [[nodiscard]] std::size_t starts_per_board() const {
    if (!how_.each_move) return 1;
    return rules_.gravity ? rules_.board.width : cells_;
  }
  // So many boards' questions take about so much memory.
  [[nodiscard]] std::size_t boards_in(std::size_t bytes) const {
    return std::max<std::size_t>(bytes / (400 + 2 * cells_) / starts_per_board(), 1);
  }
  [[nodiscard]] double games_in(const Slice& slice) const {
    return static_cast<double>(slice.starts) * static_cast<double>(how_.games);
  }
  [[nodiscard]] Job job_from(std::size_t board, Board start) const {
    return {how_.seed + board, how_.games, game_from(rules_, std::move(start))};
  }
  void tick(double games) const {
    control_->on_progress({.total = total_, .played = played_ + games});
    control_->throw_if_cancelled();
  }

  template <class Visit>
  void visit_starts(std::size_t board, Slice& slice, const Visit& visit) const {
    std::vector<Mark> marks(cells_);
    read_(board, marks);
    Board start = rules_.set_up(std::move(marks));
    if (!how_.each_move) {
      ++slice.starts;
      return visit(board, std::move(start), board, slice);
    }
    if (start.is_over()) return;
    for (const int cell : start.legal_moves()) {
      Board next = start;
      next.play(cell);
      ++slice.starts;
      visit(board, std::move(next), board * cells_ + cell, slice);
    }
  }

  // Visits the starts on all threads, and hands their slices to `take` in order. So the error that
  // it throws is that of the first bad board.
  template <class Visit, class Take>
  void for_each_start(Range boards, std::size_t per_slice, const Visit& visit,
                      const Take& take) const {
    const auto cut = [&] {
      const std::uint64_t end = std::min(boards.first + per_slice, boards.end);
      return Slice{{std::exchange(boards.first, end), end}};
    };
    const auto work = [&](Slice& slice) {
      for (std::size_t board = slice.boards.first; board < slice.boards.end && !slice.fault;
           ++board) {
        try {
          visit_starts(board, slice, visit);
        } catch (const Error& error) {
          slice.fault.emplace(error.kind(), fmt::format("boards[{}]: {}", board, error.what()));
        }
      }
    };
    const auto report = [&](Slice& slice) {
      if (slice.fault) throw Error(*slice.fault);
      take(slice);
      control_->throw_if_cancelled();
    };
    Pipeline().run(
        local_.threads, 32 + 4 * local_.threads.count(), cut, [&] { return boards.size() == 0; },
        work, report);
  }

  // Declines if a board may take long, as it may whenever a player searches.
  bool play_slices(std::size_t boards) {
    if (&runner_ != &local_ || rules_.have(Aim::best)) return false;
    const auto kernel_set =
        local_.kernel_cache.of(rules_, static_cast<std::uint64_t>(std::min(total_, 1e9)));
    const Range games{0, how_.games};
    const double seconds =
        static_cast<double>(starts_per_board()) *
        (1e-6 +
         kernel_set->cheapest({kernel_set->context().empty, 0, games}).cost.seconds(games.size()));
    const ChunkLimits limits = ThreadRunner::chunk_limits(local_.threads.count(), usable_cpus());
    if (seconds > 5 * limits.least_seconds) return false;

    const auto play = [&](std::size_t board, const Board& start, std::size_t answer, Slice&) {
      counts_[answer] = kernel_set->play({start, how_.seed + board, games}).counts(start);
    };
    for_each_start({0, boards}, 1 + static_cast<std::size_t>(2 * limits.least_seconds / seconds),
                   play, [&](const Slice& slice) {
                     played_ += games_in(slice);
                     tick(0);
                   });
    return true;
  }

  void play_batches(std::size_t boards) {
    const auto ask = [&](std::size_t board, Board start, std::size_t answer, Slice& slice) {
      slice.questions.push_back({job_from(board, std::move(start)), answer});
    };
    const std::size_t per_batch = boards_in(128 * small_bytes);
    for (std::size_t first = 0; first < boards; first += per_batch) {
      std::vector<Question> batch;
      for_each_start(
          {first, std::min(first + per_batch, boards)}, boards_in(small_bytes), ask,
          [&](Slice& slice) { std::ranges::move(slice.questions, std::back_inserter(batch)); });
      if (!batch.empty()) play(batch);
    }
  }

  void play(std::vector<Question>& batch) {
    // A device plays only neighbours in one launch, and finished and empty boards go other ways.
    for (const auto is_apart : {&Board::is_empty, &Board::is_over}) {
      std::ranges::partition(
          batch, [&](const Question& question) { return !(question.job.game->start.*is_apart)(); });
    }
    const Work work{batch.size(),
                    [&](std::size_t i) { return Task{&batch[i].job, {0, how_.games}}; },
                    static_cast<double>(batch.size()) * static_cast<double>(how_.games)};
    const auto played = [&](std::size_t i, const Tally& tally, bool /*finished*/) {
      const Counts more = tally.counts(batch[i].job.game->start);
      for (const Outcome o : outcomes) counts_[batch[i].answer][o] += more[o];
    };
    const auto note = [&](const std::string& text) {
      if (std::exchange(last_note_, text) != text) control_->on_note(text);
    };
    runner_.run(work, {played, [&](double games) { tick(games); }, note});
    played_ += work.games;
  }

  Runner& runner_;
  ThreadRunner& local_ = runner_.local();
  const Rules& rules_;
  const BoardReader& read_;
  const Evaluation& how_;
  const Control& control_;
  std::size_t cells_ = rules_.board.cells();
  std::vector<Counts> counts_;
  double total_ = 0;  // Games.
  double played_ = 0;
  std::string last_note_;
};

}  // namespace

std::vector<Counts> Engine::evaluate(const Attributes& game, std::size_t boards,
                                     const BoardReader& read, const Evaluation& how,
                                     const Control& control) const {
  if (control->checkpoint || control->shard)
    throw bad_input("an evaluation has no `checkpoint` or `shard`");
  return Evaluator(*runner_, rules_of(game), read, how, control).evaluate(boards);
}

std::vector<Counts> Engine::evaluate(const Attributes& game, std::span<const Mark> boards,
                                     const Evaluation& how, const Control& control) const {
  const Size size = rules_of(game).board;
  if (boards.size() % size.cells() != 0)
    throw bad_input("{} are no whole number of {} boards", plural(boards.size(), "mark"),
                    size_text(size));
  const auto read = [&](std::size_t board, std::span<Mark> marks) {
    std::ranges::copy(boards.subspan(board * marks.size(), marks.size()), marks.begin());
    if (std::ranges::max(marks) > Mark::o) throw bad_input("it holds a value that is no mark");
  };
  return evaluate(game, boards.size() / size.cells(), read, how, control);
}

}  // namespace ttt
