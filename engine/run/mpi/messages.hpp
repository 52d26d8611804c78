#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "run/runner.hpp"

// What ranks say to each other. Rank 0 gives orders, and each gets one answer.
namespace ttt::mpi {

enum class Subject : std::uint8_t {
  order,    ///< A setup and some tasks. Answered by the number of threads, and the tallies.
  dismiss,  ///< Not answered.
  answer,
  failure,  ///< In place of an answer.
};

/// Numbers and texts, read back in the order in which they were put.
class Packet {
 public:
  Packet& put(std::uint64_t number);
  Packet& put(std::string_view text);
  Packet& put(const Setup& setup);
  Packet& put(const Task& task);
  Packet& put(const Tally& tally);

  [[nodiscard]] bool has_more() const { return read_ < words.size(); }
  std::uint64_t number() { return words.at(read_++); }
  std::string text();
  Setup setup();
  Task task();
  Tally tally();

  std::vector<std::uint64_t> words;

 private:
  std::size_t read_ = 0;
  std::shared_ptr<const Game> game_;  // The last task's. A run of tasks names its game once.
};

struct Message {
  int rank = 0;  ///< The sender's.
  Subject subject = Subject::answer;
  Packet packet;
};

void send(int rank, Subject subject, const Packet& packet = {});
std::optional<Message> try_receive();
/// Sleeps while it waits, where MPI_Recv would spin.
Message receive();

}  // namespace ttt::mpi
