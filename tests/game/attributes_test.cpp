// Whatever tells games apart must tell them apart by every attribute, also by one that is new.

#include "game/variant.hpp"

#include "analysis/statistics.hpp"
#include "experiment/quick_chances.hpp"
#include "run/opencl/program.hpp"
#include "store/document.hpp"
#include "store/jobs/job_file.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/kernels.hpp"
#include "support/sandbox.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

// A new attribute needs a value here that changes the games.
const Attributes& sample_values() {
  static const Attributes values{{"board", "4x3"},
                                 {"in_a_row", "2"},
                                 {"position", ".../.../X.."},
                                 {"rng", "lab"},
                                 {"x_player", "win"},
                                 {"o_player", "block:50%"},
                                 {"gravity", "true"},
                                 {"turns", "XOOX"},
                                 {"misere", "true"},
                                 {"wrap", "true"},
                                 {"lines", "0 1 2/0 4/3 5 7 8"}};
  return values;
}

// For each attribute, a game that differs from the lab's in that one alone.
std::vector<std::pair<Attribute, Game>> variations() {
  std::vector<std::pair<Attribute, Game>> all;
  for (const Attribute& attribute : all_attributes()) {
    const std::string name(attribute.name);
    Attributes attributes = Game().attributes();
    attributes[name] = sample_values().at(name);
    if (name == "lines") attributes["in_a_row"] = "";
    all.emplace_back(attribute, attributes);
    REQUIRE(all.back().second.attributes() == attributes);
  }
  return all;
}

// A sample of the sets of attributes that make a game, with and without a perfect player.
std::vector<Game> combinations() {
  pcg32 random(1);
  std::set<Game> games;
  while (games.size() < 200) {
    Attributes attributes{{"x_player", random(2) == 0 ? "random" : "perfect"}};
    for (const auto& [name, value] : sample_values()) {
      if (random(name == "rng" ? 10 : 5) < 2) attributes[name] = value;
    }
    if (!attributes.contains("lines")) attributes.emplace("in_a_row", "3");
    refusal([&] { games.emplace(attributes); });
  }
  return {games.begin(), games.end()};
}

std::string checksum_of(const Game& game) {
  Checksum checksum;
  checksum.add({{1, 0, game}});
  return checksum.text({});
}

}  // namespace

TEST_CASE("every attribute counts in comparisons, caches, checksums and messages", "[game]") {
  const Engine engine;
  for (const auto& [attribute, game] : variations()) {
    CAPTURE(attribute.name);
    CHECK(game != Game());
    CHECK((tuned_kernels(game) != tuned_kernels(Game())) == (attribute.name != "position"));
    CHECK(checksum_of(game) != checksum_of(Game()));
    CHECK(describe(Job{1, 1, game}) != describe(Job{1, 1}));
    CHECK((describe(game) != describe(Game())) == attribute.shapes_chances);
    if (const std::optional<Chances> chances = quick_chances(engine, game, 0))
      CHECK((chances->x_wins() != engine.exact(Game()).x_wins()) == attribute.shapes_chances);
    CHECK(counts_of(engine.play({1, 5000, game})) != counts_of(engine.play({1, 5000})));
  }
}

TEST_CASE("no kernel and no solver takes a game that it does not understand", "[game]") {
  const Engine engine;
  const std::vector<Game> games = combinations();
  REQUIRE(games.size() > 80);
  for (const Game& game : games) {
    CAPTURE(describe(game));
    const Tally tally = check_kernels(game, 1, {0, 1500});
    if (const std::optional<Chances> chances = quick_chances(engine, game, 0))
      CHECK(implausibility(tally.counts(game->start), *chances, 1e-7).value_or("").empty());
  }
}

TEST_CASE("under all rules, a position is judged as the game that led to it", "[game]") {
  pcg32 random(1);
  for (const Game& game : combinations()) {
    CAPTURE(describe(game));
    for (int round = 0; round < 30; ++round) {
      const Board board = random_position(game->start, between(1, 12, random), random);
      CHECK(game->rules.set_up(board.marks()) == board);
    }
  }
}

TEST_CASE("under all rules, the moves that are pooled have equal chances", "[game]") {
  const Engine engine;
  for (const Game& game : combinations()) {
    if (game->start.size() != Size{} || game->rules.rng->needs_lab_game || !is_quick_to_solve(game))
      continue;
    CAPTURE(describe(game));
    const auto lengths_after = [&](int cell) {
      return engine.exact(after_move(game, cell)).lengths();
    };
    for (const std::vector<int>& cells : alike_moves(game->start)) {
      for (const int cell : cells) CHECK((lengths_after(cell) == lengths_after(cells.front())));
    }
  }
}

TEST_CASE("the device takes no game that it does not understand", "[device]") {
  const opencl::Device device({});
  const Engine engine({.device = "opencl:0"});
  int played = 0;
  for (const Game& game : combinations()) {
    if (!opencl::Program::plays(device, game->rules)) continue;
    CHECK(tally_of(engine.play({1, 1500, game})) == check_kernels(game, 1, {0, 1500}));
    ++played;
  }
  CHECK(played >= 6);
}

TEST_CASE("every attribute comes back from a column and from a document", "[game]") {
  const Sandbox box;
  for (const auto& [attribute, game] : variations()) {
    CAPTURE(attribute.name);
    const Result result{{1, 0, game}};
    const Record record = result_record(result, game->version);
    CHECK(read_job_file({"f", record.csv_header() + record.csv_row()}).at(0) == result.job);
    write_results(box.folder() / "r.json", {result});
    CHECK(read_results(box.folder() / "r.json").at(0) == result);
  }
}

}  // namespace ttt::test
