#include "store/document.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"
#include "ttt/engine.hpp"

namespace ttt::test {
namespace {

struct Stored {
  std::optional<Shard> shard;
  std::vector<Result> results;
};

Jobs two_jobs(std::uint64_t seed = 1, std::uint64_t games = 100) {
  return {{seed, games}, {UINT64_MAX, 7, game_of(board_at("X.../..../...."))}};
}

Control control_of(std::optional<Shard> shard) {
  return shard ? Control().shard(*shard) : Control();
}

Stored played(std::optional<Shard> shard, std::uint64_t seed = 1, std::uint64_t games = 100) {
  return {shard, Engine().play_all(two_jobs(seed, games), control_of(shard))};
}

std::string document_of(const Stored& stored) {
  DocumentWriter writer(stored.shard, stored.results.size(),
                        version_for(stored.results, &Result::job));
  std::string text;
  for (const Result& result : stored.results) text += writer.job(result);
  return text;
}

Stored read_stored(const std::string& text) {
  Input input("f", text);
  Stored stored;
  stored.shard = read_intact_document(
      input, [&](const Result& result, const Tally&) { stored.results.push_back(result); });
  return stored;
}

Stored merged(const std::vector<Stored>& parts) {
  const Sandbox box;
  std::vector<std::filesystem::path> files;
  for (char name = 'a'; const auto& [shard, results] : parts) {
    write_results(files.emplace_back(box.folder() / std::string{name++}), results, shard);
  }
  return {{}, merge_results(files)};
}

}  // namespace

TEST_CASE("a document is read back as it was written", "[store]") {
  for (const Stored& stored : {played({}), played(Shard{2, 3}), played({}, 0, 0)}) {
    const Stored again = read_stored(document_of(stored));
    CHECK((again.results == stored.results));
    CHECK(document_of(again) == document_of(stored));
  }
}

TEST_CASE("no change of one byte and no cut makes a document say something else", "[store]") {
  const std::string text = document_of(played(Shard{2, 3}));
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::string flipped = text;
    flipped[at] ^= 1;
    for (const std::string& damaged :
         {flipped, text.substr(0, at), std::string(text).erase(at, 1)}) {
      std::string read = text;
      refusal([&] { read = document_of(read_stored(damaged)); });
      REQUIRE(read == text);
    }
  }
}

TEST_CASE("a newer version is refused as such", "[store]") {
  std::string text = document_of(played({}));
  text.replace(text.find("\"version\": 1"), 12, fmt::format("\"version\": {}", newest_version + 1));
  CHECK_HAS(refusal([&] { read_stored(text); }),
            fmt::format("format version {}", newest_version + 1));
  CHECK_HAS(refusal([] { read_stored(R"({"version": "1.0.0", "runs": []})"); }), "is not a result");
}

