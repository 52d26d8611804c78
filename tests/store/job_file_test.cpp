#include "store/jobs/job_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace ttt::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

struct JobFile {
  Jobs jobs;
  std::vector<std::string> notes;
};

JobFile read_text(const std::string& text, const Attributes& for_all = {}) {
  JobFile file;
  file.jobs = read_job_file({"f", text}, Defaults::of(for_all),
                            [&](const std::string& note) { file.notes.push_back(note); });
  return file;
}

// "1:100 2:200", or the error.
std::string outcome_of(const std::string& text) {
  std::vector<std::string> jobs;
  const std::string error = refusal([&] {
    for (const Job& job : read_text(text).jobs)
      jobs.push_back(fmt::format("{}:{}", job.seed, job.games));
  });
  return jobs.empty() ? error : join(jobs, " ");
}

// Writes jobs in one of the many accepted forms.
class RandomForm {
 public:
  explicit RandomForm(std::uint64_t seed) : random_(seed) {}

  std::string file(const std::vector<std::pair<std::uint64_t, std::uint64_t>>& jobs) {
    std::string text = pick({"", "# a comment, 1 2" + line_end_, "Runs for the lab" + line_end_});
    if (has_header_)
      text += row(pick({"seed", "Seed", "SEED"}), pick({"games", "Count", "trials"}), "note");
    for (const auto& [seed, games] : jobs) {
      text += row(pick({"", "+", "00"}) + std::to_string(seed), count(games), "n7");
      text += pick({"", "", line_end_, "# 5 5" + line_end_, separator_ + line_end_});
    }
    if (random_(2) == 0) text.resize(text.size() - line_end_.size());
    return encoded(text + pick({"", "", "\x1a"}));
  }

 private:
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_(static_cast<std::uint32_t>(choices.size()))];
  }

  std::string count(std::uint64_t games) {
    const std::string digits = std::to_string(games);
    std::string grouped = digits;
    const std::string mark = pick({"_", "'"});
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) grouped.insert(at, mark);
    const std::string exponent =
        fmt::format("{}.{}0E+{}", digits[0], digits.substr(1), digits.size() - 1);
    return pick({digits, digits + ".0", grouped, exponent});
  }

  std::string row(const std::string& seed, const std::string& games, const std::string& note) {
    std::vector<std::string> fields{seed, games};
    if (has_header_ && is_swapped_) std::swap(fields[0], fields[1]);
    if (has_header_ && has_note_) fields.insert(fields.begin() + 1, note);
    for (std::string& field : fields) {
      if (random_(4) == 0) field = fmt::format("\"{}\"", field);
    }
    return join(fields, separator_) + pick({"", "", separator_, " # why"}) + line_end_;
  }

  std::string encoded(const std::string& text) {
    const std::string mark = pick({"", "", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"});
    if (mark.size() != 2) return mark + text;
    std::string wide = mark;
    for (const char c : text)
      wide += mark == "\xff\xfe" ? std::string{c, '\0'} : std::string{'\0', c};
    return wide;
  }

  pcg32 random_;
  std::string separator_ = pick({" ", "\t", "   ", ",", ", ", ";", "|", " | "});
  std::string line_end_ = pick({"\n", "\r\n", "\r"});
  bool has_header_ = random_(2) == 0;
  bool is_swapped_ = random_(2) == 0;
  bool has_note_ = random_(2) == 0;
};

}  // namespace

TEST_CASE("random jobs in random accepted forms are read back", "[store]") {
  pcg32 random(8);
  const auto up_to_bits = [&](int bits) {
    const std::uint64_t high = random();
    return (high << 32 | random()) >> between(64 - bits, 63, random);
  };
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> jobs(between(1, 4, random));
    std::vector<std::string> expected;
    for (auto& [seed, games] : jobs) {
      seed = up_to_bits(64);
      games = up_to_bits(59);
      expected.push_back(fmt::format("{}:{}", seed, games));
    }
    const std::string text = RandomForm(round).file(jobs);
    CAPTURE(printable(text));
    REQUIRE(outcome_of(text) == join(expected, " "));
  }
}

