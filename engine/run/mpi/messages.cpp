// A message is a JSON object in binary form (CBOR).

#include "run/mpi/messages.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "game/game_pool.hpp"

namespace ttt {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setup, threads, simd, device)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placement, host, cpu_model, threads, cpus, exceeds_cpus)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Effort, games, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankEffort, whole, by_thread)

void to_json(nlohmann::json& json, const Tally& tally) {
  json = {{"wins_by_move", tally.wins_by_move()}, {"games", tally.games()}};
}

void from_json(const nlohmann::json& json, Tally& tally) {
  tally = {json.at("wins_by_move").get<std::vector<std::uint64_t>>(), json.at("games")};
}

}  // namespace ttt

namespace ttt::mpi {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer, rank, setup, tallies, note, failure, cpu_seconds,
                                   placement, effort)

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

Json receive() {
  using std::chrono::microseconds;
  for (microseconds pause(50); true; pause = std::min(pause * 9 / 8, microseconds(5000))) {
    if (std::optional<Json> message = try_receive()) return *std::move(message);
    std::this_thread::sleep_for(pause);
  }
}

// Those that differ from the last game's, since a list of lines may be long.
Attributes changed_attributes(const Game& game, const Game& last) {
  Attributes changed;
  for (const Attribute& attribute : all_attributes()) {
    std::string text = game->text_of(attribute);
    if (text != last->text_of(attribute)) changed.emplace(attribute.name, std::move(text));
  }
  return changed;
}

}  // namespace

void send_order(int rank, const std::optional<Order>& order) {
  if (!order) return send(rank, nullptr);
  Json message{{"setup", order->setup}, {"tasks", Json::array()}};
  if (order->bind) message["bind"] = *order->bind;
  Game last;
  for (const auto& [job, range] : order->tasks) {
    Json task{{"seed", job.seed}, {"first", range.first}, {"end", range.end}};
    if (job.game != last) task["changes"] = changed_attributes(job.game, last);
    message["tasks"].push_back(std::move(task));
    last = job.game;
  }
  send(rank, message);
}

std::optional<Order> receive_order() {
  const Json message = receive();
  if (message.is_null()) return std::nullopt;
  Order order{message.at("setup")};
  if (message.contains("bind")) order.bind = message.at("bind").get<Bind>();
  GamePool games;
  Game game;
  Attributes attributes = game.attributes();
  for (const Json& task : message.at("tasks")) {
    if (task.contains("changes")) {
      for (const auto& change : task.at("changes").items())
        attributes[change.key()] = change.value();
      game = games.get(attributes);
    }
    const Range range{task.at("first"), task.at("end")};
    order.tasks.emplace_back(Job{task.at("seed"), range.end, game}, range);
  }
  return order;
}

void send_answer(const Answer& answer) { send(0, answer); }

std::optional<Answer> try_receive_answer() {
  const std::optional<Json> message = try_receive();
  if (!message) return std::nullopt;
  return message->get<Answer>();
}

}  // namespace ttt::mpi
