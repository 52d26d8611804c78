#include "support/sandbox.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace ttt::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* prelude = R"sh(
cd "$1" && exec </dev/null >../out 2>../err
export PATH="$2:$PATH" DATA="$3"
set -o pipefail
wait_for() {
  for _ in $(seq 60000); do eval "$1" 2>/dev/null && return; sleep 0.01; done
  echo "never: $1" >&2
  return 1
}
)sh";

// A run that lasts a minute tells of its progress, and on a busy machine any run may.
std::string without_progress(const std::string& text) {
  std::string kept;
  for (const std::string_view line : split(text, '\n')) {
    const bool is_progress = line.starts_with("ttt-par: ") && is_digit(line.at(9)) &&
                             (line.find("%, ") < 13 || line.ends_with(" games/s"));
    if (!is_progress) kept.append(line) += '\n';
  }
  kept.pop_back();
  return kept;
}

}  // namespace

Sandbox::Sandbox() {
  std::string name = fs::temp_directory_path() / "ttt-test-XXXXXX";
  REQUIRE(mkdtemp(name.data()) != nullptr);
  outer_ = name;
  folder_ = outer_ / "here";
  write("ttt1.txt", read_file(source_path("ttt1.txt")));
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(outer_, ignored);
}

void Sandbox::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
}

std::string Sandbox::read(const std::string& name) const { return read_file(folder_ / name); }

Ran Sandbox::run(const std::string& script) const {
  std::array<std::string, 7> words{"bash",          "-c",         prelude + script, "bash", folder_,
                                   TTT_PROGRAM_DIR, data_path("")};
  std::array<char*, 8> arguments{};
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = 0;
  REQUIRE(posix_spawnp(&child, "bash", nullptr, nullptr, arguments.data(), environ) == 0);
  REQUIRE(waitpid(child, &status, 0) == child);
  const auto said = [&](const char* stream) {
    const std::string text = read_file(outer_ / stream);
    return script.find("--progress") == std::string::npos ? without_progress(text) : text;
  };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, said("out"), said("err")};
}

std::string Sandbox::out(const std::string& script) const {
  const Ran ran = run("set -e\n" + script);
  CAPTURE(script, ran.out, ran.err);
  CHECK(ran.status == 0);
  CHECK(ran.err.empty());
  return ran.out;
}

std::string Sandbox::error(const std::string& script, int status) const {
  const Ran ran = run(script);
  CAPTURE(script, ran.out, ran.err);
  CHECK(ran.status == status);
  CHECK(ran.out.empty());
  CHECK(ran.err.starts_with("ttt-par: "));
  CHECK(std::ranges::count(ran.err, '\n') == 1);
  return ran.err;
}

}  // namespace ttt::test
