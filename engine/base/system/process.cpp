#include "base/system/process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "base/error.hpp"
#include "base/system/descriptor.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

namespace ttt {
namespace {

Descriptor nameless_file() {
#ifdef __linux__
  return Descriptor(memfd_create("ttt-par", MFD_CLOEXEC));  // It needs no folder to write in.
#else
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  return Descriptor(file ? dup(fileno(file.get())) : -1);
#endif
}

// Files stand in for pipes, so that neither side can wait for the other.
class StreamFile {
 public:
  explicit StreamFile(std::string_view bytes = "") : file_(nameless_file()) {
    if (!file_ || pwrite(file_.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
      throw failure("a program cannot be given its input: {}", system_reason());
  }

  [[nodiscard]] int descriptor() const { return file_.get(); }
  [[nodiscard]] std::string bytes() const {
    std::string bytes(lseek(file_.get(), 0, SEEK_END), '\0');
    if (pread(file_.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
      throw failure("a program's output cannot be read: {}", system_reason());
    return bytes;
  }

 private:
  Descriptor file_;
};

}  // namespace

ProcessResult run_process(std::vector<std::string> words, std::string_view input) {
  const std::array<StreamFile, 3> streams{StreamFile(input), StreamFile(), StreamFile()};
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(streams); ++i)
    posix_spawn_file_actions_adddup2(&actions, streams[i].descriptor(), i);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, words.front().c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {std::generic_category().message(error), false, "", ""};

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return {"", status == 0, streams[STDOUT_FILENO].bytes(), streams[STDERR_FILENO].bytes()};
}

}  // namespace ttt
