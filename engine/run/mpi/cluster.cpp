#include "run/mpi/cluster.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <numeric>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/system/cpus.hpp"
#include "base/system/kept_signals.hpp"
#include "run/local_runner.hpp"

namespace ttt::mpi {
namespace {

CpuSharing sharing_among(std::span<const CpuMask> masks, int place) {
  const CpuMask& own = masks[place];
  const auto overlaps = [&](const CpuMask& other) { return other != own && (other & own).any(); };
  return {.index = static_cast<int>(std::ranges::count(masks.first(place), own)),
          .count = static_cast<int>(std::ranges::count(masks, own)),
          .is_tangled = std::ranges::any_of(masks, overlaps)};
}

}  // namespace

Cluster::Cluster(int& argc, char**& argv, Binder binder) : binder_(std::move(binder)) {
  const KeptSignals kept;
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  if (provided < MPI_THREAD_FUNNELED) {
    throw failure(
        "this MPI library does not allow threads; use one that has MPI_THREAD_FUNNELED, or play "
        "shards with ttt-par");
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &local_ranks_);
  MPI_Comm_rank(machine, &local_rank_);
  const CpuMask own = affinity_mask();
  std::vector<CpuMask> masks(local_ranks_);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, masks.data(), sizeof own, MPI_BYTE, machine);
  sharing_ = sharing_among(masks, local_rank_);

  const CpuMask all = std::reduce(masks.begin(), masks.end(), own, std::bit_or());
  Host host{.cpus = usable_cpus(cpu_quota(), static_cast<int>(all.count()))};
  MPI_Allreduce(&rank_, &host.first_rank, 1, MPI_INT, MPI_MIN, machine);
  MPI_Comm_free(&machine);
  hosts_.resize(rank_ == 0 ? ranks_ : 0);
  cpu_seconds_.resize(hosts_.size());
  MPI_Gather(&host, 2, MPI_INT, hosts_.data(), 2, MPI_INT, 0, MPI_COMM_WORLD);
}

void Cluster::finish(int status) {
  constexpr double seconds_of_patience = 3;  // Many turns long.
  is_finishing_ = true;
  const Stopwatch watch;
  while (unanswered_ > 0) {
    if (watch.seconds() > seconds_of_patience) MPI_Abort(MPI_COMM_WORLD, status);
    next_answer();
  }
  if (rank_ == 0) {
    for (int other = 1; other < ranks_; ++other) send_order(other, std::nullopt);
  }
  MPI_Finalize();
  std::fflush(nullptr);
  std::_Exit(status);  // A usual exit would wait for a launch that was abandoned.
}

// It makes no MPI calls, so any thread may run it.
Answer Cluster::carry_out(const Order& order, const std::function<void(double)>& tick) {
  Answer answer{.rank = rank_, .tallies = std::vector<Tally>(order.tasks.size())};
  try {
    Runner& runner = runner_for(order);
    if (order.bind && order.tasks.empty()) bind(runner, *order.bind, answer);
    answer.setup = runner.setup();
    double games = 0;
    for (const auto& [job, range] : order.tasks) games += static_cast<double>(range.size());
    const JobList jobs{order.tasks.size(),
                       [&](std::size_t i) { return JobList::Entry(order.tasks[i]); }};
    const auto played = [&](const TaskList& list) {
      list.for_each([&](const Task& task) { answer.tallies[task.index] += task.tally(); });
    };
    const auto note = [&](const std::string& text) { answer.note = text; };
    const Stopwatch watch;
    runner.run(work_of(jobs, games), {played, tick, note});
    if (order.bind)
      answer.effort = {{games, watch.seconds()}, runner.local().threads.take_efforts()};
  } catch (const std::exception& error) {
    answer.failure = error.what();
  }
  answer.cpu_seconds = ttt::cpu_seconds();
  return answer;
}

// A benchmark's setups take turns, so each keeps its runner.
Runner& Cluster::runner_for(const Order& order) {
  const auto& [threads, simd, device] = order.setup;
  std::shared_ptr<Runner>& runner = runners_[{threads, simd, device, order.bind}];
  allow_threads(threads);
  if (!runner) runner = make_local_runner(order.setup, local_rank_);
  return *runner;
}

// A refusal is no failure, since a benchmark can go on unbound.
void Cluster::bind(Runner& runner, Bind how, Answer& answer) const {
  try {
    answer.placement = binder_(runner.local().threads, how, sharing_);
  } catch (const Error& refusal) {
    answer.note = refusal.what();
  }
}

void Cluster::serve(const std::function<void(double)>& tick) {
  while (const std::optional<Order> order = receive_order()) {
    send_answer(carry_out(*order, tick));
  }
}

void Cluster::ask(int rank, Order order) {
  if (rank == 0) {
    own_answer_ = std::async(std::launch::async, [this, own = std::move(order)] {
      return carry_out(own, [this](double) {
        if (is_finishing_) throw Cancelled();
      });
    });
  } else {
    send_order(rank, std::move(order));
  }
  ++unanswered_;
}

double Cluster::cpu_seconds() const {
  return std::reduce(cpu_seconds_.begin() + 1, cpu_seconds_.end(), ttt::cpu_seconds());
}

std::optional<Answer> Cluster::next_answer() {
  constexpr std::chrono::microseconds patience(1000);
  const bool has_own_answer =
      own_answer_.valid() && own_answer_.wait_for(0 * patience) == std::future_status::ready;
  std::optional<Answer> answer = has_own_answer ? own_answer_.get() : try_receive_answer();
  if (answer) {
    --unanswered_;
    cpu_seconds_[answer->rank] = answer->cpu_seconds;
    if (!answer->failure.empty() && !is_finishing_)
      throw failure("rank {}: {}", answer->rank, answer->failure);
  } else if (own_answer_.valid()) {
    own_answer_.wait_for(patience);
  } else {
    std::this_thread::sleep_for(patience);
  }
  return answer;
}

}  // namespace ttt::mpi
