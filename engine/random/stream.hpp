#pragma once

#include <array>
#include <cstdint>
#include <pcg_random.hpp>
#include <utility>

// A job's random words, as docs/stream.md defines them. Their values may never change.
namespace ttt {

/// Consecutive moves whose digits all come from one word.
struct Batch {
  int first_move = 0;
  int end_move = 0;
  std::uint32_t product = 1;    ///< Of the moves' ranges.
  std::uint32_t threshold = 0;  ///< 2^32 mod product.

  [[nodiscard]] constexpr bool accepts(std::uint32_t word) const {
    return word * product >= threshold;
  }
};

/// The batch that starts at `first_move` of a game with `cells` empty cells.
constexpr Batch batch_from(int first_move, int cells) {
  constexpr std::uint64_t largest_product = 1 << 24;
  std::uint64_t product = 1;
  int move = first_move;
  while (move < cells && product * (cells - move) <= largest_product) product *= cells - move++;
  return {first_move, move, static_cast<std::uint32_t>(product),
          static_cast<std::uint32_t>((std::uint64_t{1} << 32) % product)};
}

/// How the moves of a game are cut into batches. That depends only on how many cells are empty, so
/// the batch after this one is the first of a game with `moves` fewer.
struct FirstBatch {
  std::uint16_t moves = 0;
  std::uint16_t batches = 0;  ///< In the whole game.
  std::uint32_t product = 1;
  std::uint32_t threshold = 0;
};
extern const std::array<FirstBatch, 64 * 64 + 1> first_batches;  ///< By the empty cells.

/// As `batch_from`, but from that table.
inline Batch look_up_batch(int first_move, int cells) {
  const FirstBatch& batch = first_batches[cells - first_move];
  return {first_move, first_move + batch.moves, batch.product, batch.threshold};
}

/// Takes the next digit, uniform below `range`, out of `word`.
constexpr int take_digit(std::uint32_t& word, int range) {
  const std::uint64_t scaled = std::uint64_t{word} * static_cast<std::uint32_t>(range);
  word = static_cast<std::uint32_t>(scaled);
  return static_cast<int>(scaled >> 32);
}

/// A fixed number of the generator's steps, taken in one.
struct Leap {
  std::uint64_t multiplier;
  std::uint64_t increment;

  constexpr std::uint64_t operator()(std::uint64_t state) const {
    return state * multiplier + increment;
  }
  [[nodiscard]] constexpr Leap then(Leap next) const {
    return {multiplier * next.multiplier, next(increment)};
  }
};

/// Of the generator whose increment is 1: for each hexadecimal place, each digit's leap.
inline constexpr auto unit_leaps = [] {
  std::array<std::array<Leap, 16>, 16> all{};
  Leap place{pcg_detail::default_multiplier<std::uint64_t>::multiplier(), 1};
  for (auto& by_digit : all) {
    Leap leap{1, 0};
    for (Leap& entry : by_digit) entry = std::exchange(leap, leap.then(place));
    place = leap;
  }
  return all;
}();

/// So many steps of that generator. With another increment, the leap's own is so many times as
/// large.
constexpr Leap unit_leap(std::uint64_t steps) {
  Leap leap = unit_leaps[0][steps % 16];
  for (int place = 1; (steps /= 16) != 0; ++place) leap = leap.then(unit_leaps[place][steps % 16]);
  return leap;
}

/// The SplitMix64 finaliser.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

class Stream {
 public:
  explicit Stream(std::uint64_t seed)
      : key_a_(mix(seed + golden_gamma)), key_b_(mix(seed + 2 * golden_gamma)) {}

  /// A generator whose next output is word `index`.
  [[nodiscard]] pcg32 from(std::uint64_t index) const;
  /// What stands in for word `index` when `batch` does not accept it.
  [[nodiscard]] std::uint32_t replacement(std::uint64_t index, const Batch& batch) const;

  /// A number below `range`, from `word`, which is word `index`. This is Lemire's method: only a
  /// word that comes near rejection costs a division.
  [[nodiscard]] int pick(std::uint32_t word, std::uint64_t index, std::uint32_t range) const {
    const std::uint64_t scaled = std::uint64_t{word} * range;
    if (static_cast<std::uint32_t>(scaled) < range) [[unlikely]]
      return careful_pick(word, index, range);
    return static_cast<int>(scaled >> 32);
  }

  // Kernels step the generator themselves.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> keys() const { return {key_a_, key_b_}; }
  [[nodiscard]] std::uint64_t state_at(std::uint64_t index) const {
    constexpr Leap one_step = unit_leap(1);
    const std::uint64_t first = leap(one_step)(key_a_ + 2 * key_b_ + 1);
    return index == 0 ? first : leap(index)(first);
  }
  [[nodiscard]] Leap leap(std::uint64_t words) const { return leap(unit_leap(words)); }
  [[nodiscard]] Leap leap(Leap unit) const {
    return {unit.multiplier, unit.increment * (2 * key_b_ + 1)};
  }
  static std::uint32_t word_of(std::uint64_t state) {
    return pcg_detail::xsh_rr_mixin<std::uint32_t, std::uint64_t>::output(state);
  }

 private:
  static constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

  [[nodiscard]] int careful_pick(std::uint32_t word, std::uint64_t index,
                                 std::uint32_t range) const;

  std::uint64_t key_a_;
  std::uint64_t key_b_;
};

/// Walks through the words of games that are not plain. Each move owns two: the first picks among
/// the moves, and the second says whether the player follows its policy.
class MoveStream {
 public:
  static constexpr std::uint64_t words_per_move = 2;

  struct Move {
    std::uint64_t index;  ///< Of its first word,
    std::uint64_t state;  ///< and the generator's there.
  };

  /// For a start with `cells` empty cells.
  MoveStream(const Stream& stream, int cells)
      : stream_(stream),
        words_per_game_(words_per_move * cells),
        to_next_word_(stream.leap(1)),
        to_next_move_(stream.leap(words_per_move)),
        to_next_game_(stream.leap(words_per_game_)) {}

  [[nodiscard]] Move first_move_of(std::uint64_t game) const {
    return {game * words_per_game_, stream_.state_at(game * words_per_game_)};
  }
  [[nodiscard]] Move next_move(Move move) const {
    return {move.index + words_per_move, to_next_move_(move.state)};
  }
  [[nodiscard]] Move in_next_game(Move move) const {
    return {move.index + words_per_game_, to_next_game_(move.state)};
  }

  [[nodiscard]] int pick(Move move, std::uint32_t range) const {
    return stream_.pick(Stream::word_of(move.state), move.index, range);
  }
  /// Whether the second word says yes, which it does `chance` times in `range`.
  [[nodiscard]] bool says_yes(Move move, std::uint32_t chance, std::uint32_t range) const {
    if (chance == range) return true;
    const std::uint32_t word = Stream::word_of(to_next_word_(move.state));
    return std::cmp_less(stream_.pick(word, move.index + 1, range), chance);
  }

 private:
  Stream stream_;
  std::uint64_t words_per_game_;
  Leap to_next_word_;
  Leap to_next_move_;
  Leap to_next_game_;
};

}  // namespace ttt
