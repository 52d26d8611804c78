// What scripts/run does before it compiles, with a mock of apt.

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

// Nothing is installed, and apt has Highway in this version and all else in a new one.
Ran first_run(const Sandbox& box, const std::string& highway) {
  for (const std::string name : {"scripts/run", "scripts/common.sh", "scripts/packages.txt"})
    box.write(name, read_file(source_path(name)));
  box.write("bin/dpkg-query", "#!/bin/sh\nexit 1\n");
  // dpkg --compare-versions A lt B
  box.write("bin/dpkg", "#!/bin/bash\n! sort -CV <<<\"$4\"$'\\n'\"$2\"\n");
  box.write("bin/sudo", "#!/bin/sh\nexec \"$@\"\n");
  box.write("bin/apt-get", "#!/bin/sh\necho \"$*\" >>apt.log\n");
  box.write("bin/apt-cache", "#!/bin/sh\n[ $2 = libhwy-dev ] && v=" + highway +
                                 " || v=4:9999\necho \"  Candidate: $v\"\n");
  box.write("bin/cmake", "#!/bin/sh\nexit 1\n");
  return box.run("chmod +x bin/*; env -u CMAKE_PREFIX_PATH PATH=$PWD/bin:$PATH bash scripts/run");
}

}  // namespace

TEST_CASE("a package that is too old stops the first run before anything is installed",
          "[programs]") {
  const Sandbox box;
  const Ran old = first_run(box, "0.16.0-3");
  CHECK(old.status == 1);
  CHECK_HAS(old.err, "libhwy-dev is 0.16.0-3 here, and 1.0.3 is needed");
  CHECK(box.read("apt.log").find("install") == std::string::npos);

  const Ran failed = first_run(box, "1.0.3-3");
  CHECK_HAS(box.read("apt.log"), "install");
  const std::string manual = read_file(source_path("docs/install.md"));
  for (const std::string& message : {old.err, failed.err}) {
    const std::size_t first = message.find("micromamba create");
    REQUIRE(first != std::string::npos);
    CHECK_HAS(manual, message.substr(first, message.find("CXX=") - first));
  }
}

}  // namespace ttt::test
