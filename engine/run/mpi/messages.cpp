#include "run/mpi/messages.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace ttt::mpi {

Packet& Packet::put(std::uint64_t number) {
  words.push_back(number);
  return *this;
}

Packet& Packet::put(std::string_view text) {
  put(text.size());
  for (const char c : text) put(std::uint64_t{static_cast<unsigned char>(c)});
  return *this;
}

std::string Packet::text() {
  std::string text(number(), '\0');
  for (char& c : text) c = static_cast<char>(number());
  return text;
}

Packet& Packet::put(const Setup& setup) {
  return put(setup.threads.value_or(0)).put(setup.simd.value_or(""));
}

Setup Packet::setup() {
  Setup setup;
  if (const auto threads = static_cast<int>(number()); threads > 0) setup.threads = threads;
  if (const std::string simd = text(); !simd.empty()) setup.simd = simd;
  return setup;
}

Packet& Packet::put(const Task& task) {
  const bool is_new_game = std::exchange(game_, task.job.game) != task.job.game;
  put(is_new_game ? 1 : 0);
  if (const Board& start = task.job.start(); is_new_game) {
    put(size_text(start.size())).put(start.in_a_row()).put(position_text(start));
  }
  return put(task.job.seed).put(task.range.first).put(task.range.end);
}

Task Packet::task() {
  if (number() != 0) {
    GameChoice choice;
    choice.size = parse_size(text());
    choice.in_a_row = static_cast<int>(number());
    if (const std::string marks = text(); !marks.empty()) choice.position = parse_position(marks);
    game_ = make_game(choice);
  }
  const std::uint64_t seed = number();
  const Range range{number(), number()};
  return {{game_, seed, range.end}, range};
}

Packet& Packet::put(const Tally& tally) {
  put(tally.wins_by_move().size());
  for (const std::uint64_t wins : tally.wins_by_move()) put(wins);
  return put(tally.draws());
}

Tally Packet::tally() {
  std::vector<std::uint64_t> wins(number());
  for (std::uint64_t& count : wins) count = number();
  return make_tally(wins, number());
}

void send(int rank, Subject subject, const Packet& packet) {
  MPI_Send(packet.words.data(), static_cast<int>(packet.words.size()), MPI_UINT64_T, rank,
           static_cast<int>(subject), MPI_COMM_WORLD);
}

std::optional<Message> try_receive() {
  int has_come = 0;
  MPI_Status status;
  // Open MPI looks first and only then fetches what has arrived, so one probe may be a step behind.
  for (int probe = 0; probe < 2 && has_come == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &status);
  }
  if (has_come == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_UINT64_T, &size);
  Message message{status.MPI_SOURCE, static_cast<Subject>(status.MPI_TAG), {}};
  message.packet.words.resize(size);
  MPI_Recv(message.packet.words.data(), size, MPI_UINT64_T, status.MPI_SOURCE, status.MPI_TAG,
           MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return message;
}

Message receive() {
  using std::chrono::microseconds;
  for (microseconds pause(50);; pause = std::min(pause * 9 / 8, microseconds(5000))) {
    if (std::optional<Message> message = try_receive()) return *std::move(message);
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace ttt::mpi
