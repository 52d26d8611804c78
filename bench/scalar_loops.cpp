// The loops that a good programmer would write for one variant each, as fast as we could make them.
// The compiler knows their sizes, and their generator is quicker than ours and cannot jump.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "timing.hpp"

#ifdef __x86_64__
#include <immintrin.h>

// The loops are offered only on a CPU that has these.
#define TTT_BIT_TRICKS __attribute__((target("bmi,bmi2,popcnt")))

namespace ttt::bench {
namespace {

using Bits = std::uint64_t;

// Lehmer's generator. Each word gives several digits, with a bias too small for any run to show.
class Digits {
 public:
  void refill() { word_ = static_cast<Bits>((state_ *= 0xda942042e4dd58b5) >> 64); }
  unsigned below(Bits range) {
    const __uint128_t product = __uint128_t{word_} * range;
    word_ = static_cast<Bits>(product);
    return static_cast<unsigned>(product >> 64);
  }

 private:
  __uint128_t state_ = 0x853c49e6748fea9b;
  Bits word_ = 0;
};

// Each `play` returns 1 if X wins, 2 if O wins, and 0 for a draw.

// Each line counts its marks in four bits of one word, and a full one reaches 8. All moves are
// made, since a branch that ends the game costs more.
template <int side>
struct LineCounters {
  static constexpr int cells = side * side;
  static constexpr Bits each_line = 0x1111'1111'1111'1111 >> 4 * (16 - 2 * side - 2);
  static constexpr auto lines_through = [] {
    std::array<Bits, cells> all{};
    for (int cell = 0; cell < cells; ++cell) {
      const int row = cell / side;
      const int column = cell % side;
      all[cell] = Bits{1} << 4 * row | Bits{1} << 4 * (side + column) |
                  Bits{row == column} << 8 * side |
                  Bits{row + column == side - 1} << (8 * side + 4);
    }
    return all;
  }();

  TTT_BIT_TRICKS int play(Digits& digits) {
    std::array counters{(8 - side) * each_line, (8 - side) * each_line};
    unsigned wins = 1U << cells;  // A bit for each move after which its maker has a line.
#pragma GCC unroll 16
    for (int move = 0; move < cells; ++move) {
      if (move % 9 == 0) digits.refill();
      std::swap(deck[move], deck[move + (move + 1 < cells ? digits.below(cells - move) : 0)]);
      counters[move % 2] += deck[move];
      if (move >= 2 * side - 2) wins |= unsigned{(counters[move % 2] & 8 * each_line) != 0} << move;
    }
    const int first = std::countr_zero(wins);
    return first == cells ? 0 : 1 + first % 2;
  }

  std::array<Bits, cells> deck = lines_through;
};

// Four in a row, on a bitboard with an empty bit above each column.
template <int width, int height, bool has_gravity>
struct Bitboard {
  static constexpr Bits bottom = ((Bits{1} << width * (height + 1)) - 1) / ((2 << height) - 1);
  static constexpr Bits board = bottom * ((1 << height) - 1);

  TTT_BIT_TRICKS static int play(Digits& digits) {
    std::array<Bits, 2> marks{};
    Bits legal = has_gravity ? bottom : board;
#pragma GCC unroll 64
    for (int move = 0; move < width * height; ++move) {
      if (move % (has_gravity ? 12 : 6) == 0) digits.refill();
      const int open_columns = move < height ? width : std::popcount(legal);
      const int moves = has_gravity ? open_columns : width * height - move;
      const Bits cell = _pdep_u64(Bits{1} << digits.below(moves), legal);
      legal = has_gravity ? (legal + cell) & board : legal ^ cell;
      const Bits own = marks[move % 2] |= cell;
      Bits fours = 0;
      for (const int step : {1, height, height + 1, height + 2}) {
        const Bits pairs = own & own >> step;
        fours |= pairs & pairs >> 2 * step;
      }
      if (move >= 6 && fours != 0) return 1 + move % 2;
    }
    return 0;
  }
};

// Five in a row on 15x15, with a mask for each row, column and diagonal. A card of the deck holds
// its cell's four masks and bits, and all four are searched in one word.
struct Gomoku {
  struct Card {
    std::array<std::uint8_t, 4> masks;
    std::uint16_t column_bit;
    std::uint16_t row_bit;
  };

  Gomoku() {
    for (int cell = 0; cell < 225; ++cell) {
      const int row = cell / 15;
      const int column = cell % 15;
      const std::array masks{row, 15 + column, 30 + row + column, 73 + row - column};
      std::ranges::copy(masks, deck[cell].masks.begin());
      deck[cell].column_bit = static_cast<std::uint16_t>(1 << column);
      deck[cell].row_bit = static_cast<std::uint16_t>(1 << row);
    }
  }

  TTT_BIT_TRICKS int play(Digits& digits) {
    std::array<std::array<std::uint32_t, 88>, 2> masks{};
    for (int move = 0; move < 225;) {
      digits.refill();
#pragma GCC unroll 5
      for (int i = 0; i < 5; ++i, ++move) {
        std::swap(deck[move], deck[move + digits.below(225 - move)]);
        const auto [at, column_bit, row_bit] = deck[move];
        auto& own = masks[move & 1];
        Bits runs = Bits{own[at[0]] |= column_bit} | Bits{own[at[1]] |= row_bit} << 16 |
                    Bits{own[at[2]] |= row_bit} << 32 | Bits{own[at[3]] |= row_bit} << 48;
        runs &= runs >> 1;
        runs &= runs >> 2;
        if ((runs & runs >> 1) != 0) return 1 + move % 2;
      }
    }
    return 0;
  }

  std::array<Card, 225> deck{};
};

template <class Loop>
TTT_BIT_TRICKS void play_games(int games, Digits& kept, std::array<std::uint64_t, 3>& endings) {
  Loop loop;
  Digits digits = kept;
  for (; games > 0; --games) ++endings[loop.play(digits)];
  kept = digits;
}

// X's share shows that a loop plays the game that it stands for.
template <class Loop>
void time_loop(benchmark::State& state) {
  constexpr int games = 1 << 14;
  Digits digits;
  std::array<std::uint64_t, 3> endings{};
  time_in_calls(state, "games", [&] {
    play_games<Loop>(games, digits, endings);
    return games;
  });
  state.counters["x_share"] =
      static_cast<double>(endings[1]) / static_cast<double>(games * state.iterations());
}

}  // namespace
}  // namespace ttt::bench

void ttt::bench::add_scalar_loops() {
  if (!__builtin_cpu_supports("bmi2")) return;
  add("loop/3x3k3", time_loop<LineCounters<3>>);
  add("loop/4x4k4", time_loop<LineCounters<4>>);
  add("loop/7x7k4", time_loop<Bitboard<7, 7, false>>);
  add("loop/15x15k5", time_loop<Gomoku>);
  add("loop/7x6k4g", time_loop<Bitboard<7, 6, true>>);
}
#else
void ttt::bench::add_scalar_loops() {}
#endif
