// Each commands.txt has commands, and what a release printed for them: v1 for 1.0.0, v2 for 1.1.0,
// 1.2 for 1.2.0, and v3 for 2.0.0. Where later releases add columns or keys after the old ones, the
// command cuts those off. The ranks of moves that lose at once, and the bounds after one to three
// events, are the corrected ones that the changelog names.

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("the commands and options of earlier releases print what they did", "[release]") {
  const Sandbox box;
  const std::string recorded =
      read_file(data_path(GENERATE("v1", "v2", "1.2", "v3")) / "commands.txt");
  std::string printed;
  for (const std::string_view line : split(recorded, '\n')) {
    if (!line.starts_with("$ ")) continue;
    const Ran ran = box.run(std::string(line.substr(2)));
    printed += fmt::format("{}\n{}status {}\n", line, ran.out, ran.status);
  }
  CHECK(printed == recorded);
}

}  // namespace ttt::test
