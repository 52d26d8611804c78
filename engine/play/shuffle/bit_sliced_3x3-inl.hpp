// The lab's game, bit-sliced: one game per bit of a vector. docs/methods.md follows one through.
//
//   fraction      what is left of the word, as a number from 0 to 1; each digit is cut off its top
//   digits[j][d]  the games in which move j of the Fisher-Yates shuffle swaps places j and j + d
//   by_o[c]       the games in which O has cell c once the board is full
//   after_6[c]    those in which it is marked later than move 6, and after_8 likewise
//   line_by[i]    games with a line by move 5 + i; each is in the entry for its first line

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>
#include <utility>
#include <vector>

#include "play/kernel.hpp"

#if defined(TTT_BIT_SLICED_3X3_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TTT_BIT_SLICED_3X3_INL
#undef TTT_BIT_SLICED_3X3_INL
#else
#define TTT_BIT_SLICED_3X3_INL
#endif

#include "play/simd/bit_sliced_words-inl.hpp"
#include "play/simd/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ttt::HWY_NAMESPACE::bit_sliced_3x3 {

inline constexpr int cells = 9;
inline constexpr Batch batch = batch_from(0, cells);
static_assert(batch.end_move == cells, "one word deals a whole game");

/// `digits[j][d]` holds the games in which move j's digit is d.
using Digits = std::array<Sliced<cells>, cells - 1>;

// Multiplies `fraction` by `range`, and takes the whole part off as a digit. Each range is a power
// of two, times 1 or 2^s + 1 or 2^s - 1: at most one addition.
template <unsigned range, std::size_t bits>
HWY_INLINE auto take_digit(const Sliced<bits>& fraction, Sliced<cells>& digit) {
  constexpr int twos = std::countr_zero(range);
  constexpr unsigned odd = range >> twos;
  constexpr bool adds = std::has_single_bit(odd - 1);
  constexpr int shift = std::countr_zero(adds ? odd - 1 : odd + 1);
  constexpr int digit_bits = std::bit_width(range - 1);
  constexpr int rest_bits = bits - twos;

  const auto at = [&](int bit)
                      HWY_ATTR { return bit >= 0 && bit < int{bits} ? fraction[bit] : no_games(); };
  Sliced<rest_bits> rest;
  Sliced<digit_bits> whole;
  Plane carry = no_games();
  TTT_UNROLL
  for (int bit = 0; bit < rest_bits + digit_bits; ++bit) {
    Plane& product = bit < rest_bits ? rest[bit] : whole[bit - rest_bits];
    if constexpr (odd == 1) {
      product = at(bit);
    } else if constexpr (odd == 3) {
      // In x + 2x, a bit is x[i] ^ x[i-1] ^ carry. Here `carry` holds those last two together.
      product = hn::Xor(at(bit), carry);
      carry = hn::AndNot(carry, hn::Xor(at(bit), at(bit - 1)));
    } else {
      product = add_bits<adds>(at(bit - shift), at(bit), carry);
    }
  }

  // Decodes it. A 0 bit needs no test where a 1 would put the value out of range.
  TTT_UNROLL
  for (unsigned value = 0; value < range; ++value) {
    digit[value] = all_games();
    TTT_UNROLL
    for (int bit = digit_bits - 1; bit >= 0; --bit) {
      if ((value >> bit & 1) != 0) {
        digit[value] = hn::And(whole[bit], digit[value]);
      } else if ((value | 1U << bit) < range) {
        digit[value] = hn::AndNot(whole[bit], digit[value]);
      }
    }
  }
  return rest;
}

// Takes every move's digit. Returns the games whose word is accepted.
template <int move = 0, std::size_t bits>
HWY_INLINE Plane deal(const Sliced<bits>& fraction, Digits& digits) {
  if constexpr (move < cells - 1) {
    return deal<move + 1>(take_digit<cells - move>(fraction, digits[move]), digits);
  } else {  // What is left is the top of word * 9! mod 2^32; the bits below it are 0.
    constexpr std::uint32_t threshold = batch.threshold >> (32 - bits);
    Plane at_least = all_games();
    TTT_UNROLL
    for (std::size_t bit = 0; bit < bits; ++bit) {
      at_least = (threshold >> bit & 1) != 0 ? hn::And(fraction[bit], at_least)
                                             : hn::Or(fraction[bit], at_least);
    }
    return at_least;
  }
}

inline bool has_one_value_each(const Digits& digits) {
  for (int move = 0; move < cells - 1; ++move) {
    Plane seen = no_games();
    for (int value = 0; value < cells - move; ++value) {
      if (!is_empty(hn::And(seen, digits[move][value]))) return false;
      seen = hn::Or(seen, digits[move][value]);
    }
    if (!is_empty(hn::Not(seen))) return false;
  }
  return true;
}

/// For each cell, the games in which one of `moves` marks it. Bit j of `moves` is move j + 1.
/// The swaps run from last to first, which carries each move's label to its cell.
template <unsigned moves>
HWY_INLINE Sliced<cells> marked_by(const Digits& digits) {
  const auto is_chosen = [](int move) { return (moves >> move & 1) != 0; };
  Sliced<cells> marked;
  marked[cells - 1] = is_chosen(cells - 1) ? all_games() : no_games();
  TTT_UNROLL
  for (int move = cells - 2; move >= 0; --move) {
    // A swap keeps the number of labels, so their parity tells what came to place `move`.
    marked[move] = std::popcount(moves >> move) % 2 != 0 ? all_games() : no_games();
    TTT_UNROLL
    for (int other = move + 1; other < cells; ++other) {
      const Plane swaps = digits[move][other - move];
      marked[other] =
          is_chosen(move) ? hn::Or(swaps, marked[other]) : hn::AndNot(swaps, marked[other]);
      marked[move] = hn::Xor(marked[move], marked[other]);
    }
  }
  return marked;
}

