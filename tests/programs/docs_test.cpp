// The manual, the help and the completion say what the program does.

#include <fmt/format.h>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/sandbox.hpp"

namespace ttt::test {
namespace {

struct Example {
  std::string command;
  std::string output;
};

// In a console block, "$ " starts a command, and what follows is its output.
std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  bool is_in_block = false;
  for (const std::string_view line : split(page, '\n')) {
    if (line.starts_with("```")) {
      is_in_block = line == "```console";
    } else if (is_in_block && line.starts_with("$ ")) {
      examples.push_back({std::string(line.substr(2)), ""});
    } else if (is_in_block) {
      examples.back().output.append(line) += '\n';
    }
  }
  return examples;
}

void check_page(const std::filesystem::path& path) {
  const Sandbox box;
  box.out("mkdir scripts; ln -s \"$(type -p ttt-par)\" scripts/run");
  for (const auto& [command, shown] : examples_in(read_file(path))) {
    CAPTURE(path, command);
    std::string output = box.run("exec 2>&1; " + command).out;
    std::erase(output, '\r');
    if (shown.ends_with("...\n")) output = output.substr(0, shown.size() - 4) + "...\n";
    if (output.ends_with("\n\n")) output.pop_back();
    CHECK(output == shown);
  }
}

std::vector<std::string> lines_of(const std::string& text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  REQUIRE(lines.size() > 1);
  return {lines.begin(), lines.end() - 1};
}

std::vector<std::string> commands(const Sandbox& box) {
  std::vector<std::string> names =
      lines_of(box.out(R"(ttt-par --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')"));
  names.emplace_back("");
  return names;
}

}  // namespace

TEST_CASE("the README's examples print what it shows", "[programs]") {
  REQUIRE_FALSE(examples_in(read_file(source_path("README.md"))).empty());
  check_page(source_path("README.md"));
}

TEST_CASE("the manual's and the help's examples work", "[release]") {
  for (const auto& page : std::filesystem::directory_iterator(source_path("docs"))) {
    if (page.path().extension() == ".md") check_page(page);
  }
  const Sandbox box;
  for (const std::string& command : commands(box)) {
    box.out(
        fmt::format("ttt-par {} --help | sed '1,/^Examples:/d' >examples; test -s examples;"
                    "bash -e examples 2>/dev/null",
                    command));
  }
}

TEST_CASE("the manual, the man page and the completion know every command and option",
          "[programs]") {
  const Sandbox box;
  box.write("completion", read_file(source_path("cli/completion.bash")));
  const auto completions = [&](const std::string& words) {
    return box.out(
        "source completion; COMP_WORDS=(ttt-par " + words +
        R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _ttt_par; printf '%s\n' "${COMPREPLY[@]}")");
  };
  const std::string manual = read_file(source_path("docs/commands.md"));
  std::string man_page = read_file(source_path("docs/ttt-par.1"));
  std::erase(man_page, '\\');
  for (const std::string& command : commands(box)) {
    const std::string options =
        box.out("ttt-par " + command +
                " --help | sed -n '/^Options/,/^$/p' | cut -c-33 | grep -o -- '--[a-z-]*'");
    CHECK(completions(command + " --") == options);
    CHECK_HAS(completions("''"), command + '\n');
    for (const std::string& option : lines_of(options + command + '\n')) {
      CHECK_HAS(manual, option);
      CHECK_HAS(man_page, option);
    }
  }
  CHECK(completions("--format j") == "json\n");

  for (const Policy& policy : policies()) {
    const std::string name(policy.name);
    CHECK_HAS(completions("--x-player ''"), name + '\n');
    CHECK_HAS(box.out("ttt-par --help | grep -e --x-player"), name);
    CHECK_HAS(man_page.substr(man_page.find("--x-player"), 300), name);
    for (const std::string page : {"commands.md", "games.md", "stream.md"})
      CHECK_HAS(read_file(source_path("docs/" + page)), '`' + name + '`');
  }
}

}  // namespace ttt::test
