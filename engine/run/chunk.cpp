#include "run/chunk.hpp"

#include <algorithm>

namespace ttt {

void Chunk::fill(const Work& work) {
  games = 0;
  for (Part& part : parts) {
    part.list = {*part.rules, part.tasks.size(), part.most_empty_cells, work.counting};
    work.add_to(part.tasks, part.list);
    if (const std::span open = part.list.open(); !open.empty()) {
      open.front().range.first = std::max(open.front().range.first, part.games.first);
      open.back().range.end = std::min(open.back().range.end, part.games.end);
    }
    games += part.list.games();
  }
}

}  // namespace ttt