TEST_CASE("foreign JSON is refused, however many objects it has and wherever", "[store]") {
  std::string objects;
  for (int i = 0; i < 200'000; ++i) objects += R"(1,{"a":1},)";
  for (const std::string start : {R"({"rows":[)", R"({"jobs":[)"}) {
    CHECK_HAS(refusal([&] { read_stored(start + objects + "1]}"); }), "is not a result");
  }
  CHECK_HAS(refusal([&] { read_stored(R"({"jobs":[{"a":[)" + objects + "1]}]}"); }),
            "is not a result");
}

TEST_CASE("a shard that counts another's games is refused, even with a right checksum", "[store]") {
  const Stored first = played(Shard{1, 2});
  CHECK_HAS(refusal([&] { merged({first, {Shard{2, 2}, first.results}}); }), "overlap");
}

TEST_CASE("parts merge into the whole, and any others are refused by name", "[store]") {
  const Stored first = played(Shard{1, 3});
  const Stored second = played(Shard{2, 3});
  const Stored third = played(Shard{3, 3});
  CHECK(document_of(merged({third, first, second})) == document_of(played({})));

  Stored unfinished = second;
  unfinished.results[1] = result_of(second.results[1].job, second.results[1].range.first, {});
  const auto why = [](const std::vector<Stored>& parts) { return refusal([&] { merged(parts); }); };
  CHECK_HAS(why({first, third}), "1 part missing: 2/3");
  CHECK_HAS(why({first, second, first, third}), "c: repeats part 1/3, as /");
  CHECK_HAS(why({first, played(Shard{2, 2}), third}), "b: is part 2/2");
  CHECK_HAS(why({first, played(Shard{2, 3}, 2), third}), "b: is from another run");
  CHECK_HAS(why({first, played(Shard{2, 3}, 1, 101), third}), "b: is from another run");
  CHECK_HAS(why({first, unfinished, third}), "b: is unfinished");
}

TEST_CASE("a checkpoint continues only the jobs that it was saved for", "[store]") {
  const Sandbox box;
  const std::filesystem::path file = box.folder() / "c.json";
  double resumed = 0;
  const auto resume = [&](const Stored& saved, const Jobs& jobs, std::optional<Shard> shard = {}) {
    std::filesystem::remove(file);
    write_results(file, saved.results, saved.shard);
    Control control = control_of(shard).checkpoint(file);
    control.on_progress([&](const Progress& progress) { resumed = progress.resumed; });
    return refusal([&] {
      const std::vector<Result> results = Engine().play_all(jobs, control);
      CHECK((results == Engine().play_all(jobs, control_of(shard))));
    });
  };

  Jobs longer = two_jobs(1, 150);
  longer.push_back(longer.front());
  CHECK(resume(played({}), longer) == "accepted");
  CHECK(resumed == 107);

  // Jobs that were not started may change in any way, and the others may move.
  Stored begun = played({});
  begun.results[1] = {begun.results[1].job};
  for (const Jobs& edited : {Jobs{{1, 100}}, {{1, 100}, {5, 9}}, {{7, 3}, {1, 99}, {1, 200}}}) {
    CHECK(resume(begun, edited) == "accepted");
    CHECK(resumed == 100);
  }
  const Stored twins{{}, Engine().play_all({{1, 1000}, {1, 100}})};
  CHECK(resume(twins, {{9, 9}, {1, 1000}, {1, 100}}) == "accepted");
  CHECK(resumed == 1100);

  CHECK_HAS(resume(played({}), {{1, 100}, {UINT64_MAX, 7}}), "is for other jobs");
  CHECK_HAS(resume(played({}), {{1, 100}}), "is for other jobs");
  CHECK_HAS(resume(played({}), two_jobs(2)), "is for other jobs");
  CHECK_HAS(resume(played({}), two_jobs(1, 99)), "has played 100 games");
  CHECK_HAS(resume(played({}), two_jobs(), Shard{1, 2}), "is for a whole run");
  CHECK(resume(played(Shard{1, 2}), two_jobs(), Shard{1, 2}) == "accepted");
  CHECK_HAS(resume(played(Shard{1, 2}), two_jobs(1, 101), Shard{1, 2}), "moves every shard");
}

TEST_CASE("text stays text in CSV and JSON", "[store]") {
  Record record;
  record.add("a", "=1+1")
      .add("b", "say \"hi\", twice")
      .add("c", Number::fixed(-0.001, 2))
      .add("d", std::nullopt);
  CHECK(record.csv_row() == "'=1+1,\"say \"\"hi\"\", twice\",0.00,\r\n");
  CHECK(record.json() == R"("a": "=1+1", "b": "say \"hi\", twice", "c": 0.00, "d": null)");
}

TEST_CASE("percentages round as printf does, ties included", "[store]") {
  CHECK_HAS(report({{1, 64}, {0, 64}, 1, 3, 60}),
            "X player wins: 1, 1.562%\nO player wins: 3, 4.688%\n");
  CHECK_HAS(report({}), "Draws: 0, 0.000%\n\n");
}

TEST_CASE("the report's percentages are printf's, also at ties", "[store]") {
  pcg32 random(5);
  for (const std::uint64_t games : {1ULL, 7ULL, 1600ULL, 200'000ULL, 999'999'999'999'999'999ULL}) {
    for (int round = 0; round < 3000; ++round) {
      const std::uint64_t wins = (std::uint64_t{random()} << 32 | random()) % (games + 1);
      std::array<char, 64> line{};
      std::snprintf(line.data(), line.size(), ", %.3f%%\nO",
                    100.0 * static_cast<double>(wins) / static_cast<double>(games));
      REQUIRE(report({{1, games}, {0, games}, wins, 0, games - wins}).find(line.data()) !=
              std::string::npos);
    }
  }
}

TEST_CASE("what could not be read back is not written", "[store]") {
  const Sandbox box;
  const std::filesystem::path file = box.folder() / "r.json";
  const Result good = Engine().play({1, 100});
  const auto refusal_after = [&](const auto& spoil) {
    Result bad = good;
    spoil(bad);
    return refusal([&] { write_results(file, {good, bad}); });
  };
  CHECK_HAS(refusal_after([](Result& r) { ++r.x_wins; }), "result 2: its counts do not add up");
  CHECK_HAS(refusal_after([](Result& r) { r.lengths.clear(); }), "do not add up");
  CHECK_HAS(refusal_after([](Result& r) { r.job.games = 99; }), "not a range");
  CHECK_HAS(refusal_after([](Result& r) { r.job.games = UINT64_MAX; }), "too many");
  CHECK_HAS(refusal([&] { write_results(file, {good}, Shard{3, 2}); }), "no part 3");
  CHECK_FALSE(std::filesystem::exists(file));
}

}  // namespace ttt::test
