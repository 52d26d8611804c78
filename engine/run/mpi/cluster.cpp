#include "run/mpi/cluster.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <nlohmann/json.hpp>
#include <numeric>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/system/cpus.hpp"
#include "base/system/kept_signals.hpp"

namespace ttt {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setup, threads, simd, device)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placement, host, cpu_model, threads, cpus, exceeds_cpus)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Effort, games, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankEffort, whole, by_thread)
}  // namespace ttt

namespace ttt::mpi {
namespace {

using Json = nlohmann::json;

void send(int rank, const Json& message) {
  const std::vector<std::uint8_t> bytes = Json::to_cbor(message);
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, 0, MPI_COMM_WORLD);
}

std::optional<Json> try_receive() {
  int has_come = 0;
  MPI_Status status;
  // Open MPI looks first and only then fetches what has arrived, so one probe may be a step behind.
  for (int probe = 0; probe < 2 && has_come == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
  }
  if (has_come == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::vector<std::uint8_t> bytes(size);
  MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return Json::from_cbor(bytes);
}

// No order dismisses the rank, and is not answered.
// A task is [seed, first, end], and then its game's attributes unless they are the last task's.
void send_order(int rank, const std::optional<Order>& order) {
  if (!order) return send(rank, nullptr);
  Json tasks = Json::array();
  for (const Game* last = nullptr; const auto& [job, range] : order->tasks) {
    tasks.push_back({job.seed, range.first, range.end});
    if (last == nullptr || job.game != *last) tasks.back().push_back(job.game.attributes());
    last = &job.game;
  }
  send(rank, {order->setup, std::move(tasks), order->bind ? Json(*order->bind) : Json()});
}

// Sleeps while it waits, where MPI_Recv would spin.
std::optional<Order> receive_order() {
  std::optional<Json> received;
  for (int pause = 50; !(received = try_receive()); pause = std::min(pause * 9 / 8, 5000))
    std::this_thread::sleep_for(std::chrono::microseconds(pause));
  const Json& message = *received;
  if (message.is_null()) return std::nullopt;
  Order order{message[0]};
  if (!message[2].is_null()) order.bind = message[2].get<Bind>();
  GamePool games;
  for (const Json& task : message[1]) {
    const Game game = task.size() > 3 ? games.get(task[3]) : order.tasks.back().first.game;
    order.tasks.emplace_back(Job{task[0], task[2], game}, Range{task[1], task[2]});
  }
  return order;
}

// A tally is its wins by move, and then its games.
void send_answer(const Answer& answer) {
  Json tallies = Json::array();
  for (const Tally& tally : answer.tallies) {
    tallies.emplace_back(tally.wins_by_move()).push_back(tally.games());
  }
  send(0, {answer.rank, answer.setup, std::move(tallies), answer.note, answer.failure,
           answer.cpu_seconds, answer.placement, answer.effort});
}

std::optional<Answer> try_receive_answer() {
  const std::optional<Json> message = try_receive();
  if (!message) return std::nullopt;
  const Json& list = *message;
  Answer answer{list[0], list[1], {}, list[3], list[4], list[5], list[6], list[7]};
  for (const Json& tally : list[2]) {
    const auto counts = tally.get<std::vector<std::uint64_t>>();
    answer.tallies.emplace_back(std::span(counts).first(counts.size() - 1), counts.back());
  }
  return answer;
}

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
  for (const Stopwatch watch; unanswered_ > 0; next_answer()) {
    if (watch.seconds() > seconds_of_patience) MPI_Abort(MPI_COMM_WORLD, status);
  }
  for (int other = 1; rank_ == 0 && other < ranks_; ++other) send_order(other, std::nullopt);
  MPI_Finalize();
  std::fflush(nullptr);
  std::_Exit(status);  // A usual exit would wait for a launch that was abandoned.
}

// It makes no MPI calls, so any thread may run it.
Answer Cluster::carry_out(const Order& order, const std::function<void(double)>& tick) {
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

// A benchmark's setups take turns, so each keeps its runner.
Runner& Cluster::runner_for(const Order& order, Answer& answer) {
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
