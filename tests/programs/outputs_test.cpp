// No output costs a file that its command could not make again.

#include <fmt/format.h>

#include "base/text.hpp"
#include "store/output_file.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

// The command is refused, and leaves the file as it was.
void check_kept(const Sandbox& box, const std::string& command, const std::string& file,
                const std::string& cause) {
  const std::string before = box.read(file);
  CHECK_HAS(box.error(fmt::format("ttt-par {} -o {}", command, file)), cause);
  CHECK(box.read(file) == before);
}

}  // namespace

TEST_CASE("a name that promises another format is refused, unless --format is given",
          "[programs]") {
  const Sandbox box;
  for (const std::string name : {"a.xlsx", "a.TSV", "a.csv.gz"}) {
    CHECK_HAS(box.error("ttt-par -o " + name), "give --format");
    CHECK(box.out(fmt::format("test ! -e {0}; ttt-par --format text -o {0}; cat {0}", name)) ==
          box.out("ttt-par"));
  }
}

TEST_CASE("checkpoints, shards, job files and other programs' files are not replaced",
          "[programs]") {
  const Sandbox box;
  box.out("cp $DATA/v1/* .; sed 's/\"version\": 1/\"version\": 99/' result.json >newer.json");
  box.write("book.xlsx", "PK\x03\x04 and so on");
  check_kept(box, "", "checkpoint.json", "an unfinished checkpoint");
  check_kept(box, "", "newer.json", "newer format");
  check_kept(box, "", "shard-1.json", "holds shard 1/2");
  check_kept(box, "--shard 2/2", "shard-1.json", "holds shard 1/2");
  check_kept(box, "merge shard-2.json", "shard-1.json", "holds shard 1/2");
  check_kept(box, "--shard 2/2", "result.json", "a whole run");
  check_kept(box, "exact", "result.json", "a whole run");
  check_kept(box, "--format csv", "book.xlsx", "another program's file");
  check_kept(box, "--seed 1 --games 5", "jobs.csv", "a job file");
  check_kept(box, "--seed 1 --games 5", "ttt1.txt", "a job file");
  box.write("garbled.txt", "Segmentation fault\n");
  for (const std::string report : {"report.txt", "garbled.txt"}) {
    check_kept(box, "check $DATA/ttt1.lab.txt", report, "may be a report");
  }
}

TEST_CASE("every command may replace its own output, in every format", "[programs]") {
  for (const std::string command :
       {"", "--stats", "merge $DATA/v1/shard-?.json", "exact", "replay --seed 1 --index 1",
        "replay --seed 1 --games 9", "openings", "openings --board 5x5 -k 4 --games 9",
        "check $DATA/ttt1.lab.txt", "bench --compare $DATA/v2/bench.json"}) {
    Sandbox().out(fmt::format(
        "for file in a.txt a.csv a.json; do ttt-par {0} -o $file; ttt-par {0} -o $file; done",
        command));
  }
  Sandbox().out("ttt-par --shard 1/2 -o a.json; ttt-par --shard 1/2 -o a.json");
}

TEST_CASE("two shards that are given one name at once are both kept", "[programs]") {
  const Sandbox box;
  const std::string name = box.folder() / "a.json";
  OutputFile late(name, {.has_results = true, .shard = Shard{1, 2}});
  late.output().write("the first shard");
  const std::string early = box.out("ttt-par --shard 2/2 -o a.json; cat a.json");
  CHECK_THROWS_AS(late.commit(), Error);
  CHECK(box.read("a.json") == early);
  CHECK(box.out("cat .ttt-par-*") == "the first shard");
}

TEST_CASE("a picture that cannot be written whole leaves the old one", "[programs]") {
  const Sandbox box;
  for (const std::string name : {"p.svg", "p.png", "p.pdf"}) {
    const std::string draw = "ttt-par exact -o /dev/null --plot " + name;
    const std::string good = box.out(fmt::format("{}; cat {}", draw, name));
    CHECK_HAS(box.error("ulimit -f 4; " + draw, 1), "cannot be written");
    CHECK(box.read(name) == good);
  }
}

TEST_CASE("users' text and numbers stay what they are in JSON, SVG and CSV", "[programs]") {
  const Sandbox box;
  box.out(R"(with() { jq "$1" $DATA/1.2/bench.json; }
             with '.score = 1e-300' >tiny.json; with '.score = 1' >one.json
             with '.score = 1e80' >huge.json; with '.label = "a]]>b&#xZ;"' >label.json)");
  const std::string relative = " huge.json --format json | jq .results[1].relative";
  CHECK(box.out("ttt-par bench --compare one.json" + relative) == "1e+80\n");
  CHECK(box.out("ttt-par bench --compare tiny.json" + relative) == "null\n");
  CHECK_HAS(box.out("ttt-par bench --compare label.json --plot p.svg >/dev/null; cat p.svg"),
            "a]]&gt;b&amp;#xZ;");

  CHECK(box.out("ttt-par >'a;=4.txt'; ttt-par >' =3.txt';"
                "ttt-par check 'a;=4.txt' ' =3.txt' --format csv | cut -d, -f1") ==
        "report\na;'=4.txt\n' =3.txt\n");
  CHECK_HAS(box.error("(cat $DATA/v1/result.json; printf '\\0junk') | ttt-par verify -"),
            "zero byte");
}

}  // namespace ttt::test
