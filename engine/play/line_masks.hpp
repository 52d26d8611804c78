#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "play/strips.hpp"

// A board of any size as bit masks: one for each side in each row, column and diagonal. A move
// touches four of them, so it costs the same on every board.
namespace ttt {

/// The four masks through a spot, two to a vector. The first lies along its strip, and has a bit
/// for each place. The others cross the strips, and have a bit for each: straight, falling and
/// rising.
struct Cross {
  using Pair [[gnu::vector_size(16)]] = std::uint64_t;

  [[nodiscard]] std::uint64_t operator[](int i) const { return i < 2 ? low[i] : high[i - 2]; }
  [[nodiscard]] bool is_empty() const { return ((low | high)[0] | (low | high)[1]) == 0; }
  Cross operator&(Cross other) const { return {low & other.low, high & other.high}; }
  Cross operator|(Cross other) const { return {low | other.low, high | other.high}; }
  Cross operator~() const { return {~low, ~high}; }
  Cross operator<<(std::uint64_t bits) const { return {low << bits, high << bits}; }
  Cross operator>>(std::uint64_t bits) const { return {low >> bits, high >> bits}; }

  /// The bits that start a run of so many. The runs double in length.
  [[nodiscard]] Cross runs(int length) const {
    Cross starts = *this;
    for (int done = 1; done < length; done *= 2)
      starts = starts & starts >> std::min(done, length - done);
    return starts;
  }

  [[nodiscard]] bool has_line(int in_a_row) const;

  /// The bits on which one more mark would make a line, as lane_lines-inl.hpp finds them.
  [[nodiscard]] Cross threats(int in_a_row) const {
    Cross run_before = ~Cross();
    Cross all = run_before;
    for (int i = 1; i < in_a_row; ++i) {
      run_before = run_before & *this << i;
      all = run_before | (all & *this >> (in_a_row - i));
    }
    return all;
  }

  Pair low{};
  Pair high{};
};

/// Four to six in a row are the usual games, and as constants they unroll the loops of `find`.
template <class Find>
[[gnu::always_inline]] inline Cross with_length(int in_a_row, const Find& find) {
  if (in_a_row == 4) return find(4);
  if (in_a_row == 5) return find(5);
  return in_a_row == 6 ? find(6) : find(in_a_row);
}

[[gnu::always_inline]] inline bool Cross::has_line(int in_a_row) const {
  return !with_length(in_a_row, [&](int length) { return runs(length); }).is_empty();
}

/// Both sides' masks.
class LineMasks {
 public:
  /// On the empty board. Only the masks that it uses are ever set, since the others are many.
  explicit LineMasks(const Strips& strips) {
    static const LineMasks empty{};
    reset_to(empty, strips);
  }

  void reset_to(const LineMasks& start, const Strips& strips) {
    const int diagonals = strips.count + strips.length - 1;
    std::copy_n(start.along_.begin(), strips.count, along_.begin());
    std::copy_n(start.across_.begin(), strips.length, across_.begin());
    std::copy_n(start.falling_.begin(), diagonals, falling_.begin());
    std::copy_n(&start.rising_[longest - strips.length], diagonals,
                &rising_[longest - strips.length]);
  }

  [[nodiscard]] Cross through(std::size_t side, Spot spot) const {
    const auto [strip, place] = spot;
    return {Cross::Pair{along_[strip][side], across_[place][side]},
            Cross::Pair{falling_[strip + place][side], rising_[longest - 1 + strip - place][side]}};
  }

  /// Returns that side's masks through the spot.
  Cross mark(std::size_t side, Spot spot) {
    const auto [strip, place] = spot;
    const std::uint64_t bit = std::uint64_t{1} << strip;
    return {
        Cross::Pair{along_[strip][side] |= std::uint64_t{1} << place, across_[place][side] |= bit},
        Cross::Pair{falling_[strip + place][side] |= bit,
                    rising_[longest - 1 + strip - place][side] |= bit}};
  }

  void unmark(std::size_t side, Spot spot) {
    const auto [strip, place] = spot;
    const std::uint64_t others = ~(std::uint64_t{1} << strip);
    along_[strip][side] &= ~(std::uint64_t{1} << place);
    across_[place][side] &= others;
    falling_[strip + place][side] &= others;
    rising_[longest - 1 + strip - place][side] &= others;
  }

  /// Where a bit of one of the masks through `spot` lies. Off the board, its place may wrap round.
  static Spot spot_on(int mask, std::size_t bit, Spot spot) {
    if (mask == 0) return {spot.strip, bit};
    return {bit, spot.place + std::array{0, 0, -1, 1}[mask] * (bit - spot.strip)};
  }

 private:
  static constexpr std::size_t longest = Size::longest_side;
  using BySide = std::array<std::uint64_t, 2>;

  LineMasks() = default;

  std::array<BySide, longest> along_;
  std::array<BySide, longest> across_;
  std::array<BySide, 2 * longest> falling_;
  std::array<BySide, 2 * longest> rising_;
};

}  // namespace ttt
