#pragma once

#include <cstdint>
#include <span>

#include "random/stream.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// The seed of each board of an evaluation.
class BoardSeeds {
 public:
  /// Throws unless `how` has at most one kind of seed, and a list has one for each board.
  BoardSeeds(const Evaluation& how, std::size_t boards);

  [[nodiscard]] std::uint64_t of(std::size_t board) const {
    return listed_.empty() ? first_ + mix(board) : listed_[board];
  }

 private:
  std::span<const std::uint64_t> listed_;
  std::uint64_t first_ = 0;
};

}  // namespace ttt
