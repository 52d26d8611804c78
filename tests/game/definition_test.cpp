// Whatever tells games apart must tell them apart by every attribute, also by one that is new.

#include "game/definition.hpp"

#include "analysis/statistics.hpp"
#include "play/lineup.hpp"
#include "store/document.hpp"
#include "store/jobs/job_file.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

// For each attribute, a game that differs from the lab's in that one alone.
std::vector<std::pair<Attribute, Game>> variations() {
  const Attributes values{{"board", "4x3"},   {"in_a_row", "2"},   {"position", "X../.../..."},
                          {"rng", "lab"},     {"x_player", "win"}, {"o_player", "block:0.5%"},
                          {"gravity", "true"}};
  std::vector<std::pair<Attribute, Game>> all;
  for (const Attribute& attribute : all_attributes()) {
    const std::string name(attribute.name);
    Attributes attributes = Game().attributes();
    attributes[name] = values.at(name);
    all.emplace_back(attribute, attributes);
    REQUIRE(all.back().second.attributes() == attributes);
  }
  return all;
}

std::string checksum_of(const Game& game) {
  Checksum checksum;
  checksum.add({{1, 0, game}});
  return checksum.text({});
}

}  // namespace

TEST_CASE("every attribute counts in comparisons, caches, checksums and messages", "[game]") {
  Lineups lineups(find_target());
  QuickChances chances;
  for (const auto& [attribute, game] : variations()) {
    CAPTURE(attribute.name);
    CHECK(game != Game());
    CHECK(lineups.of(game) != lineups.of(Game()));
    CHECK(checksum_of(game) != checksum_of(Game()));
    CHECK(describe(Job{1, 1, game}) != describe(Job{1, 1}));
    CHECK((describe(game) != describe(Game())) == attribute.shapes_chances);
    const auto chance = [&](const Game& of) {
      return chances.of(of).value_or(exact_chances(Game())).x_wins();
    };
    CHECK((chance(game) != chance(Game())) == attribute.shapes_chances);
    CHECK(Engine().play({1, 5000, game}).lengths != Engine().play({1, 5000}).lengths);
  }
}

TEST_CASE("every attribute comes back from a column and from a document", "[game]") {
  const Sandbox box;
  for (const auto& [attribute, game] : variations()) {
    CAPTURE(attribute.name);
    const Result result{{1, 0, game}};
    const Record record = result_record(result, game->version);
    Input csv("f", record.csv_header() + record.csv_row());
    CHECK(read_job_file(csv).jobs.at(0) == result.job);
    write_results(box.folder() / "r.json", {result});
    CHECK(read_results(box.folder() / "r.json").at(0) == result);
  }
}

}  // namespace ttt::test
