#include "run/mpi/mpi_runner.hpp"

#include <algorithm>
#include <list>
#include <numeric>
#include <utility>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "run/dispenser.hpp"
#include "run/opencl/choice.hpp"

namespace ttt::mpi {
namespace {

// Long against a message's round trip, and short against the second in which a signal stops a run.
constexpr double longest_order_seconds = 0.25;
constexpr double shortest_order_seconds = 0.02;
// More work than this in many small jobs would make long messages, and take rank 0's memory.
constexpr std::size_t most_pieces_in_hand = 200'000;

// A chunk that a rank has been asked for.
struct Ticket {
  Chunk chunk;
  Stopwatch age{};
  bool is_answered = false;
};

class Schedule {
 public:
  Schedule(Cluster& cluster, const Setup& setup, Dispenser& dispenser, std::vector<double>& speeds)
      : cluster_(cluster),
        setup_(setup),
        dispenser_(dispenser),
        speeds_(speeds),
        ticket_of_(speeds.size()) {
    for (int rank = cluster.ranks() - 1; rank >= 0; --rank) free_ranks_.push_back(rank);
  }

  void run(const Listener& listener) {
    for (hand_out(); !tickets_.empty(); hand_out()) {
      for (; !tickets_.empty() && tickets_.front().is_answered; tickets_.pop_front()) {
        tickets_.front().chunk.report_to(listener);
        pieces_in_hand_ -= tickets_.front().chunk.pieces.size();
      }
      listener.tick(games_played_);
      if (tickets_.empty()) continue;
      std::optional<Answer> answer = cluster_.next_answer();
      if (!answer) continue;
      take(*answer);
      if (!answer->note.empty() && !std::exchange(has_noted_, true)) listener.note(answer->note);
    }
  }

 private:
  void hand_out() {
    while (!free_ranks_.empty() && !dispenser_.is_empty() &&
           pieces_in_hand_ < most_pieces_in_hand) {
      const int rank = free_ranks_.back();
      free_ranks_.pop_back();
      // Orders shrink towards the end, but not so far that ranks mostly wait for them.
      const double speed = speeds_[rank];
      ticket_of_[rank] = &tickets_.emplace_back(
          Ticket{dispenser_.next(speed * longest_order_seconds, speed / total_speed_ / 2,
                                 speed * shortest_order_seconds)});
      Order order{setup_};
      for (const Chunk::Piece& piece : tickets_.back().chunk.pieces) {
        order.jobs.push_back(*piece.task.job);
        order.ranges.push_back(piece.task.range);
      }
      pieces_in_hand_ += order.jobs.size();
      cluster_.ask(rank, std::move(order));
    }
  }

  void take(Answer& answer) {
    Ticket& ticket = *ticket_of_[answer.rank];
    for (std::size_t i = 0; Tally & tally : answer.tallies)
      ticket.chunk.pieces[i++].tally = std::move(tally);
    ticket.is_answered = true;
    games_played_ += ticket.chunk.games;
    free_ranks_.push_back(answer.rank);

    // A very quick answer is mostly latency, and shows only that the rank is at least so fast.
    const double seconds = std::max(ticket.age.seconds(), shortest_order_seconds / 4);
    double& speed = speeds_[answer.rank];
    const double change = (ticket.chunk.seconds / seconds - speed) / 2;
    if (change < 0 && seconds == shortest_order_seconds / 4) return;
    speed += change;
    total_speed_ += change;
  }

  Cluster& cluster_;
  const Setup& setup_;
  Dispenser& dispenser_;
  std::vector<double>& speeds_;
  double total_speed_ = std::reduce(speeds_.begin(), speeds_.end());
  std::list<Ticket> tickets_;  // In ascending order, until they are reported.
  std::vector<Ticket*> ticket_of_;
  std::vector<int> free_ranks_;
  std::size_t pieces_in_hand_ = 0;
  double games_played_ = 0;
  bool has_noted_ = false;
};

}  // namespace

MpiRunner::MpiRunner(Cluster& cluster, Setup setup)
    : cluster_(cluster),
      setup_(std::move(setup)),
      lineups_(find_target(setup_.simd)),
      speeds_(cluster.ranks()) {
  const bool uses_devices = opencl::parse_choice(setup_.device).has_value();
  settled_.simd = lineups_.target().name;
  // An order without tasks tries the setup, and tells each rank's threads.
  for (int rank = 0; rank < cluster.ranks(); ++rank) cluster.ask(rank, {setup_});
  std::vector<int> threads_on_host(cluster.ranks());  // At its first rank.
  for (int answers = 0; answers < cluster.ranks();) {
    if (std::optional<Answer> answer = cluster.next_answer()) {
      settled_.threads += answer->setup.threads;
      if (answer->rank == 0) settled_.device = answer->setup.device;
      speeds_[answer->rank] =
          std::min(answer->setup.threads, 16) / 4.0;  // Low, for short first orders.
      threads_on_host[cluster.hosts()[answer->rank].first_rank] += answer->setup.threads;
      ++answers;
    }
  }
  for (int rank = 0; rank < cluster.ranks() && warning_.empty() && !uses_devices; ++rank) {
    const int cpus = cluster.hosts()[rank].cpus;
    if (threads_on_host[rank] <= cpus) continue;
    warning_ = fmt::format(
        "warning: the ranks on the machine of rank {} start {} threads, but have {}; "
        "run one rank on each machine, or lower `threads`",
        rank, threads_on_host[rank], plural(cpus, "CPU"));
  }
}

void MpiRunner::run(const Work& work, const Listener& listener) {
  for (std::size_t i = 0; i < work.tasks; ++i)
    check_can_be_cut(*work.task(i).job, "shared among ranks");
  if (!warning_.empty()) listener.note(std::exchange(warning_, {}));
  // Playing tunes only the lineups that play. These must be told to, where a rough cost will not
  // do.
  Dispenser dispenser(work, [&](const Task& task) {
    std::shared_ptr<Lineup> lineup = lineups_.of(task.job->game);
    const std::uint64_t games = task.range.size();
    if (lineup->cost(games).seconds(games) > shortest_order_seconds) lineup->tuned();
    return lineup;
  });
  Schedule(cluster_, setup_, dispenser, speeds_).run(listener);
}

}  // namespace ttt::mpi
