#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ttt {

/// The numbers that glibc's `srand(seed)` and `rand()` give, on any platform.
class LabRandom {
 public:
  explicit constexpr LabRandom(std::uint32_t seed) {
    constexpr std::int64_t modulus = (std::int64_t{1} << 31) - 1;
    std::int64_t value = static_cast<std::int32_t>(seed == 0 ? 1 : seed);
    while (count_ < long_lag) {
      push(static_cast<std::uint32_t>(value));
      value = (16807 * value % modulus + modulus) % modulus;
    }
    while (count_ < long_lag + short_lag) push(back(long_lag));
    while (count_ < warm_up) (*this)();
  }

  constexpr std::uint32_t operator()() {
    push(back(short_lag) + back(long_lag));
    return back(1) >> 1;
  }

 private:
  static constexpr std::size_t short_lag = 3;
  static constexpr std::size_t long_lag = 31;
  static constexpr std::size_t warm_up = 344;

  [[nodiscard]] constexpr std::uint32_t back(std::size_t lag) const {
    return recent_[(count_ - lag) % recent_.size()];
  }
  constexpr void push(std::uint32_t value) { recent_[count_++ % recent_.size()] = value; }

  std::array<std::uint32_t, 32> recent_{};
  std::size_t count_ = 0;
};

}  // namespace ttt
