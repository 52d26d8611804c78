#include "run/mpi/cluster.hpp"

#include <mpi.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <map>
#include <numeric>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/system/cpus.hpp"
#include "base/system/kept_signals.hpp"
#include "run/runner.hpp"

namespace ttt::mpi {

namespace {

CpuSharing sharing_on(MPI_Comm machine, int local_rank, int local_ranks) {
  const std::vector<unsigned char> own = affinity_mask();
  std::vector<unsigned char> all(own.size() * local_ranks);
  const auto size = static_cast<int>(own.size());
  MPI_Allgather(own.data(), size, MPI_BYTE, all.data(), size, MPI_BYTE, machine);
  CpuSharing sharing{.count = 0};
  for (int rank = 0; rank < local_ranks; ++rank) {
    const auto other = std::span(all).subspan(rank * own.size(), own.size());
    if (std::ranges::equal(own, other)) {
      ++sharing.count;
      sharing.index += rank < local_rank ? 1 : 0;
    } else if (!std::ranges::equal(own, other, [](int a, int b) { return (a & b) == 0; })) {
      sharing.is_tangled = true;
    }
  }
  return sharing;
}

}  // namespace

// Plays one rank's orders. It makes no MPI calls, so any thread may run it.
class Cluster::Server {
 public:
  Server(int rank, int local_rank, CpuSharing sharing, Binder binder)
      : rank_(rank), local_rank_(local_rank), sharing_(sharing), binder_(std::move(binder)) {}

  Answer answer(const Order& order, const std::function<void(double)>& tick) {
    Answer answer{.rank = rank_, .tallies = std::vector<Tally>(order.tasks.size())};
    try {
      Runner& runner = runner_for(order, answer);
      answer.setup = runner.setup();
      double games = 0;
      for (const auto& [job, range] : order.tasks) games += static_cast<double>(range.size());
      const JobList jobs{order.tasks.size(),
                         [&](std::size_t i) { return JobList::Entry(order.tasks[i]); }};
      const auto played = [&](const TaskList& list) {
        list.for_each([&](const Task& task) { answer.tallies[task.index] += task.tally(); });
      };
      const Stopwatch watch;
      runner.run(work_of(jobs, games),
                 {played, tick, [&](const std::string& note) { answer.note = note; }});
      if (order.bind)
        answer.effort = {{games, watch.seconds()}, runner.local().threads.take_efforts()};
    } catch (const std::exception& error) {
      answer.failure = error.what();
    }
    answer.cpu_seconds = ttt::cpu_seconds();
    return answer;
  }

 private:
  // A benchmark's setups take turns, so each keeps its runner.
  Runner& runner_for(const Order& order, Answer& answer) {
    const auto& [threads, simd, device] = order.setup;
    std::shared_ptr<Runner>& runner = runners_[{threads, simd, device, order.bind}];
    allow_threads(threads);
    if (!runner) runner = make_local_runner(order.setup, local_rank_);
    try {
      if (order.bind && order.tasks.empty())
        answer.placement = binder_(runner->local().threads, *order.bind, sharing_);
    } catch (const Error& refusal) {
      answer.note = refusal.what();
    }
    return *runner;
  }

  int rank_;
  int local_rank_;  // On its machine.
  CpuSharing sharing_;
  Binder binder_;
  std::map<std::tuple<int, std::string, std::string, std::optional<Bind>>, std::shared_ptr<Runner>>
      runners_;
};

Cluster::Cluster(int& argc, char**& argv, Binder binder) {
  const KeptSignals kept;
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &local_ranks_);
  int local_rank = 0;
  MPI_Comm_rank(machine, &local_rank);
  server_ = std::make_unique<Server>(
      rank_, local_rank, sharing_on(machine, local_rank, local_ranks_), std::move(binder));

  Host host;
  MPI_Allreduce(&rank_, &host.first_rank, 1, MPI_INT, MPI_MIN, machine);
  std::vector<unsigned char> mask = affinity_mask();
  MPI_Allreduce(MPI_IN_PLACE, mask.data(), static_cast<int>(mask.size()), MPI_BYTE, MPI_BOR,
                machine);
  MPI_Comm_free(&machine);
  host.cpus = usable_cpus(cpu_quota(), count_cpus(mask));
  hosts_.resize(rank_ == 0 ? ranks_ : 0);
  cpu_seconds_.resize(hosts_.size());
  MPI_Gather(&host, 2, MPI_INT, hosts_.data(), 2, MPI_INT, 0, MPI_COMM_WORLD);
}

Cluster::~Cluster() = default;

void Cluster::finish(int status) {
  constexpr double seconds_of_patience = 3;  // Many turns long.
  is_finishing_ = true;
  for (const Stopwatch watch; unanswered_ > 0; try_answer()) {
    if (watch.seconds() > seconds_of_patience) MPI_Abort(MPI_COMM_WORLD, status);
  }
  for (int other = 1; rank_ == 0 && other < ranks_; ++other) send_order(other, std::nullopt);
  MPI_Finalize();
  std::fflush(nullptr);
  std::_Exit(status);  // A usual exit would wait for a launch that was abandoned.
}

void Cluster::serve(const std::function<void(double)>& tick) {
  while (const std::optional<Order> order = receive_order()) {
    send_answer(server_->answer(*order, tick));
  }
}

void Cluster::ask(int rank, Order order) {
  if (rank == 0) {
    own_answer_ = std::async(std::launch::async, [this, own = std::move(order)] {
      return server_->answer(own, [this](double) {
        if (is_finishing_) throw Cancelled();
      });
    });
  } else {
    send_order(rank, std::move(order));
  }
  ++unanswered_;
}

std::optional<Answer> Cluster::next_answer() {
  std::optional<Answer> answer = try_answer();
  if (!answer || answer->failure.empty()) return answer;
  throw failure("rank {}: {}", answer->rank, answer->failure);
}

double Cluster::cpu_seconds() const {
  return std::reduce(cpu_seconds_.begin() + 1, cpu_seconds_.end(), ttt::cpu_seconds());
}

std::optional<Answer> Cluster::try_answer() {
  constexpr std::chrono::microseconds patience(1000);
  const bool has_own_answer =
      own_answer_.valid() && own_answer_.wait_for(0 * patience) == std::future_status::ready;
  std::optional<Answer> answer = has_own_answer ? own_answer_.get() : try_receive_answer();
  if (answer) {
    --unanswered_;
    cpu_seconds_[answer->rank] = answer->cpu_seconds;
  } else if (own_answer_.valid()) {
    own_answer_.wait_for(patience);
  } else {
    std::this_thread::sleep_for(patience);
  }
  return answer;
}

}  // namespace ttt::mpi