class Scoreboard {
 public:
  Scoreboard() { over_by_.fill(no_games()); }

  /// Plays the games in `wanted`. Returns those it left out because their word is rejected.
  HWY_NOINLINE TTT_REORDER Plane play(const Sliced<32>& words, Plane wanted) {
    Digits digits;
    const Plane accepted = deal(words, digits);
    assert(has_one_value_each(digits));
    const Sliced<cells> by_o = marked_by<0b010101010>(digits);
    const Sliced<cells> after_6 = marked_by<0b111000000>(digits);
    const Sliced<cells> after_8 = marked_by<0b100000000>(digits);
    assert(is_empty(hn::AndNot(after_6[0], after_8[0])));

    // A line needs three marks of one player, so the first can come at move 5.
    Sliced<endings> line_by;
    line_by.fill(no_games());
    const auto look_along = [&](int first, int step) HWY_ATTR {
      const auto in_any = [&](const Sliced<cells>& planes) HWY_ATTR {
        return hn::Or(hn::Or(planes[first], planes[first + step]), planes[first + 2 * step]);
      };
      const auto note = [&](int move, Plane games) HWY_ATTR {
        line_by[move - first_ending] = hn::Or(line_by[move - first_ending], games);
      };
      const Plane x_line = hn::Not(in_any(by_o));
      const Plane o_line =
          hn::And(hn::And(by_o[first], by_o[first + step]), by_o[first + 2 * step]);
      note(5, hn::AndNot(in_any(after_6), x_line));
      note(6, hn::AndNot(in_any(after_6), o_line));
      note(7, hn::AndNot(in_any(after_8), x_line));
      note(8, o_line);
      note(9, x_line);
    };
    TTT_UNROLL
    for (int i = 0; i < 3; ++i) {
      look_along(3 * i, 1);
      look_along(i, 3);
    }
    look_along(0, 4);
    look_along(2, 2);

    const Plane played = hn::And(accepted, wanted);
    Plane over = no_games();
    TTT_UNROLL
    for (int i = 0; i < endings; ++i) {
      over = hn::Or(over, hn::And(line_by[i], played));
      over_by_[i] = hn::Add(over_by_[i], count_games(over));
    }
    return hn::AndNot(accepted, wanted);
  }

  /// Plays one game for each of `words`, which must be accepted ones.
  void play(std::span<const std::uint32_t> words) {
    for (std::size_t first = 0; first < words.size(); first += plane_games) {
      const auto some = words.subspan(first, std::min(plane_games, words.size() - first));
      play(slice<32>(some), first_games(some.size()));
    }
  }

  void count_lines(const Task& task) const {
    std::uint64_t over_before = 0;
    for (int i = 0; i < endings; ++i) {
      const std::uint64_t over = hn::GetLane(hn::SumOfLanes(d64, over_by_[i]));
      assert(over <= task.range.size());
      task.count_lines(first_ending + i, over - over_before);
      over_before = over;
    }
  }

 private:
  static constexpr int first_ending = 5;
  static constexpr int endings = cells + 1 - first_ending;

  Sliced<endings> over_by_;  // Counts, not planes: the games won by move 5, by move 6, ...
};

HWY_NOINLINE inline void play_task(const Task& task) {
  const Stream stream(task.seed);
  const Range range = task.range;
  Scoreboard board;
  std::vector<std::uint32_t> replacements;
  for_each_plane_of_words(stream, range, [&](std::uint64_t first, const auto& words) HWY_ATTR {
    for_each_game(board.play(words, first_games(range.end - first)), [&](std::size_t game) {
      replacements.push_back(stream.replacement(first + game, batch));
    });
    if (replacements.size() >= plane_games) board.play(std::exchange(replacements, {}));
  });
  board.play(replacements);
  board.count_lines(task);
}

class BitSliced3x3Kernel final : public Kernel {
 public:
  static bool knows(const KernelContext& context) {
    const Rules& rules = context.rules;
    return rules.shape == Shape() && rules.turns.alternate() && rules.are_plain() &&
           rules.use_stream();
  }
  explicit BitSliced3x3Kernel(const KernelContext& context) : Kernel(context, "bit_sliced_3x3") {}

  [[nodiscard]] std::optional<Cost> cost(const Workload& load) const override {
    if (!load.starts_empty(context_.rules)) return std::nullopt;
    return Cost{.game_ns = 150.0 / plane_games, .task_ns = 17'000, .fewest_games = 1 << 18};
  }

  void play(std::span<const Task> tasks, const OnProgress& /*on_progress*/) const override {
    for (const Task& task : tasks) play_task(task);
  }
};

inline std::uint64_t count_odd_words(const Stream& stream, Range range) {
  Plane odd = no_games();
  for_each_plane_of_words(stream, range, [&](std::uint64_t first, const auto& words) HWY_ATTR {
    Plane parity = no_games();
    for (const Plane& bit : words) parity = hn::Xor(parity, bit);
    odd = hn::Add(odd, count_games(hn::And(parity, first_games(range.end - first))));
  });
  return hn::GetLane(hn::SumOfLanes(d64, odd));
}

}  // namespace ttt::HWY_NAMESPACE::bit_sliced_3x3
HWY_AFTER_NAMESPACE();

#endif
