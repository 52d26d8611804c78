#include "run/mpi/messages.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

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

}  // namespace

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

std::optional<Order> receive_order() {
  using std::chrono::microseconds;
  std::optional<Json> received;
  for (microseconds pause(50); !(received = try_receive()); pause += pause / 8)
    std::this_thread::sleep_for(pause = std::min(pause, microseconds(5000)));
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

}  // namespace ttt::mpi
