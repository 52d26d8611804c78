#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "ttt/error.hpp"

namespace ttt::test {

/// Each fuzzer defines this. To throw an `Error` is a fine answer to most bytes.
void fuzz(std::string_view bytes);

inline void require(bool holds) {
  if (!holds) std::abort();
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
