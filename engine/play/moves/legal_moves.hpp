#pragma once

#include <bit>
#include <cassert>
#include <cstring>
#include <numeric>
#include <utility>

#include "play/line_masks.hpp"

// The legal moves of a game under way, in the stream's order: once with gravity, and once without.
namespace ttt {

/// With gravity, each strip has one until it is full.
class FallingMoves {
 public:
  /// On the empty board.
  explicit FallingMoves(const Strips& strips) : length_(strips.length), count_(strips.count) {
    std::iota(open_.begin(), open_.end(), 0);
  }

  void reset_to(const FallingMoves& start) { *this = start; }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] Spot nth(int n) const { return {open_[n], height_[open_[n]]}; }
  /// A bit for each place.
  [[nodiscard]] std::uint64_t in_strip(std::size_t strip) const {
    return std::uint64_t{height_[strip] < length_} << height_[strip] % 64;
  }

  void take(Spot spot) {
    assert(spot.place == height_[spot.strip] && std::cmp_less(spot.place, length_));
    if (++height_[spot.strip] < length_) [[likely]]
      return;
    count_ = static_cast<std::uint32_t>(
        std::remove(open_.begin(), open_.begin() + count_, spot.strip) - open_.begin());
  }

 private:
  int length_;
  std::uint32_t count_;
  std::array<std::uint16_t, Size::longest_side> open_{};  // Strips.
  std::array<std::uint16_t, Size::longest_side> height_{};
};

/// Without gravity, they are the empty cells. Running counts find a strip, and its list the place.
class FreeMoves {
 public:
  /// On the empty board.
  explicit FreeMoves(const Strips& strips) : strips_(strips.count), length_(strips.length) {
    before_.fill(INT16_MAX);
    for (int strip = 0; strip < strips_; ++strip, count_ += length_) {
      before_[strip] = static_cast<std::int16_t>(count_);
      by_strip_[strip].empty = ~std::uint64_t{0} >> (64 - length_);
      std::iota(by_strip_[strip].places.begin(), by_strip_[strip].places.begin() + length_, 0);
    }
  }

  void reset_to(const FreeMoves& start) {
    count_ = start.count_;
    before_ = start.before_;
    std::copy_n(start.by_strip_.begin(), strips_, by_strip_.begin());
  }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::uint64_t in_strip(std::size_t strip) const { return by_strip_[strip].empty; }

  [[nodiscard]] Spot nth(int n) const {
    Counts later{};  // Less one for each strip that starts after that cell.
    int strips = 0;
    for (; strips < strips_; strips += 8)
      later += load<Counts>(&before_[strips]) > static_cast<std::int16_t>(n);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(-later);
    const std::size_t strip = strips - 1 - ((low + high) * 0x0001'0001'0001'0001 >> 48);
    return {strip, static_cast<std::size_t>(by_strip_[strip].places[n - before_[strip]])};
  }

  void take(Spot spot) {
    auto& [places, empty] = by_strip_[spot.strip];
    assert((empty >> spot.place & 1) != 0);
    empty ^= std::uint64_t{1} << spot.place;
    --count_;
    // In both loops, a comparison gives -1 where it holds.
    for (int first = 0, length = length_; first < length; first += 16) {
      const auto these = load<Places>(&places[first]);
      const Places stays = these < static_cast<std::int8_t>(spot.place);
      const Places closed_up = (these & stays) | (load<Places>(&places[first + 1]) & ~stays);
      std::memcpy(&places[first], &closed_up, sizeof closed_up);
    }
    Counts strips{0, 1, 2, 3, 4, 5, 6, 7};
    for (int first = 0, end = strips_; first < end; first += 8, strips += 8) {
      const Counts fewer =
          load<Counts>(&before_[first]) + (strips > static_cast<std::int16_t>(spot.strip));
      std::memcpy(&before_[first], &fewer, sizeof fewer);
    }
  }

 private:
  using Counts [[gnu::vector_size(16)]] = std::int16_t;
  using Places [[gnu::vector_size(16)]] = std::int8_t;

  struct Strip {
    alignas(Places) std::array<std::int8_t,
                               Size::longest_side + 8> places{};  // The empty ones first, in order.
    std::uint64_t empty = 0;                                      // A bit for each place.
  };

  template <class Vector>
  static Vector load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
  }

  int strips_;
  int length_;
  std::uint32_t count_ = 0;
  // The empty cells in all earlier strips. Each move reads what the last one wrote, which is slow
  // for a vector that straddles two of the cache's lines.
  alignas(Counts) std::array<std::int16_t, Size::longest_side> before_{};
  std::array<Strip, Size::longest_side> by_strip_{};
};

}  // namespace ttt
