#include "run/mpi/mpi_runner.hpp"

#include <list>
#include <utility>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "game/job.hpp"
#include "run/local_runner.hpp"

namespace ttt::mpi {
namespace {

// The open tasks, each with a job of its own, so that it can travel.
std::vector<std::pair<Job, Range>> jobs_of(const Chunk& chunk) {
  std::vector<std::pair<Job, Range>> jobs;
  for (const Chunk::Part& part : chunk.parts) {
    const Rules& rules = part.list.rules();
    Game game;
    for (const Mark* marks = nullptr; const Task& task : part.list.open()) {
      if (std::exchange(marks, task.start.marks) != task.start.marks)
        game = game_from(rules, rules.set_up(std::span(marks, rules.shape.cells())));
      jobs.emplace_back(Job{task.seed, task.range.end, game}, task.range);
    }
  }
  return jobs;
}

// Counts the tallies of those tasks, and returns their moves.
double count_tallies(const Chunk& chunk, const std::vector<Tally>& tallies) {
  double moves = 0;
  for (std::size_t i = 0; const Chunk::Part& part : chunk.parts) {
    for (const Task& task : part.list.open()) {
      const Tally& tally = tallies.at(i++);
      for (std::size_t move = 0; const std::uint64_t wins : tally.wins_by_move())
        task.count_lines(move++, wins);
      moves += static_cast<double>(tally.moves(task.start.empty_cells));
    }
  }
  return moves;
}

}  // namespace

MpiRunner::MpiRunner(Cluster& cluster, Setup setup)
    : cluster_(cluster),
      setup_(std::move(setup)),
      local_(setup_),
      threads_on_host_(cluster.ranks()),
      speeds_(cluster.ranks()),
      efforts_(cluster.ranks()) {
  const bool uses_devices = parse_device(setup_.device).has_value();
  settled_.simd = local_.setup().simd;
  for (const Answer& answer : ask_all(std::nullopt)) {
    settled_.threads += answer.setup.threads;
    if (answer.rank == 0) settled_.device = answer.setup.device;
    threads_on_host_[cluster.hosts()[answer.rank].first_rank] += answer.setup.threads;
  }
  for (int rank = 0; rank < cluster.ranks() && warning_.empty() && !uses_devices; ++rank) {
    const int cpus = cluster.hosts()[rank].cpus;
    if (threads_on_host_[rank] <= cpus) continue;
    warning_ = fmt::format(
        "warning: the ranks on the machine of rank {} start {} threads, but have {}; "
        "run one rank on each machine, or lower `threads`",
        rank, threads_on_host_[rank], plural(cpus, "CPU"));
  }
}

// An order without tasks tries the setup, and tells what the rank has made of it.
std::vector<Answer> MpiRunner::ask_all(std::optional<Bind> bind) {
  std::vector<Answer> answers(cluster_.ranks());
  for (int rank = 0; rank < cluster_.ranks(); ++rank) cluster_.ask(rank, {setup_, bind});
  for (int answered = 0; answered < cluster_.ranks();) {
    if (const std::optional<Answer> answer = cluster_.next_answer()) {
      answers[answer->rank] = *answer;
      ++answered;
    }
  }
  return answers;
}

std::vector<Placement> MpiRunner::place(Bind how) {
  std::vector<Placement> placements;
  for (const Answer& answer : ask_all(how)) {
    if (!answer.note.empty()) throw failure("rank {}: {}", answer.rank, answer.note);
    const auto [first_rank, cpus] = cluster_.hosts()[answer.rank];
    Placement& placement = placements.emplace_back(answer.placement);
    placement.exceeds_cpus |= threads_on_host_[first_rank] > cpus;
    placement.is_on_first_machine = first_rank == 0;
  }
  bind_ = how;
  return placements;
}

void MpiRunner::run(const Work& work, const Listener& listener) {
  // More work than this in many small jobs would make long messages, and take rank 0's memory.
  constexpr double most_bytes_in_hand = 1e8;
  for (Range rest = work.tasks; rest.size() > 0;) {
    const Series series = work.series(rest);
    check_can_be_cut(*series.rules, "shared among ranks");
    rest.first += series.load.tasks;
  }
  if (!warning_.empty()) listener.note(std::exchange(warning_, {}));

  struct PendingChunk {
    Chunk chunk;
    Stopwatch age{};
    bool is_answered = false;
  };
  std::list<PendingChunk> in_flight;  // In ascending order, until they are reported.
  std::vector<PendingChunk*> pending_of(speeds_.size());  // By rank. Null while that is free.
  double bytes_in_hand = 0;
  double games = 0;

  for (Chunker chunker(work, local_.kernel_cache); !chunker.is_empty() || !in_flight.empty();) {
    for (int rank = 0; rank < cluster_.ranks() && !chunker.is_empty(); ++rank) {
      if (pending_of[rank] != nullptr || bytes_in_hand >= most_bytes_in_hand) continue;
      double total_speed = 0;
      for (const SpeedEstimate& each : speeds_) total_speed += each.speed();
      const double share = speeds_[rank].speed() / total_speed / 2;
      in_flight.push_back({chunker.next(speeds_[rank].chunk_limits(share))});
      pending_of[rank] = &in_flight.back();
      Chunk& chunk = in_flight.back().chunk;
      chunk.fill(work);
      bytes_in_hand += chunk.bytes;
      cluster_.ask(rank, {setup_, bind_, jobs_of(chunk)});
    }
    for (; !in_flight.empty() && in_flight.front().is_answered; in_flight.pop_front()) {
      in_flight.front().chunk.report_to(listener);
      bytes_in_hand -= in_flight.front().chunk.bytes;
    }
    listener.tick(games);
    std::optional<Answer> answer = in_flight.empty() ? std::nullopt : cluster_.next_answer();
    if (!answer) continue;
    PendingChunk& pending = *std::exchange(pending_of[answer->rank], nullptr);
    const double moves = count_tallies(pending.chunk, answer->tallies);
    speeds_[answer->rank].learn(pending.chunk, moves, pending.age.seconds());
    efforts_[answer->rank] += answer->effort;
    pending.is_answered = true;
    games += pending.chunk.games;
    if (!answer->note.empty()) listener.note(answer->note);
  }
}

}  // namespace ttt::mpi