TEST_CASE("ordinary files read as clean ones", "[store]") {
  const Cases cases{
      {"1 1,000\n", "1:1000"},
      {"1,1 000 000\n", "1:1000000"},
      {"1,100\n2,200", "1:100 2:200"},
      {"1\u00a0100\n", "1:100"},
      {"seed number of simulations\n1 5\n", "1:5"},
      {"# games seed\n5 1\n", "1:5"},
      {"Run of 12 May\ngames;seed\n5;1\n", "1:5"},
      {"# caf\xe9\n1 5\n", "1:5"},
      {"note,seed,games\n\"two\nlines\",1,5\n,,\n", "1:5"},
      {"#,games,seed\n9,5,1\n", "1:5"},
      {"# games seed\n9 5 1\n", "1:5"},
      {"#\tgames\tseed\n5\t1\n", "1:5"},
      {"My runs\n#;seed;games\n9;1;5\n", "1:5"},
      {"Run #,# of games,seed\n9,5,1\n", "1:5"},
      {"#run,games,seed\na,5,1\n", "1:5"},
      {"# number of games, random seed\n5 1\n", "1:5"},
      {"number of games  random seed\n5 1\n", "1:5"},
      {"# simulation seeds\n1 5\n", "1:5"},
      {"# of games,base seed,note\n5,1\n", "1:5"},
      {"# Runs (seed, n)\n# Games to play (seed, count)\n# number of seeds\n1 5\n", "1:5"},
      {"# seed games m n k\n1 5\n# Games: seed, n\n2 6\n", "1:5 2:6"},
      {"# seed games x_wins o_wins draws\n1 5 3 1 1\n", "1:5"},
      {"# Number of games per seed\n1 5\n", "1:5"},
      {"Random seeds\n1 5\n", "1:5"},
      {"Lab 3,2024\nseed,games\n1,5\n", "1:5"},
      {"runs per seed,Seed (int)\n5,1\n", "1:5"},
      {"```csv\nseed,games\n1,5\n```\n", "1:5"},
      {"Test runs\n1 5\n", "1:5"},
      {"Runs by seed\n1 5\n", "1:5"},
      {"Seeds, runs\ngames,seed\n5,1\n", "1:5"},
      {"seed,games,runs,rng_seed,n\n1,5,7,8,9\n", "1:5"},
      {"| 1 | 5 |\n| 2 | 6 |\n", "1:5 2:6"},
      {"| # | **Games** | **Seed** |\n|:-|--:|---|\n| 9 | 5 | 1 |\n", "1:5"},
      {"seed,games\n\"=\"\"1\"\"\",=\"5\"\n'2,6\n", "1:5 2:6"},
      {"\u200b1\u2003\u20605\u00ad\u200e\n\uff12\u3000\uff16\n", "1:5 2:6"},
      {"1 0\n", "1:0"}};
  for (const auto& [text, jobs] : cases) CHECK(outcome_of(text) == jobs);
}

TEST_CASE("UTF-16 is read across blocks, and with broken surrogates in comments", "[store]") {
  const auto wide = [](const std::u16string& text) {
    std::string bytes = "\xff\xfe";
    for (const char16_t unit : text)
      bytes += {static_cast<char>(unit & 0xff), static_cast<char>(unit >> 8)};
    return bytes;
  };
  std::u16string faces;
  for (int i = 0; i < 3000; ++i) faces += u"\U0001f600a";
  const std::u16string half(1, 0xd83d);
  CHECK(outcome_of(wide(u"#" + faces + u"\r\n1 5 #" + half + u"\n2 6 #" + half)) == "1:5 2:6");
  CHECK_HAS(outcome_of(wide(u"1 5" + half + u"5")), "is not a number");
  CHECK_HAS(outcome_of(wide(u"1 5\n2 6") + '7'), "f:2: the UTF-16 text ends inside a character");
}

