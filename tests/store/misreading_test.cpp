// No file is played as another game than it was meant to state.

#include "base/text.hpp"
#include "store/jobs/job_file.hpp"
#include "support/catch.hpp"

namespace ttt::test {
namespace {

std::string answer_to(const std::string& text, const Attributes& for_all = {}) {
  return refusal([&] { read_job_file({"f", text}, Defaults::of(for_all)); });
}

std::string with_column(const std::string& name, const std::string& cell,
                        const Attributes& all = {}) {
  return answer_to("seed,games," + name + "\n1,5," + cell + "\n2,5,\n", all);
}

Attributes falling_four() { return {{"board", "7x6"}, {"in_a_row", "4"}, {"gravity", "yes"}}; }

}  // namespace

TEST_CASE("a column that is named almost like a setting is refused", "[store]") {
  const std::map<std::string, std::string> meant{
      {"gravitty", "gravity"}, {"Gravty", "gravity"},         {"postion", "position"},
      {"baord", "board"},      {"board_size", "board"},       {"x_palyer", "x_player"},
      {"oplayr", "o_player"},  {"in_a_rwo", "in_a_row"},      {"connect", "in_a_row"},
      {"rgn", "rng"},          {"Start Position", "position"}};
  for (const auto& [name, setting] : meant) {
    CHECK_HAS(with_column(name, "1"),
              fmt::format("f:1: the column '{}' may be meant as {}", name, setting));
  }
  for (const std::string names : {"rows,cols", "w,h", "width,k", "m,k", "n,k"}) {
    CHECK_HAS(with_column(names, "4,3"), "named width and height");
  }
  CHECK_HAS(answer_to("sead,games\n1,5\n", {{"seed", "1"}}), "may be meant as seed");
  CHECK_HAS(answer_to("seed,games,board,m,n,k\n1,5,,4,4,3\n"), "f:2: the column 'm'");
}

TEST_CASE("a column that is filled like a setting is refused", "[store]") {
  CHECK_HAS(with_column("opponent", "block:90%"), "f:1: the column 'opponent' holds players");
  CHECK_HAS(with_column("x_player,opponent", "win,block"), "x_player or o_player");
  CHECK_HAS(with_column("variant,k", "4x4,4"), "f:1: the column 'variant' holds sizes");
  CHECK_HAS(with_column("label", "4x4"), "name it board");
  CHECK_HAS(with_column("setup", "X../.O./..."), "name it position");
  CHECK_HAS(with_column("moves", "b2 a1"), "name it position");
  CHECK_HAS(with_column("moves", "4453", falling_four()), "name it position");
}

TEST_CASE("remarks, dates, ids, names and our own columns are passed over", "[store]") {
  const std::map<std::string, std::string> cells{
      {"note", "random"},  {"date", "2024-05-01"}, {"id", "1234"},         {"run_id", "4453"},
      {"name", "Ada"},     {"names", "Ada"},       {"player", "Ada"},      {"label", "7x6"},
      {"speed", "17"},     {"weight", "0.5"},      {"done", "yes"},        {"first", "X"},
      {"room", "b2"},      {"moves", "17"},        {"count_x", "8000"},    {"position_id", "7"},
      {"game", "3"},       {"row", "3"},           {"cells", "4 4 5 3"},   {"job_games", "5555"},
      {"ellipsis", "..."}, {"hex", "0x10"},        {"Unnamed: 0", "1111"}, {"time_ms", "1234"}};
  for (const auto& [name, cell] : cells) {
    CAPTURE(name);
    CHECK(with_column(name, cell, falling_four()) == "accepted");
  }
  CHECK(answer_to("seed,games,who\n1,5,block\n2,5,Ada\n") == "accepted");
  CHECK(answer_to("seed,games,board,k,size\n1,5,4x4,4,16\n") == "accepted");
  CHECK(answer_to("seed,games,id\n1,100,000\n2,100,101\n") == "accepted");
}

TEST_CASE("quotes and commas hide no job and no digits", "[store]") {
  CHECK_HAS(answer_to("note,seed,games\n\",2,6\n\",1,5\n"), "f:2: a quote makes one job of 2");
  CHECK_HAS(answer_to("seed,games,\"\n2,6,\"\n1,5,\n"), "f:2: a quote makes this job part");
  CHECK_HAS(answer_to("board,k,note\n4x3,3,\"\n4x4,3,\"\n", {{"seed", "1"}, {"games", "5"}}),
            "f:2: a quote makes one job of 2");
  CHECK_HAS(answer_to("seed games who\n1 5 000\n"), "f:2: '5 000' could be one number");
  CHECK_HAS(with_column("comment", "250"), "f:2: '5,250' could be one number");
}

TEST_CASE("lists of moves without a header are not played as seeds", "[store]") {
  Attributes options = falling_four();
  options["games"] = "5";
  for (const std::string text : {"4453\n445344531122\n", "1212212134344343565665\n"}) {
    CHECK_HAS(answer_to(text, options), "which is position if they are moves, and seed if");
  }
  CHECK_HAS(answer_to("moves\n4453\n", options), "f:1: 'moves' may be a header");
  for (const std::string text :
       {"1\n42\n1234567\n", "seed\n445344531122\n", "445344531122\n9\n", "444444412312\n"}) {
    CHECK(answer_to(text, options) == "accepted");
  }
}

TEST_CASE("copies of a job do not pass for replicates", "[store]") {
  const Attributes both{{"seed", "1"}, {"games", "99"}};
  CHECK_HAS(answer_to("replicate,board,k\n1,4x4,3\n2,4X4,3\n", both), "f:3: this job repeats");
  for (const std::string text : {"position\nb2\nb2\n", "seed,games\n1,99\n1,99\n", "k\n2\n3\n"}) {
    CHECK(answer_to(text, both) == "accepted");
  }
  CHECK(answer_to("games\n10\n100\n", {{"seed", "1"}}) == "accepted");
  CHECK_HAS(answer_to("seed,games,first_game\n1,5,5\n"), "part of a shard");
}

}  // namespace ttt::test
