// tests/data/v1/commands.txt has commands, each followed by what release 1.0.0 printed for it.
// Where later releases add columns after the old ones, the command cuts those off.

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {

TEST_CASE("the commands and options of release 1.0 print what they did", "[release]") {
  const Sandbox box;
  const std::string recorded = read_file(data_path("v1/commands.txt"));
  std::string printed;
  for (const std::string_view line : split(recorded, '\n')) {
    if (!line.starts_with("$ ")) continue;
    const Ran ran = box.run(std::string(line.substr(2)));
    printed += fmt::format("{}\n{}status {}\n", line, ran.out, ran.status);
  }
  CHECK(printed == recorded);
}

}  // namespace ttt::test
