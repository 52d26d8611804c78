#include "io/record.hpp"
#include "io/results/checkpoint.hpp"
#include "io/results/document.hpp"
#include "io/results/merger.hpp"
#include "io/views/report.hpp"
#include "play/plain.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

Result played(std::optional<Shard> shard, std::uint64_t seed = 1, std::uint64_t games = 100) {
  Result result{shard,
                {make_job(make_game({}), seed, games),
                 make_job(std::make_shared<Game>(board_at("X.../..../....")), UINT64_MAX, 7)},
                {}};
  for (std::size_t i = 0; i < result.jobs.size(); ++i) {
    result.tallies.push_back(
        play_plainly(result.jobs[i].start(), result.jobs[i].seed, result.part(i)));
  }
  return result;
}

std::string document_of(const Result& result) {
  Report report(result.jobs, result.shard, Format::json, false);
  std::string text;
  for (const Tally& tally : result.tallies) text += report.next(tally);
  return text;
}

Result read_text(const std::string& text) {
  Input input("f", text);
  return read_result(input);
}

Result merged(const std::vector<Result>& parts) {
  Merger merger;
  for (char name = 'a'; const Result& part : parts) merger.add({name++}, part);
  return std::move(merger).whole();
}

}  // namespace

TEST_CASE("a document is read back as it was written", "[io]") {
  for (const Result& result : {played({}), played(Shard{2, 3}), played({}, 0, 0)}) {
    const Result again = read_text(document_of(result));
    CHECK((again.tallies == result.tallies));
    CHECK(document_of(again) == document_of(result));
  }
}

TEST_CASE("no change of one byte and no cut makes a document say something else", "[io]") {
  const std::string text = document_of(played(Shard{2, 3}));
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::string flipped = text;
    flipped[at] ^= 1;
    for (const std::string& damaged :
         {flipped, text.substr(0, at), std::string(text).erase(at, 1)}) {
      std::string read = text;
      refusal([&] { read = document_of(read_text(damaged)); });
      REQUIRE(read == text);
    }
  }
}

TEST_CASE("a newer version is refused as such", "[io]") {
  std::string text = document_of(played({}));
  text.replace(text.find("\"version\": 1"), 12, "\"version\": 2");
  CHECK_HAS(refusal([&] { read_text(text); }), "format version 2");
  CHECK_HAS(refusal([] { read_text(R"({"version": "1.0.0", "runs": []})"); }), "is not a result");
}

TEST_CASE("a shard that counts another's games is refused, even with a right checksum", "[io]") {
  const Result part = played(Shard{1, 2});
  const std::string text =
      DocumentWriter(Shard{2, 2}, 1).job(Entry::of(part.jobs[0], 0, part.tallies[0]));
  CHECK_HAS(refusal([&] { read_text(text); }), "overlap");
}

TEST_CASE("parts merge into the whole, and any others are refused by name", "[io]") {
  const Result first = played(Shard{1, 3});
  const Result second = played(Shard{2, 3});
  const Result third = played(Shard{3, 3});
  CHECK(document_of(merged({third, first, second})) == document_of(played({})));

  Result unfinished = second;
  unfinished.tallies[1] = {};
  const auto why = [](const std::vector<Result>& parts) { return refusal([&] { merged(parts); }); };
  CHECK_HAS(why({first, third}), "1 part missing: 2/3");
  CHECK_HAS(why({first, second, first, third}), "c: repeats part 1/3, as a does");
  CHECK_HAS(why({first, played(Shard{2, 2}), third}), "b: is part 2/2");
  CHECK_HAS(why({first, played(Shard{2, 3}, 2), third}), "b: is from another run");
  CHECK_HAS(why({first, played(Shard{2, 3}, 1, 101), third}), "b: is from another run");
  CHECK_HAS(why({first, unfinished, third}), "b: is unfinished");
}

TEST_CASE("a checkpoint continues only the jobs that it was saved for", "[io]") {
  const Sandbox box;
  const Checkpoint checkpoint(box.folder() / "c.json");
  const auto why = [&](Result wanted) { return refusal([&] { checkpoint.resume(wanted); }); };

  checkpoint.save(played({}));
  Result longer = played({}, 1, 150);
  longer.jobs.push_back(longer.jobs.front());
  checkpoint.resume(longer);
  CHECK(longer.unplayed(0) == Range{100, 150});
  CHECK(longer.unplayed(2) == Range{0, 150});

  Result other_board = played({});
  other_board.jobs[1].game = make_game({});
  Result fewer_jobs = played({});
  fewer_jobs.jobs.pop_back();
  CHECK_HAS(why(other_board), "is for other jobs");
  CHECK_HAS(why(fewer_jobs), "is for other jobs");
  CHECK_HAS(why(played({}, 2)), "is for other jobs");
  CHECK_HAS(why(played({}, 1, 99)), "has played 100 games");
  CHECK_HAS(why(played(Shard{1, 2})), "is for a whole run");

  checkpoint.save(played(Shard{1, 2}));
  CHECK(why(played(Shard{1, 2})) == "accepted");
  CHECK_HAS(why(played(Shard{1, 2}, 1, 101)), "moves every shard");
}

TEST_CASE("text stays text in CSV and JSON", "[io]") {
  Record record;
  record.add("a", "=1+1")
      .add("b", "say \"hi\", twice")
      .add("c", Number::fixed(-0.001, 2))
      .add("d", std::nullopt);
  CHECK(record.csv_row() == "'=1+1,\"say \"\"hi\"\", twice\",0.00,\r\n");
  CHECK(record.json() == R"("a": "=1+1", "b": "say \"hi\", twice", "c": 0.00, "d": null)");
}

TEST_CASE("percentages round as printf does, ties included", "[io]") {
  CHECK_HAS(lab_report(1, 64, {1, 3, 60}), "X player wins: 1, 1.562%\nO player wins: 3, 4.688%\n");
  CHECK_HAS(lab_report(1, 0, {}), "Draws: 0, 0.000%\n\n");
}

}  // namespace ttt::test
