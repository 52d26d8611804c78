#pragma once

#include <vector>

namespace ttt {

/// Some games, and the time in which their player had work.
struct Effort {
  double games = 0;
  double seconds = 0;

  [[nodiscard]] double games_per_second() const { return seconds > 0 ? games / seconds : 0; }
  void operator+=(Effort more) {
    games += more.games;
    seconds += more.seconds;
  }
};

/// That of one process, and of each of its threads.
struct RankEffort {
  Effort whole{};
  std::vector<Effort> by_thread{};

  void operator+=(const RankEffort& more) {
    whole += more.whole;
    if (by_thread.size() < more.by_thread.size()) by_thread.resize(more.by_thread.size());
    for (std::size_t i = 0; const Effort effort : more.by_thread) by_thread[i++] += effort;
  }
};

}  // namespace ttt
