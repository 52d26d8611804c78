#include "marking/marking.hpp"

#include <algorithm>
#include <random>

#include "support/catch.hpp"
#include "support/data.hpp"

namespace ttt::test {
namespace {

std::string lab_report(std::uint64_t seed, std::uint64_t games, const Counts& counts) {
  return report({{seed, games}, {0, games}, counts[x_win], counts[o_win], counts[drawn]});
}

enum class Bug : std::uint8_t { none, plays_on, misses_diagonal, last_win_is_draw, loses_turn };

bool has_line(unsigned marks, Bug bug) {
  constexpr std::array lines{0124U, 0421U, 0700U, 0070U, 0007U, 0444U, 0222U, 0111U};
  return std::any_of(lines.begin() + (bug == Bug::misses_diagonal ? 1 : 0), lines.end(),
                     [&](unsigned line) { return (marks & line) == line; });
}

template <class Generator>
Outcome play_as_student(Generator& random, Bug bug) {
  std::array<unsigned, 2> marks{};
  const auto taken = [&] { return marks[0] | marks[1]; };
  Outcome result = drawn;
  for (int turn = 0; taken() != 0777; turn = 1 - turn) {
    unsigned cell = 1U << random() % 9;
    while (bug != Bug::loses_turn && (taken() & cell) != 0) cell = 1U << random() % 9;
    if ((taken() & cell) != 0) continue;
    marks[turn] |= cell;
    if (bug == Bug::last_win_is_draw && taken() == 0777) break;
    if (has_line(marks[turn], bug)) result = turn == 0 ? x_win : o_win;
    if (result != drawn && bug != Bug::plays_on) break;
  }
  return result;
}

template <class Generator>
std::string student_report(unsigned first_seed, Bug bug) {
  std::string report;
  for (unsigned seed = first_seed; const std::uint64_t games : {100, 500, 1000, 5000, 10'000}) {
    Generator random(seed);
    Counts counts{};
    for (std::uint64_t game = 0; game < games; ++game) ++counts[play_as_student(random, bug)];
    report += lab_report(seed++, games, counts);
  }
  return report;
}

std::string verdict_on(const std::string& report) {
  Input input("r", report);
  const cli::Verdict verdict = cli::mark_report(input);
  CHECK(verdict.passed == verdict.text.starts_with("r: ok"));
  return verdict.text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("correct programs pass, whatever their generator", "[cli]") {
  CHECK(verdict_on(read_file(data_path("ttt1.lab.txt"))) == "r: ok: 7 jobs");
  for (unsigned seed = 1; seed < 50; seed += 5) {
    CHECK(verdict_on(student_report<std::mt19937>(seed, Bug::none)) == "r: ok: 5 jobs");
    CHECK(verdict_on(student_report<std::minstd_rand>(seed, Bug::none)) == "r: ok: 5 jobs");
  }
  CHECK(verdict_on(lab_report(1, 0, {}) + lab_report(2, 3, {0, 0, 3})) == "r: ok: 2 jobs");
}

TEST_CASE("the usual wrong players fail", "[cli]") {
  for (const Bug bug :
       {Bug::plays_on, Bug::misses_diagonal, Bug::last_win_is_draw, Bug::loses_turn}) {
    CHECK_HAS(verdict_on(student_report<std::mt19937>(1, bug)), "implausible");
  }
}

TEST_CASE("the limit is where a correct program fails once in a million, however many jobs",
          "[cli]") {
  // X's wins in a million games have a standard error of 493.
  const auto job = [](int seed, std::uint64_t excess) {
    return lab_report(seed, 1'000'000,
                      {584'921 + excess, 288'095 - excess / 3 * 2, 126'984 - excess / 3});
  };
  CHECK(verdict_on(job(1, 2463)) == "r: ok: 1 job");
  std::string report = job(1, 2709);
  CHECK_HAS(verdict_on(report), "z = 5.5");
  for (int seed = 2; seed <= 100; ++seed) report += job(seed, 0);
  CHECK(verdict_on(report) == "r: ok: 100 jobs");
}

TEST_CASE("a slight bias shows when jobs are pooled, but a repeated seed counts once", "[cli]") {
  std::string many_seeds;
  std::string one_seed;
  for (int seed = 1; seed <= 40; ++seed) {
    many_seeds += lab_report(seed, 1000, {615, 258, 127});
    one_seed += lab_report(7, 1000, {615, 258, 127});
  }
  CHECK_HAS(verdict_on(many_seeds), "all jobs pooled");
  CHECK(verdict_on(one_seed) == "r: ok: 40 jobs");
}

TEST_CASE("the layout, the sums and the percentages are checked to the character", "[cli]") {
  const std::string good = lab_report(3056, 100, {59, 26, 15});
  CHECK_HAS(verdict_on(replaced(good, "Seed: ", "Seed:")), "r:1: FAIL: expected");
  CHECK_HAS(verdict_on(replaced(good, "O player", "0 player")), "r:3: FAIL: expected");
  CHECK_HAS(verdict_on(replaced(good, "59.000%", "59.000% ")), "r:2: FAIL: expected");
  CHECK_HAS(verdict_on(replaced(good, "59.000", "59.00")), "r:2: FAIL: 59 of 100 is 59.000%");
  CHECK_HAS(verdict_on(replaced(good, "15, 15", "14, 14")), "r:4: FAIL: the counts add up to 99");
  CHECK_HAS(verdict_on(replaced(good, "\n\n", "\n")), "r:5: FAIL: expected an empty line");
  CHECK_HAS(verdict_on(""), "r:1: FAIL");
}

}  // namespace ttt::test
