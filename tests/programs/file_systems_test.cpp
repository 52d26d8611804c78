// File systems as clusters and containers have them, by way of support/faults.cpp.

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("without locks, a checkpoint works after a warning", "[release]") {
  const Sandbox box;
  const Ran ran = box.run(with_faults("no-locks") + "--checkpoint c.json");
  CHECK(ran.status == 0);
  CHECK_HAS(ran.err, "warning: c.json: cannot lock");
  CHECK(box.out("ttt-par merge c.json") == ran.out);
  CHECK(box.out("ls -A") == "c.json\nttt1.txt\n");
}

TEST_CASE("in a read-only folder, a finished checkpoint is read and any other is refused",
          "[release]") {
  const Sandbox box;
  const std::string report = box.out("ttt-par --checkpoint c.json");
  CHECK(box.out(with_faults("read-only") + "--checkpoint c.json") == report);
  CHECK_HAS(
      box.error("echo 1 1e18 >>ttt1.txt;" + with_faults("read-only") + "--checkpoint c.json", 1),
      "Read-only");
}

TEST_CASE("a file that is a mount point is written in place", "[release]") {
  const Sandbox box;
  for (const std::string faults : {"mount-point", "mount-point,no-tmpfile"}) {
    box.out("seq 9999 >out; ln -f out same;" + with_faults(faults) + "-o out; cmp out same");
    CHECK(box.read("out") == box.out("ttt-par"));
    CHECK(box.out("ls -A") == "out\nsame\nttt1.txt\n");
  }
}

TEST_CASE("without nameless files, kills leave no pile of drafts", "[release]") {
  const Sandbox box;
  const std::string killed = with_faults("no-tmpfile,killed-at-rename") + "-o out;";
  CHECK(box.run("for i in 1 2 3; do " + killed + "done; ls -A | wc -l").out == "2\n");
  CHECK(box.run(with_faults("no-tmpfile") + "--seed 1 --games 1e18 -o out --progress always 2>log &"
                                            "wait_for 'test -s log'; kill -KILL $!; wait; ls -A")
            .out == "log\nttt1.txt\n");
  CHECK(box.out("touch out; chmod 640 out;" + with_faults("no-tmpfile") +
                "-o out; stat -c %a out") == "640\n");
  CHECK(box.read("out") == box.out("ttt-par"));
}

}  // namespace ttt::test
