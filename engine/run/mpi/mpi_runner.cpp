#include "run/mpi/mpi_runner.hpp"

#include <algorithm>
#include <list>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "run/dispenser.hpp"

namespace ttt::mpi {
namespace {

// Long against a message's round trip, and short against the second in which a signal stops a run.
constexpr double longest_order_seconds = 0.25;
constexpr double shortest_order_seconds = 0.02;
// More work than this in many small jobs would make long messages, and take rank 0's memory.
constexpr std::size_t most_pieces_in_hand = 200'000;

struct Order {
  Chunk chunk;
  Stopwatch age;
};

class Schedule {
 public:
  Schedule(Cluster& cluster, const Setup& setup, const Work& work, std::vector<double>& speeds)
      : cluster_(cluster),
        setup_(setup),
        dispenser_(work, setup.target()),
        speeds_(speeds),
        order_of_(speeds.size()) {
    for (int rank = cluster.ranks() - 1; rank >= 0; --rank) free_ranks_.push_back(rank);
  }

  void run(const Listener& listener) {
    for (hand_out(); !orders_.empty(); hand_out()) {
      for (; !orders_.empty() && orders_.front().chunk.is_played; orders_.pop_front()) {
        orders_.front().chunk.report_to(listener);
        pieces_in_hand_ -= orders_.front().chunk.pieces.size();
      }
      listener.tick(games_played_);
      if (orders_.empty()) continue;
      if (std::optional<Message> answer = cluster_.next_answer()) take(*answer);
    }
  }

 private:
  void hand_out() {
    while (!free_ranks_.empty() && !dispenser_.is_empty() &&
           pieces_in_hand_ < most_pieces_in_hand) {
      const int rank = free_ranks_.back();
      free_ranks_.pop_back();
      order_of_[rank] = &orders_.emplace_back(Order{next_chunk(speeds_[rank]), {}});
      Packet packet;
      packet.put(setup_);
      for (const Piece& piece : order_of_[rank]->chunk.pieces) packet.put(piece.task);
      pieces_in_hand_ += order_of_[rank]->chunk.pieces.size();
      cluster_.ask(rank, packet);
    }
  }

  // Orders shrink towards the end, but not so far that ranks mostly wait for them.
  Chunk next_chunk(double speed) {
    const double fair_share = speed / total_speed_;
    const double least_share =
        speed * shortest_order_seconds / std::max(dispenser_.seconds_left(), 1e-9);
    return dispenser_.next(speed * longest_order_seconds,
                           std::clamp(least_share, fair_share / 2, fair_share));
  }

  void take(Message& answer) {
    Order& order = *order_of_[answer.rank];
    answer.packet.number();  // Its threads.
    for (Piece& piece : order.chunk.pieces) piece.tally = answer.packet.tally();
    order.chunk.is_played = true;
    games_played_ += order.chunk.games;
    free_ranks_.push_back(answer.rank);

    if (order.age.seconds() < shortest_order_seconds / 4) return;  // Mostly latency.
    double& speed = speeds_[answer.rank];
    const double change = (order.chunk.seconds / order.age.seconds() - speed) / 2;
    speed += change;
    total_speed_ += change;
  }

  Cluster& cluster_;
  const Setup& setup_;
  Dispenser dispenser_;
  std::vector<double>& speeds_;
  double total_speed_ = std::reduce(speeds_.begin(), speeds_.end());
  std::list<Order> orders_;  // In ascending order, until they are reported.
  std::vector<Order*> order_of_;
  std::vector<int> free_ranks_;
  std::size_t pieces_in_hand_ = 0;
  double games_played_ = 0;
};

}  // namespace

MpiRunner::MpiRunner(Cluster& cluster, Setup setup)
    : cluster_(cluster), setup_(std::move(setup)), speeds_(cluster.ranks()) {
  // An order without tasks tries the setup, and tells each rank's threads.
  for (int rank = 0; rank < cluster.ranks(); ++rank) cluster.ask(rank, Packet().put(setup_));
  for (int answers = 0; answers < cluster.ranks();) {
    if (std::optional<Message> answer = cluster.next_answer()) {
      const auto threads = static_cast<int>(answer->packet.number());
      threads_ += threads;
      speeds_[answer->rank] = std::min(threads, 16) / 4.0;  // Low, for short first orders.
      ++answers;
    }
  }
}

void MpiRunner::run(const Work& work, const Listener& listener) {
  for (std::size_t i = 0; i < work.tasks; ++i) {
    if (work.task(i).job.game->rng() == Rng::pcg) continue;
    throw bad_input("the lab generator is sequential, so ranks cannot share its jobs; use ttt-par");
  }
  Schedule(cluster_, setup_, work, speeds_).run(listener);
}

}  // namespace ttt::mpi
