#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <random>
#include <utility>

#include "game/tally.hpp"
#include "random/lab_random.hpp"

namespace ttt::test {

enum class Bug : std::uint8_t {
  none,
  misses_diagonal,
  misses_rows,
  misses_columns,
  last_win_is_draw,
  plays_on,
  takes_next_cell,
  loses_turn,
  loses_turn_of_nine,
  overwrites,
  alternates_starter,
  keeps_turn,
  checks_each_round,
  empty_line_hides,
  shuffles_naively,
  loops_from_one,
  keeps_counters,
  seeds_once,
  seeds_never,
  seeds_constant,
  seeds_each_game,
  seeds_each_game_keeps_deck,
  makes_counts_up,
};

// The C libraries' generators. macOS has std::minstd_rand0.
struct GlibcRand {
  explicit GlibcRand(unsigned seed) : random(seed) {}
  unsigned operator()() { return random(); }
  LabRandom random;
};

struct MuslRand {
  explicit MuslRand(unsigned seed) : state(seed - 1) {}
  unsigned operator()() {
    return static_cast<unsigned>((state = state * 6364136223846793005 + 1) >> 33);
  }
  std::uint64_t state;
};

struct WindowsRand {
  explicit WindowsRand(unsigned seed) : state(seed) {}
  unsigned operator()() { return (state = state * 214013 + 2531011) >> 16 & 0x7fff; }
  unsigned state;
};

/// A solution of the lab, as students write it.
template <class Generator = std::minstd_rand>
class Student {
 public:
  explicit Student(Bug bug) : bug_(bug) {}

  std::string report_on(const Jobs& jobs) {
    std::string text;
    Counts counts{};
    for (const Job& job : jobs) {
      const auto seed = static_cast<unsigned>(bug_ == Bug::seeds_constant ? 1 : job.seed);
      if (bug_ != Bug::seeds_never && (bug_ != Bug::seeds_once || text.empty()))
        random_ = Generator(seed);
      if (bug_ != Bug::keeps_counters) counts = {};
      play_games(seed, job.games, counts);
      if (bug_ == Bug::makes_counts_up) counts = {job.games * 737 / 1260, job.games * 121 / 420};
      if (bug_ != Bug::keeps_counters) counts[drawn] = job.games - counts[x_win] - counts[o_win];
      text += report({job, {0, job.games}, counts[x_win], counts[o_win], counts[drawn]});
    }
    return text;
  }

 private:
  void play_games(unsigned seed, std::uint64_t games, Counts& counts) {
    for (std::uint64_t game = bug_ == Bug::loops_from_one ? 1 : 0; game < games; ++game) {
      if (bug_ == Bug::seeds_each_game || bug_ == Bug::seeds_each_game_keeps_deck)
        random_ = Generator(seed);
      if (game == 0 || bug_ != Bug::seeds_each_game_keeps_deck)
        std::iota(deck_.begin(), deck_.end(), 0);
      ++counts[play()];
    }
  }

  [[nodiscard]] Outcome winner_of(std::array<unsigned, 2> marks) const {
    for (const unsigned line : {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124}) {
      const bool is_missed = (bug_ == Bug::misses_diagonal && line == 0124) ||
                             (bug_ == Bug::misses_rows && line >> std::countr_zero(line) == 7) ||
                             (bug_ == Bug::misses_columns && line % 0111 == 0);
      if (bug_ == Bug::empty_line_hides && ((marks[0] | marks[1]) & line) == 0) break;
      if (!is_missed && (marks[0] & line) == line) return x_win;
      if (!is_missed && (marks[1] & line) == line) return o_win;
    }
    return drawn;
  }

  unsigned pick(unsigned move, unsigned taken) {
    if (bug_ < Bug::takes_next_cell || bug_ > Bug::overwrites) return 1U << deck_[move];
    auto cell = random_() % 9;
    while (bug_ == Bug::takes_next_cell && (taken >> cell & 1) != 0) cell = (cell + 1) % 9;
    return 1U << cell & (bug_ == Bug::overwrites ? ~0U : ~taken);
  }

  Outcome play() {
    for (unsigned i = 0; i < 9; ++i)
      std::swap(deck_[i],
                deck_[bug_ == Bug::shuffles_naively ? random_() % 9 : i + random_() % (9 - i)]);
    std::array<unsigned, 2> marks{};
    if (bug_ != Bug::keeps_turn) turn_ = bug_ == Bug::alternates_starter ? ++games_ % 2 : 0;
    for (unsigned move = 0; bug_ == Bug::loses_turn ? (marks[0] | marks[1]) != 0777 : move < 9;
         ++move) {
      const unsigned mover = std::exchange(turn_, 1 - turn_);
      marks[mover] |= pick(move, marks[0] | marks[1]);
      marks[1 - mover] &= ~marks[mover];
      if (bug_ == Bug::last_win_is_draw && move == 8) return drawn;
      if (bug_ == Bug::plays_on || (bug_ == Bug::checks_each_round && mover == 0)) continue;
      if (const Outcome winner = winner_of(marks); winner != drawn) return winner;
    }
    if (bug_ == Bug::plays_on && winner_of({marks[0], 0}) == x_win) return x_win;
    return winner_of(marks);
  }

  Bug bug_;
  Generator random_{1};  // NOLINT(bugprone-random-generator-seed): tests must repeat.
  std::array<unsigned, 9> deck_{0, 1, 2, 3, 4, 5, 6, 7, 8};
  unsigned turn_ = 0;
  unsigned games_ = 0;
};

}  // namespace ttt::test
