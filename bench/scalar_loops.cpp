// The loops that a good programmer would write for one variant each, as fast as we could make them.
// The compiler knows their sizes, and their generator is quicker than ours and cannot jump.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "timing.hpp"

#include "variants.hpp"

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

// Qubic, with a bit for each cell. A cell is on four lines or on seven.
struct Qubic {
  Qubic() {
    std::array<int, 64> found{};
    for (auto& some : lines_through) some.fill(~Bits{0});  // Nobody ever has all the cells.
    variant_named("4x4x4k4")->rules.shape.for_each_window([&](Window window) {
      Bits line = 0;
      for (const Cell cell : window) line |= Bits{1} << cell;
      for (const Cell cell : window) lines_through[cell][found[cell]++] = line;
    });
  }

  TTT_BIT_TRICKS int play(Digits& digits) const {
    std::array<Bits, 2> lacking{~Bits{0}, ~Bits{0}};
    Bits empty = ~Bits{0};
#pragma GCC unroll 64
    for (int move = 0; move < 64; ++move) {
      if (move % 6 == 0) digits.refill();
      const Bits cell = _pdep_u64(Bits{1} << digits.below(64 - move), empty);
      empty ^= cell;
      const Bits own = lacking[move % 2] ^= cell;
      if (move < 6) continue;
      for (const Bits line : std::span(lines_through[std::countr_zero(cell)]).first<7>()) {
        if ((line & own) == 0) return 1 + move % 2;
      }
    }
    return 0;
  }

  std::array<std::array<Bits, 8>, 64> lines_through{};
};

// For a square board with a mask for each row, column and diagonal. A card holds its cell's four
// masks and bits.
template <int side, class Mask>
struct MaskDeck {
  struct Card {
    std::array<std::uint8_t, 4> masks;
    Mask column_bit;
    Mask row_bit;
  };
  static constexpr int cells = side * side;
  using Masks = std::array<std::array<std::uint32_t, 6 * side - 2>, 2>;

  MaskDeck() {
    for (int cell = 0; cell < cells; ++cell) {
      const int row = cell / side;
      const int column = cell % side;
      const std::array masks{row, side + column, 2 * side + row + column,
                             5 * side - 2 + row - column};
      std::ranges::copy(masks, deck[cell].masks.begin());
      deck[cell].column_bit = static_cast<Mask>(1 << column);
      deck[cell].row_bit = static_cast<Mask>(1 << row);
    }
  }

  Card deal(int move, Digits& digits) {
    std::swap(deck[move], deck[move + digits.below(cells - move)]);
    return deck[move];
  }

  std::array<Card, cells> deck{};
};

// Five in a row on 15x15. All four masks are searched in one word.
struct Gomoku : MaskDeck<15, std::uint16_t> {
  TTT_BIT_TRICKS int play(Digits& digits) {
    Masks masks{};
    for (int move = 0; move < cells;) {
      digits.refill();
#pragma GCC unroll 5
      for (int i = 0; i < 5; ++i, ++move) {
        const auto [at, column_bit, row_bit] = deal(move, digits);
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
};

// Six in a row on 19x19, with the turns XOOX. The masks are searched two to a word.
struct Connect6 : MaskDeck<19, std::uint32_t> {
  TTT_BIT_TRICKS int play(Digits& digits) {
    const auto sixes_in = [](Bits runs) {
      runs &= runs >> 1;
      runs &= runs >> 2;
      return runs & runs >> 2;
    };
    Masks masks{};
    for (int move = 0; move < cells;) {
      digits.refill();
#pragma GCC unroll 4
      for (const int side : {0, 1, 1, 0}) {
        if (move == cells) break;
        const auto [at, column_bit, row_bit] = deal(move++, digits);
        auto& own = masks[side];
        const Bits straight = Bits{own[at[0]] |= column_bit} | Bits{own[at[1]] |= row_bit} << 32;
        const Bits slanting = Bits{own[at[2]] |= row_bit} | Bits{own[at[3]] |= row_bit} << 32;
        if ((sixes_in(straight) | sixes_in(slanting)) != 0) return 1 + side;
      }
    }
    return 0;
  }
};

template <class Loop>
TTT_BIT_TRICKS void play_games(Loop& loop, int games, Digits& kept,
                               std::array<std::uint64_t, 3>& endings) {
  Digits digits = kept;
  for (; games > 0; --games) ++endings[loop.play(digits)];
  kept = digits;
}

// It takes turns with our kernel, and `our_lead` is the median of those pairs. X's share shows that
// a loop plays the game that it stands for.
template <class Loop>
void time_loop(benchmark::State& state, const Game& game, Target target) {
  constexpr int games = 1 << 14;
  const LongJob job(game, target);
  ChunkPlayer ours = job.player();
  Digits digits;
  std::array<std::uint64_t, 3> endings{};
  std::vector<double> loop_ns;
  std::vector<double> our_ns;
  std::vector<double> leads;
  while (state.KeepRunning()) {
    Loop loop;
    const Stopwatch watch;
    play_games(loop, games, digits, endings);
    loop_ns.push_back(1e9 * watch.seconds() / games);
    our_ns.push_back(ours.time_chunk());
    leads.push_back(loop_ns.back() / our_ns.back());
    state.SetIterationTime(watch.seconds());
  }
  state.counters["games/s"] = 1e9 / median_of(loop_ns);
  state.counters["our_games/s"] = 1e9 / median_of(our_ns);
  state.counters["our_lead"] = median_of(leads);
  state.counters["x_share"] =
      static_cast<double>(endings[1]) / static_cast<double>(games * state.iterations());
}

template <class Loop>
void add_loop(const std::string& variant) {
  for (const Target target : available_targets()) {
    if (target.count_empty_cells == nullptr) continue;  // It has no vectors.
    add("loop/" + variant + '/' + std::string(target.name),
        [=](benchmark::State& state) { time_loop<Loop>(state, variant_named(variant), target); });
  }
}

}  // namespace
}  // namespace ttt::bench

void ttt::bench::add_scalar_loops() {
  if (!__builtin_cpu_supports("bmi2")) return;
  add_loop<LineCounters<3>>("3x3k3");
  add_loop<LineCounters<4>>("4x4k4");
  add_loop<Bitboard<7, 7, false>>("7x7k4");
  add_loop<Gomoku>("15x15k5");
  add_loop<Bitboard<7, 6, true>>("7x6k4g");
  add_loop<Qubic>("4x4x4k4");
  add_loop<Connect6>("19x19k6+XOOX");
}
#else
void ttt::bench::add_scalar_loops() {}
#endif
