// The usual ways to play the lab's game, for the kernels to stand beside.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "timing.hpp"

namespace ttt::bench {
namespace {

constexpr int games_per_turn = 1 << 15;

using Cells = std::array<int, 9>;
constexpr std::array<std::array<int, 3>, 8> lines{
    {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};

// Each returns the winning move, or 0 for a draw.
int play_on_array(Cells& deck) {
  for (int move = 0; move < 8; ++move) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): rand is what the lab uses.
    std::swap(deck[move], deck[move + std::rand() % (9 - move)]);
  }
  Cells board{};
  for (int move = 0; move < 9; ++move) {
    const int mark = board[deck[move]] = 1 + move % 2;
    for (const auto [a, b, c] : lines) {
      if (board[a] == mark && board[b] == mark && board[c] == mark) return move + 1;
    }
  }
  return 0;
}

int play_on_bitboards(Cells& deck, pcg32& generator) {
  std::shuffle(deck.begin(), deck.end(), generator);
  std::array<unsigned, 2> boards{};
  for (int move = 0; move < 9; ++move) {
    const unsigned marks = boards[move % 2] |= 1U << deck[move];
    const auto is_full = [&](const std::array<int, 3>& line) {
      return (marks >> line[0] & marks >> line[1] & marks >> line[2] & 1) != 0;
    };
    if (move >= 4 && std::ranges::any_of(lines, is_full)) return move + 1;
  }
  return 0;
}

template <class Play>
void time_games(benchmark::State& state, const Play& play) {
  Cells deck{0, 1, 2, 3, 4, 5, 6, 7, 8};
  std::array<std::uint64_t, 10> endings{};
  time_in_calls(state, "games", [&] {
    for (int game = 0; game < games_per_turn; ++game) ++endings[play(deck)];
    benchmark::DoNotOptimize(endings);
    return games_per_turn;
  });
}

}  // namespace

void add_baselines() {
  add("baseline/one_call", [](benchmark::State& state) {
    constexpr std::uint64_t calls = 1 << 22;
    pcg32 generator(2);
    time_in_calls(state, "words", [&] {
      call(generator, calls);
      return calls;
    });
  });
  add("baseline/lab_way", [](benchmark::State& state) { time_games(state, play_on_array); });
  add("baseline/std_shuffle", [](benchmark::State& state) {
    pcg32 generator(3);
    time_games(state, [&](Cells& deck) { return play_on_bitboards(deck, generator); });
  });
}

}  // namespace ttt::bench
