#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "game/variant.hpp"
#include "play/kernel_set.hpp"
#include "ttt/error.hpp"

namespace ttt::test {

/// Each fuzzer defines this. To throw an `Error` is a fine answer to most bytes.
void fuzz(std::string_view bytes);

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline void require_alike_on_targets(const Game& game) {
  const auto play_on = [&](std::string_view target) {
    return KernelCache(find_target(target)).of(game->rules, 64)->play(game->start, 1, {0, 64});
  };
  require(play_on("") == play_on("reference"));
}

template <class Action>
void without_refusal(const Action& action) {
  try {
    action();
  } catch (const Error&) {
    std::abort();
  }
}

}  // namespace ttt::test
