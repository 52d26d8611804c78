#pragma once

#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

#include "play/kernels/line_masks.hpp"

// The legal moves of a game under way, in the stream's order: once with gravity, and once without.
namespace ttt {

/// With gravity, each file has one until it is full.
class FallingMoves {
 public:
  FallingMoves(const Files& files, const Board& start) : length_(files.length) {
    height_.fill(static_cast<std::uint16_t>(length_));
    for (const int cell : start.legal_moves()) {
      const auto [file, place] = files.spot_of(cell);
      open_[count_++] = static_cast<std::uint16_t>(file);
      height_[file] = static_cast<std::uint16_t>(place);
    }
  }

  void reset_to(const FallingMoves& start) { *this = start; }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] Spot nth(int n) const { return {open_[n], height_[open_[n]]}; }
  /// A bit for each place.
  [[nodiscard]] std::uint64_t in_file(std::size_t file) const {
    return std::uint64_t{height_[file] < length_} << height_[file] % 64;
  }

  void take(Spot spot) {
    assert(spot.place == height_[spot.file] && std::cmp_less(spot.place, length_));
    if (++height_[spot.file] < length_) [[likely]]
      return;
    count_ = static_cast<std::uint32_t>(
        std::remove(open_.begin(), open_.begin() + count_, spot.file) - open_.begin());
  }

 private:
  int length_;
  std::uint32_t count_ = 0;
  std::array<std::uint16_t, Size::longest_side> open_{};  // Files.
  std::array<std::uint16_t, Size::longest_side> height_{};
};

/// Without gravity, they are the empty cells. Running counts find a file, and its list the place.
class FreeMoves {
 public:
  FreeMoves(const Files& files, const Board& start) : files_(files.count), length_(files.length) {
    before_.fill(INT16_MAX);
    for (int file = 0, cell = 0; file < files_; ++file) {
      before_[file] = static_cast<std::int16_t>(count_);
      for (int place = 0; place < length_; ++place) {
        const std::uint32_t is_empty = start.at(cell++) == Mark::none ? 1 : 0;
        by_file_[file].places[count_ - before_[file]] = static_cast<std::int8_t>(place);
        by_file_[file].empty |= std::uint64_t{is_empty} << place;
        count_ += is_empty;
      }
    }
  }

  void reset_to(const FreeMoves& start) {
    count_ = start.count_;
    before_ = start.before_;
    std::copy_n(start.by_file_.begin(), files_, by_file_.begin());
  }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::uint64_t in_file(std::size_t file) const { return by_file_[file].empty; }

  [[nodiscard]] Spot nth(int n) const {
    Counts later{};  // Less one for each file that starts after that cell.
    int files = 0;
    for (; files < files_; files += 8)
      later += load<Counts>(&before_[files]) > static_cast<std::int16_t>(n);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(-later);
    const std::size_t file = files - 1 - ((low + high) * 0x0001'0001'0001'0001 >> 48);
    return {file, static_cast<std::size_t>(by_file_[file].places[n - before_[file]])};
  }

  void take(Spot spot) {
    auto& [empty, places] = by_file_[spot.file];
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
    Counts files{0, 1, 2, 3, 4, 5, 6, 7};
    for (int first = 0, end = files_; first < end; first += 8, files += 8) {
      const Counts fewer =
          load<Counts>(&before_[first]) + (files > static_cast<std::int16_t>(spot.file));
      std::memcpy(&before_[first], &fewer, sizeof fewer);
    }
  }

 private:
  using Counts [[gnu::vector_size(16)]] = std::int16_t;
  using Places [[gnu::vector_size(16)]] = std::int8_t;

  struct File {
    std::uint64_t empty = 0;  // A bit for each place,
    std::array<std::int8_t, Size::longest_side + 8>
        places{};  // and those in order, before any others.
  };

  template <class Vector>
  static Vector load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
  }

  int files_;
  int length_;
  std::uint32_t count_ = 0;
  std::array<std::int16_t, Size::longest_side> before_{};  // The empty cells in all earlier files.
  std::array<File, Size::longest_side> by_file_{};
};

}  // namespace ttt