TEST_CASE("a bad file is refused with its line and cause", "[store]") {
  const Cases cases{
      {"", "f: holds no job"},
      {"seed,games\n", "f: holds no job"},
      {"1 5\n2 5 6\n", "f:2: 3 fields"},
      {"1 5\nseed games\n", "f:2: a header follows a job"},
      {"seed,games,count\n1,2,3\n", "f:1: the header has two columns"},
      {"#,seed\n1,3056\n", "f:1: the header has no column named games"},
      {"#,seed,games\n1,3056\n", "f:2: the field for 'games' is missing"},
      {"#\tseed\tgames\tnote\n1\t3056\t100\n", "f:2: the # of"},
      {"seed,n,repeats\n1,2,3\n", "f:1: the header has two columns"},
      {"games_wanted,lucky_seed\n5,1\n", "f:1: 'games_wanted,lucky_seed' may be a header"},
      {"n_seeds,games\n1,2\n", "f:1: the column 'n_seeds' could be the seed or"},
      {"runs,seed,n_games\n1,2,3\n", "f:1: the header has two columns"},
      {"n_games,start_at\n5,1\n", "f:1: the header has no column named seed"},
      {"1,5OO\nseed,games\n2,6\n", "f:1: '1,5OO' looks like a mistyped job"},
      {"1 5\n# n_games rng_seed\n6 2\n", "f:2: a header follows a job"},
      {"seed,games,m,n,k\n1,5,4,,3\n", "f:2: the board's height is missing"},
      {"seed,size\n1,2\n", "f:1: the header has no column named games"},
      {"1;5\n2;1,000\n", "f:2: the number of games '1,000' is ambiguous"},
      {"1 1000000000000000001\n", "f:1: the number of games '1000000000000000001' is too large"},
      {"seed,games\n#REF!,5\n", "f:2: '#REF!' is a spreadsheet's error"},
      {"1,5\n2,\"5\n", "f:2: a quote opens"},
      {"1 5\n" + std::string(70'000, '1'), "f:2: the line is longer than 64 KiB"},
      {"PK\x03\x04...", ".xlsx"},
      {"{\\rtf1 1 5}", ".rtf"},
      {std::string("1 5\n\0\1", 6), "f:2: holds a zero byte"},
      {"seed,games,board\n1,5,4x4\n", "f:2: a 4x4 board needs"},
      {"seed,games,rng\n4294967296,5,lab\n", "f:2: the seed 4294967296 is too large"},
      {"seed,games,board,in_a_row\n1,1e18,4x4,4\n", "from 0 to 500000000000000000"}};
  for (const auto& [text, error] : cases) CHECK_HAS(outcome_of(text), error);
}

TEST_CASE("a header that lacks the seed or the games is told so", "[store]") {
  for (const std::string text :
       {"games,board,k,x_player,o_player\n5,4x4,4,win,win\n", "board,k\n4x3,3\n",
        "k,board\n3,4x3\n", "n board k\n5 4x4 4\n",
        "board,k,gravity,x_player,o_player\n7x6,4,yes,win,win\n", "x_player,o_player\nwin,win\n",
        "m;n;k\n4;4;4\n", "trials,board,k,who\n5,4x4,4,me\n"}) {
    CHECK_HAS(outcome_of(text), "f:1: the header has no column named seed");
    CHECK_HAS(refusal([&] { read_text(text, {{"margin", "1%"}}); }), "no column named seed");
    CHECK(read_text(text, {{"seed", "7"}, {"games", "5"}}).jobs.at(0).seed == 7);
  }
  CHECK_HAS(refusal([] { read_text("board,k\n4x3,3\n", {{"seed", "7"}}); }), "column named games");
  CHECK_HAS(refusal([] { read_text("1 5\n", {{"seed", "7"}}); }), "f:1: '1' contradicts `seed`");
  CHECK_HAS(refusal([] { read_text("1 5\n", {{"games", "7"}}); }), "'5' contradicts `games`");
  CHECK(read_text("1 5\n2\n", {{"margin", "10%"}}).jobs == Jobs{{1, 5}, {2, 93}});
}

TEST_CASE("a row of empty cells is noted where it could be a game", "[store]") {
  const Attributes both{{"seed", "1"}, {"games", "5"}};
  for (const std::string text :
       {"board,k\n,\n4x3,3\n", "board\tk\n\t\n4x3\t3\n", "board k\n- -\n4x3 3\n",
        "board,k\n\"\",\"\"\n4x3,3\n", "|board|k|\n| | |\n|4x3|3|\n"})
    CHECK_HAS(join(read_text(text, both).notes, "\n"), "f:2: skipping a row of empty cells");
  CHECK(read_text("|board|k|\n|---|---|\n\n# a comment\n|4x3|3|\n", both).notes.empty());
  CHECK(read_text("board,k\nNA,\n", both).jobs == Jobs{{1, 5}});
  CHECK(read_text("seed,games\n,\n1,5\n").notes.empty());
}

TEST_CASE("a column of moves may agree with an option in rows", "[store]") {
  const std::string text = "seed,games,position\n1,5,\"b2, a1\"\n";
  CHECK(read_text(text, {{"position", ".../.X./O.."}}).jobs == read_text(text).jobs);
  CHECK_HAS(refusal([&] { read_text(text, {{"position", "b2"}}); }), "contradicts `position`");
}

TEST_CASE("a refused file keeps its notes", "[store]") {
  const auto notes_on = [](const std::string& text) {
    std::string notes;
    const auto note = [&](const std::string& more) { notes += more; };
    CHECK(refusal([&] { read_job_file({"f", text}, {}, note); }) != "accepted");
    return notes;
  };
  CHECK(notes_on("seed,games,who\n1,x,me\n") == "f:1: ignoring column 'who'");
  CHECK_HAS(notes_on("run,seed,games\n#1,1,5\n"), "f:2: skipping '#1,1,5'");
}

TEST_CASE("a position of one row that could have several needs its board", "[store]") {
  CHECK_HAS(outcome_of("seed,games,position,k\n1,5,X...O....,3\n"),
            "f:2: the position has only one");
  const Attributes flat{{"position", "X...O...."}, {"in_a_row", "3"}};
  CHECK_HAS(refusal([&] { read_text("1 5\n", flat); }), "set `board` to 9x1");
  CHECK(read_text("seed,games,board\n1,5,9x1\n", flat).notes.empty());
  CHECK(outcome_of("seed,games,position,k\n1,5,X....,3\n") == "1:5");
}

TEST_CASE("the first ten bad lines are reported together", "[store]") {
  std::string text = "1 5\n";
  for (int line = 2; line <= 20; ++line) text += "1 -5\n";
  const std::string errors = outcome_of(text);
  CHECK(std::ranges::count(errors, '\n') == 9);
  CHECK_HAS(errors, "\nf:11: ");
}

TEST_CASE("columns set the game job by job, and may not contradict an option", "[store]") {
  const std::string text =
      "seed,games,board,in_a_row,position,rng\n1,5,7x6,4,,\n2,5,,,x../.../...,\n3,5,,,,lab\n";
  const Jobs jobs = read_text(text).jobs;
  CHECK(jobs.at(0).game == game_of(Board({{7, 6}, 4})));
  CHECK(jobs.at(1).game == game_of(board_at("X../.../...")));
  CHECK(jobs.at(2).game == Game{{"rng", "lab"}});
  CHECK_HAS(refusal([&] { read_text(text, {{"rng", "pcg"}}); }), "f:4: 'lab' contradicts `rng`");
}

TEST_CASE("headers in people's own words are read", "[store]") {
  for (const char* games : {"n_games", "# of games", "NumGames", "No. of Games", "NUMBER-OF-TRIALS",
                            "nsims", "game count", "games per seed", "Games played", "#games",
                            "runs", "N", "iterations", "n.games"}) {
    for (const char* seed : {"rng_seed", "Random Seed", "seed #", "seeds", "randomSeed",
                             "seed value", "game seed", "Seed number"}) {
      for (const char separator : {',', ';', '\t'}) {
        const std::string text = fmt::format("{1}{0}{2}\n5{0}1\n", separator, games, seed);
        CAPTURE(text);
        CHECK(outcome_of(text) == "1:5");
        CHECK(outcome_of(fmt::format("{2}{0}{1}\n1{0}5\n", separator, games, seed)) == "1:5");
      }
    }
  }
}

TEST_CASE("m, n and k name a board, but only together", "[store]") {
  const auto game_in = [](const std::string& text) { return read_text(text).jobs.at(0).game; };
  const Game game = game_of(Board({{7, 6}, 4}));
  CHECK(game_in("seed,games,m,n,k\n1,5,7,6,4\n") == game);
  CHECK(game_in("K Height Width seed games\n4 6.0 7 1 5\n") == game);
  CHECK(game_in("|seed|games|`m`|`n`|`k`|\n|1|5|7|6|4|\n") == game);
  CHECK(game_in("seed,games,board,k\n1,5,7x6,4\n") == game);
  CHECK(game_in("seed,games,board,in_a_row,m,n,k\n1,5,7x6,4,1,1,1\n") == game);
  CHECK(game_in("seed,games,m,n,k\n1,5,,,\n") == Game());
  CHECK(game_in("seed,games,k\n1,5,2\n") == Game{{"in_a_row", "2"}});
  CHECK(read_text("seed,games,m\n1,5,7\n").notes ==
        std::vector<std::string>{"f:1: ignoring column 'm'"});
}

TEST_CASE("whatever could be a job, or part of one, is noted", "[store]") {
  const Cases cases{{"3O56 1OO\nseed games\n1 5\n", "f:1: skipping '3O56 1OO'"},
                    {"#,seed,games\n#1,2,6\n2,1,5\n", "f:2: skipping '#1,2,6'"},
                    {"run seed games\na 1 5\n#2 2 6OO\n", "f:3: skipping '#2 2 6OO'"},
                    {"seed,games,note\n1,5,\"a\n2, or b\"\n", "f:2: a quote makes one job of 2"},
                    {"seed games id\n1 5 000\n", "f:2: '5 000' could be one number"},
                    {"seed,games,board\n1,5,#4x4\n", "f:2: the field for 'board' starts with #"},
                    {"# columns: games, seed\n5 1\n", "f:1: this comment is no header"},
                    {"n,seed\n5,1\n", "f:1: taking the column 'n' for the number of games"}};
  for (const auto& [text, note] : cases) CHECK_HAS(join(read_text(text).notes, "\n"), note);
  CHECK(read_text("# seed games\n1 5 # 2 6\n#7 7\n").notes.empty());
  CHECK(read_text("seed,games,x_wins\n1,500,283\n").notes.empty());
}

TEST_CASE("what is passed over is noted, unless it is our own output", "[store]") {
  CHECK(read_text("seed,games,who\n1,5,me\n").notes ==
        std::vector<std::string>{"f:1: ignoring column 'who'"});
  CHECK(read_text("My jobs\n1 5\n").notes ==
        std::vector<std::string>{"f:1: skipping 'My jobs', as a title"});
  CHECK(read_text("seed,games,x_wins,x_wins_z\n1,5,3,0.1\n").notes.empty());
}

TEST_CASE("seeds and counts may be left open where there is a default", "[store]") {
  const auto read = [](const std::string& text, const Defaults& defaults) {
    std::vector<std::string> jobs;
    for (const Job& job : read_job_file({"f", text}, defaults))
      jobs.push_back(fmt::format("{}:{}:{}", job.seed, job.games, job.game->start.size().cells()));
    return join(jobs, " ");
  };
  for (const auto& [text, jobs] : Cases{{"1\n2 5\n", "1:7:9 2:5:9"},
                                        {"seed\n1\n", "1:7:9"},
                                        {"seed,games\n1,\n2,5\n3,NA\n", "1:7:9 2:5:9 3:7:9"},
                                        {"A study\nseed;k;m;n;note\n1;3;4;4;a\n", "1:7:16"},
                                        {"# seed board k\n1 4x4 4\n", "1:7:16"},
                                        {"# my seed\n1 100\n", "1:100:9"}}) {
    CHECK(read(text, {.games = 7}) == jobs);
  }
  for (const std::string text : {"board,k\n4x3,3\n", "# board k\n4x3 3\n", "name m n k\na 4 3 3\n",
                                 "seed,games,board,k\n,,4x3,3\n"}) {
    CHECK(read(text, {.seed = 0, .games = 0}) == "0:0:12");
  }
  CHECK_HAS(refusal([&] { read("seed,board\n,3x3\n", {.games = 7}); }), "the seed is missing");
  CHECK_HAS(refusal([&] { read("games\n5\n", {.games = 7}); }), "no column named seed");
  CHECK_HAS(refusal([&] { read("Seed study\n1 5\n", {.games = 7}); }), "a header or a title");
}

}  // namespace ttt::test
