#include <cmath>

#include "base/text.hpp"
#include "cli/student.hpp"
#include "marking/luck.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

std::string lab_report(std::uint64_t seed, std::uint64_t games, const Counts& counts) {
  return report({{seed, games}, {0, games}, counts[x_win], counts[o_win], counts[drawn]});
}

cli::Verdict marks_of(const std::string& report, const Jobs& asked = {}) {
  Input input("r", report);
  return cli::mark_report(input, asked);
}

std::string verdict_on(const std::string& report, const Jobs& asked = {}) {
  const std::string line = marks_of(report, asked).text("r");
  return line.substr(0, line.size() - 1);
}

// The aspects that fail.
std::string failures(const std::string& report, const Jobs& asked = {}) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; const cli::Finding& finding : marks_of(report, asked).findings) {
    if (finding.fault) names.push_back(cli::aspect_names[i]);
    ++i;
  }
  return join(names, " ");
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

// Without its long jobs, to be quick.
Jobs short_marking_jobs() {
  Jobs jobs = read_jobs(source_path("marking.txt"));
  std::erase_if(jobs, [](const Job& job) { return job.games > 100'000; });
  return jobs;
}

}  // namespace

TEST_CASE("correct programs pass, whatever their generator", "[cli]") {
  CHECK(verdict_on(read_file(data_path("ttt1.lab.txt"))) == "r: ok: 7 jobs");
  const Jobs jobs = short_marking_jobs();
  CHECK(failures(Student<std::mt19937>(Bug::none).report_on(jobs), jobs).empty());
  CHECK(failures(Student<std::minstd_rand>(Bug::none).report_on(jobs), jobs).empty());
  CHECK(failures(Student<std::minstd_rand0>(Bug::none).report_on(jobs), jobs).empty());
  CHECK(failures(Student<WindowsRand>(Bug::none).report_on(jobs), jobs).empty());
  CHECK(failures(Student<GlibcRand>(Bug::none).report_on(jobs), jobs).empty());
  CHECK(failures(Student<MuslRand>(Bug::none).report_on(jobs), jobs).empty());
  CHECK(verdict_on(lab_report(1, 0, {}) + lab_report(2, 3, {0, 0, 3})) == "r: ok: 2 jobs");

  const Engine engine;
  for (std::uint64_t round = 0; round < 200; ++round) {
    std::string text;
    for (const Job& job : jobs)
      text += report(engine.play({job.seed + 100'000 * round, job.games}));
    CHECK(failures(text).empty());
  }
}

TEST_CASE("wrong players fail, and a usual mistake is named", "[cli]") {
  const std::string repeats =
      "seeding inside the loop over the games, or a board that is not cleared between them";
  const std::string starter =
      "the player who starts alternates or is random, or the turn is kept from the last game";
  const std::vector<std::pair<Bug, std::string>> causes{
      {Bug::misses_diagonal, "a diagonal is not checked"},
      {Bug::misses_rows, "the rows or the columns are not checked"},
      {Bug::misses_columns, "the rows or the columns are not checked"},
      {Bug::last_win_is_draw, "a win on the ninth move is counted as a draw"},
      {Bug::plays_on, "playing on after a win"},
      {Bug::takes_next_cell, "taking the next free cell when the drawn one is taken"},
      {Bug::seeds_each_game, repeats},
      {Bug::seeds_each_game_keeps_deck, repeats},
      {Bug::makes_counts_up, "the counts are made up from the exact chances"},
      {Bug::loses_turn, "a taken cell costs the turn"},
      {Bug::loses_turn_of_nine, "a taken cell costs the turn"},
      {Bug::overwrites, "a taken cell is overwritten"},
      {Bug::alternates_starter, starter},
      {Bug::keeps_turn, starter},
      {Bug::checks_each_round, "wins are checked only once a round"}};
  const Jobs jobs{{11, 100}, {12, 1000}, {13, 5000}, {14, 10'000}, {15, 100'000}};
  for (const auto& [bug, cause] : causes) {
    cli::Verdict marks = marks_of(Student(bug).report_on(jobs));
    CHECK(marks[cli::Aspect::chances].fault);
    CHECK(marks.likely_causes() == cause);
  }
}

TEST_CASE("a million games tell slight mistakes apart", "[release]") {
  const Jobs jobs{{11, 1'000'000}};
  CHECK(marks_of(Student(Bug::empty_line_hides).report_on(jobs)).likely_causes() ==
        "three empty cells count as a line");
  const cli::Verdict unknown = marks_of(Student(Bug::shuffles_naively).report_on(jobs));
  CHECK_FALSE(unknown.passed());
  CHECK(unknown.likely_causes().empty());
}

TEST_CASE("the marking jobs keep the rules of the lab's handout", "[cli]") {
  for (const Job& job : read_jobs(source_path("marking.txt"))) {
    CHECK((job.seed >= 1 && job.seed <= 32'767));
    CHECK((job.games >= 1 && job.games <= 1'000'000));
  }
}

TEST_CASE("a game that is counted but not played shows in the small jobs", "[cli]") {
  const Jobs jobs = short_marking_jobs();
  const std::string text = Student(Bug::loops_from_one).report_on(jobs);
  CHECK(failures(text, jobs) == "chances");
  CHECK_HAS(verdict_on(text), "every job has a draw, even those of very few games");
  for (const Outcome rest : outcomes) {
    std::string short_by_one;
    for (const Job& job : jobs) {
      Counts counts = counts_of(Engine().play({job.seed, job.games - 1}));
      ++counts[rest];
      short_by_one += lab_report(job.seed, job.games, counts);
    }
    CHECK_HAS(marks_of(short_by_one).likely_causes(), "runs once too seldom");
  }
}

TEST_CASE("a fault of any test gets a likely cause", "[cli]") {
  const Jobs jobs{{1, 100}, {2, 100}};
  const std::string first = lab_report(1, 100, {59, 26, 15});
  const std::string second = lab_report(2, 100, {55, 31, 14});
  const std::vector<std::pair<std::string, std::string>> causes{
      {first + second + second, "feof"},
      {"", "does not compile"},
      {first, "reads too few lines"},
      {second, "is skipped"},
      {lab_report(100, 1, {1, 0, 0}), "swapped"},
      {Student(Bug::keeps_counters).report_on(jobs), "the counters are not reset"},
      {lab_report(1, 100, {59, 26, 14}) + second, "once too seldom"},
      {lab_report(1, 100, {59, 26, 16}) + second, "once too often"},
      {replaced(first, "59.000", "0.000") + second, "whole numbers"},
      {replaced(first, "59.000", "59.00") + second, "%.3f"},
      {replaced(first + second, "\n\n", "\n"), "no empty line"},
      {"Hello\n" + first + second, "printf"}};
  for (const auto& [text, cause] : causes) CHECK_HAS(marks_of(text, jobs).likely_causes(), cause);
}

TEST_CASE("a job that does not repeat is not blamed on the seeding alone", "[cli]") {
  const std::string verdict =
      verdict_on(lab_report(1, 100, {59, 26, 15}) + lab_report(1, 100, {55, 31, 14}));
  CHECK_HAS(verdict, "r:6: FAIL: seed 1 gave other counts on line 1; likely cause: ");
  CHECK_HAS(verdict, "the turn, the board or the shuffled list of cells is kept");
  CHECK_HAS(verdict, "from the clock");
}

TEST_CASE("endless output is given up, and the others are still marked", "[release]") {
  const Sandbox box;
  box.out("ttt-par --rng lab >good; tail -5 good >job");
  for (const std::string endless : {"yes 'Enter a seed:'", "yes ''", "yes | tr -d '\\n'",
                                    "cat good; yes \"$(cat job)\"$'\\n'"}) {
    const Ran ran =
        box.run("ulimit -v 500000; ttt-par check --jobs ttt1.txt - good < <(" + endless + ")");
    CHECK(ran.status == 1);
    CHECK_HAS(ran.out, "is read no further");
    CHECK_HAS(ran.out, "\ngood: ok: 7 jobs");
  }
  CHECK(box.out("seq -f '%g 0' 300000 >jobs; ttt-par jobs | ttt-par check -") ==
        "standard input: ok: 300000 jobs\n");
  const Ran ran =
      box.run(R"sh(ulimit -v 200000; ttt-par check - good < <(yes "$(cat job)"$'\n'))sh");
  CHECK_HAS(ran.err, "too large for the memory");
  CHECK(ran.out == "good: ok: 7 jobs\n");
}

TEST_CASE("the manual's recipe marks a class", "[release]") {
  const Sandbox box;
  box.write("recipe", shell_block("marking.md", "Mark a class"));
  box.write("marking.txt", read_file(source_path("marking.txt")));
  box.out(R"sh(mkdir class; cp $DATA/lab.c 'class/right one.c'; echo oops >class/broken.c
      sed 's/game = 0/game = 1/' $DATA/lab.c >class/short.c
      program() { printf '#include <stdio.h>\nint main() { %s; }' "$2" >class/$1.c; }
      program endless 'for (;;) puts("?")'
      program hangs 'for (;;)'
      program crashes '*(volatile int*)0 = 0'
      program empties 'fopen("ttt1.txt", "w+")'
      report="\"$PWD/reports/right one.txt\""
      program spoils "fopen($report, \"w\")"
      program stolen "FILE* f = fopen($report, \"r\"); for (int c; f && (c = getc(f)) >= 0;) putchar(c)"
      echo "#include \"$PWD/class/right one.c\"" >class/includes.c
      ln -s "$PWD/class/right one.c" class/linked.c)sh");
  const Ran unconfined =
      box.run("mkdir broken; ln -s /bin/false broken/bwrap; PATH=$PWD/broken:$PATH; source recipe");
  CHECK(unconfined.status == 2);
  CHECK_HAS(unconfined.err, "bubblewrap cannot run");

  // Only the program that hangs gets a limit, and a short one.
  box.write("bin/timeout",
            R"(#!/bin/bash
               [[ "$*" == */hangs.*./program ]] && limit=0.5 || limit=0
               exec /usr/bin/timeout $limit "${@:2}")");
  CHECK(box.run("chmod +x bin/timeout; PATH=$PWD/bin:$PATH; source recipe").status == 1);
  CHECK(box.out(R"(sed -E 's/^reports.([^,]*).txt,([a-z]*),.*,/\1: \2, /; 1d' marks.csv)") ==
        "broken: fail, does not compile\ncrashes: fail, crashes\nempties: fail, ends\n"
        "endless: fail, prints too much\nhangs: fail, hangs\nincludes: fail, does not compile\n"
        "linked: fail, does not compile\nright one: ok, ends\nshort: fail, ends\n"
        "spoils: fail, ends\nstolen: fail, ends\n");
  CHECK(box.read("marking.txt") == read_file(source_path("marking.txt")));
}

TEST_CASE("if all games end alike, seeding is not the only suspect", "[cli]") {
  cli::Verdict marks = marks_of(lab_report(1, 100, {0, 0, 100}) + lab_report(2, 500, {0, 0, 500}));
  CHECK_HAS(marks.likely_causes(), "a faulty test for lines");
  CHECK_FALSE(marks[cli::Aspect::seeding].fault);
}

TEST_CASE("the marking jobs show up faulty seeding, and blame nothing else", "[cli]") {
  const Jobs jobs = short_marking_jobs();
  for (const Bug bug : {Bug::seeds_once, Bug::seeds_never, Bug::seeds_constant})
    CHECK(failures(Student(bug).report_on(jobs), jobs) == "seeding");
  CHECK_FALSE(marks_of(read_file(data_path("ttt1.lab.txt")))[cli::Aspect::seeding].is_tested);
  // Two seeds agree on a hundred games once in 200 times.
  CHECK(failures(lab_report(1, 100, {50, 35, 15}) + lab_report(2, 100, {50, 35, 15})).empty());
}

TEST_CASE("a report must answer every job once, and in order", "[cli]") {
  const Jobs jobs{{1, 100}, {2, 100}};
  const auto verdict = [&](const Jobs& played) {
    return verdict_on(Student(Bug::none).report_on(played), jobs);
  };
  CHECK(verdict(jobs) == "r: ok: 2 jobs");
  CHECK(verdict({jobs[0]}) ==
        "r:6: FAIL: the report ends without job 2 of 2, seed 2 with 100 games");
  CHECK_HAS(verdict({jobs[0], jobs[1], jobs[1]}), "r:11: FAIL: expected no more jobs");
  CHECK_HAS(verdict({jobs[0], {2, 101}}), "but found seed 2 with 101 games");
  CHECK_HAS(verdict({jobs[1], jobs[0]}), "r:1: FAIL: expected job 1 of 2");
}

TEST_CASE("the limit is where a correct program fails once in a million, however many jobs",
          "[cli]") {
  // X's wins in a million games have a standard error of 493.
  const auto job = [](std::uint64_t excess) {
    return lab_report(1, 1'000'000,
                      {584'921 + excess, 288'095 - excess / 3 * 2, 126'984 - excess / 3});
  };
  CHECK(verdict_on(job(2463)) == "r: ok: 1 job");
  std::string text = job(2709);
  CHECK_HAS(verdict_on(text), "z = 5.5");
  const Engine engine;
  for (std::uint64_t seed = 2; seed <= 100; ++seed) text += report(engine.play({seed, 100'000}));
  CHECK(verdict_on(text) == "r: ok: 100 jobs");
}

TEST_CASE("no counts are likelier than the bound on which two of the tests rest", "[cli]") {
  const PerOutcome<double> chances{737.0 / 1260, 121.0 / 420, 8.0 / 63};
  std::vector<double> log_factorials{0};
  for (std::uint64_t games = 1; games <= 150; ++games) {
    log_factorials.push_back(log_factorials.back() + std::log(games));
    double likeliest = 0;
    for (std::uint64_t x = 0; x <= games; ++x) {
      for (std::uint64_t o = 0; x + o <= games; ++o) {
        double sum = log_factorials[games];
        for (std::size_t i = 0; const std::uint64_t count : {x, o, games - x - o})
          sum += static_cast<double>(count) * std::log(chances[i++]) - log_factorials[count];
        likeliest = std::max(likeliest, std::exp(sum));
      }
    }
    CHECK(likeliest <= cli::likeliest_counts(games));
  }
}

TEST_CASE("a slight bias shows when jobs are pooled, but a repeated seed counts once", "[cli]") {
  std::string many_seeds;
  std::string one_seed;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    many_seeds += lab_report(seed, 1000, {615, 238 + seed, 147 - seed});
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
  CHECK_HAS(verdict_on(replaced(good, "59,", "059,")), "r:2: FAIL: expected");
  CHECK_HAS(verdict_on(replaced(good, "59.000", "59.00")), "three decimals");
  CHECK_HAS(verdict_on(replaced(good, "59.000", "59.001")), "r:2: FAIL: 59 of 100 is 59.000%");
  CHECK_HAS(verdict_on(replaced(good, "15, 15", "14, 14")), "r:4: FAIL: the counts add up to 99");
  CHECK_HAS(verdict_on(replaced(good, "\n\n", "\n")), "r:5: FAIL: expected an empty line");
  CHECK_HAS(verdict_on(replaced(good, "3056", "99999999999999999999")), "r:1: FAIL");
  CHECK_HAS(verdict_on(replaced(good, "59,", "99999999999999999999,")), "r:2: FAIL");
  CHECK_HAS(verdict_on(""), "r:1: FAIL");
  const std::string longer = lab_report(4021, 20'000'000, {20'000'000, 0, 0});
  CHECK_HAS(verdict_on(replaced(longer, "0\nX", "0 \nX")), "simulations: 20000000 ', which");
  CHECK_HAS(verdict_on(replaced(longer, "0\nX", "0\u00a0\nX")), "20000000\\xa0', which");
}

TEST_CASE("float percentages pass, and so do reports that a Windows shell saved", "[cli]") {
  const std::string good = lab_report(1, 1'000'000, {584'485, 288'515, 127'000});
  for (const std::string percent : {"58.448", "58.449"})
    CHECK(failures(replaced(replaced(good, "58.448", percent), "58.449", percent)).empty());
  CHECK(failures(replaced(good, "12.700", "12.699")) == "arithmetic");

  const std::string windows = replaced(good, "\n", "\r\n");
  std::string utf16 = "\xff\xfe";
  for (const char c : windows) utf16 += {c, '\0'};
  for (const std::string& saved : {windows, "\ufeff" + windows, utf16})
    CHECK(verdict_on(saved) == "r: ok: 1 job, with Windows line ends");
  CHECK(failures(windows + good) == "layout");
}

TEST_CASE("a wrong layout hides no other fault, and causes none", "[cli]") {
  const Jobs jobs{{1, 5000}, {2, 5000}};
  const std::string right = Student(Bug::none).report_on(jobs);
  const std::string wrong = Student(Bug::misses_diagonal).report_on(jobs);
  const std::vector<std::pair<std::string, std::string>> slips{
      {"Draws", "Ties"},
      {"X player", "Player 1"},
      {"O player", "0 player"},
      {"Seed", "Sead"},
      {"\n\n", "\n"},
      {"%", ""},
      {": ", " = "},
      {":", ""},
      {"\n", "\n\n"},
      {"Seed", "Reading line 3 of 7\nSeed"},
      {"Seed", "Job 1: Seed"},
      {", number", "\nnumber"},
      {"X player wins:", "Player 1 wins"},
      {"\nX", '\n' + std::string(20'000, '.') + "\nX"},
      {"\nX", "\nGame 5: X wins\nX"}};
  for (const auto& [from, to] : slips) {
    CAPTURE(to);
    CHECK(failures(replaced(right, from, to), jobs) == "layout");
    CHECK(failures(replaced(wrong, from, to), jobs) == "layout chances");
  }
}

}  // namespace ttt::test
