#include "run/mpi/cluster.hpp"

#include <mpi.h>

#include <chrono>
#include <exception>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "run/thread_runner.hpp"

namespace ttt::mpi {

// Plays one rank's orders. It makes no MPI calls, so any thread may run it.
class Cluster::Server {
 public:
  Message answer(Packet order, const std::function<void(double)>& tick) {
    Message answer;
    try {
      const Setup setup = order.setup();
      if (!runner_ || setup != setup_) runner_.emplace(setup_ = setup);
      std::vector<Task> tasks;
      while (order.has_more()) tasks.push_back(order.task());
      answer.packet.put(runner_->threads());
      for (const Tally& tally : runner_->play(tasks, tick)) answer.packet.put(tally);
    } catch (const std::exception& error) {
      answer = {0, Subject::failure, {}};
      answer.packet.put(error.what());
    }
    return answer;
  }

 private:
  Setup setup_;
  std::optional<ThreadRunner> runner_;
};

Cluster::Cluster(int& argc, char**& argv) : own_server_(std::make_unique<Server>()) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &local_ranks_);
  MPI_Comm_free(&machine);
}

Cluster::~Cluster() {
  while (unanswered_ > 0) try_answer();
  for (int other = 1; rank_ == 0 && other < ranks_; ++other) send(other, Subject::dismiss);
  MPI_Finalize();
}

void Cluster::serve(const std::function<void(double)>& tick) {
  Server server;
  for (Message question = receive(); question.subject != Subject::dismiss; question = receive()) {
    const Message answer = server.answer(std::move(question.packet), tick);
    send(0, answer.subject, answer.packet);
  }
}

void Cluster::ask(int rank, const Packet& order) {
  if (rank == 0) {
    own_answer_ = std::async(std::launch::async,
                             [this, order] { return own_server_->answer(order, [](double) {}); });
  } else {
    send(rank, Subject::order, order);
  }
  ++unanswered_;
}

std::optional<Message> Cluster::next_answer() {
  std::optional<Message> answer = try_answer();
  if (answer && answer->subject == Subject::failure) {
    throw failure("rank {}: {}", answer->rank, answer->packet.text());
  }
  return answer;
}

std::optional<Message> Cluster::try_answer() {
  constexpr std::chrono::microseconds patience(1000);
  const bool has_own_answer =
      own_answer_.valid() && own_answer_.wait_for(0 * patience) == std::future_status::ready;
  std::optional<Message> answer = has_own_answer ? own_answer_.get() : try_receive();
  if (answer) {
    --unanswered_;
  } else if (own_answer_.valid()) {
    own_answer_.wait_for(patience);
  } else {
    std::this_thread::sleep_for(patience);
  }
  return answer;
}

}  // namespace ttt::mpi
