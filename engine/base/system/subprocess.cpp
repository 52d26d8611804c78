#include "base/system/subprocess.hpp"

#include <sys/wait.h>

#include <array>
#include <cstdio>

#include "base/error.hpp"
#include "base/system/descriptor.hpp"

namespace ttt {
namespace {

// A file that the program inherits. Unlike a second pipe, it makes neither side wait.
Descriptor file_holding(std::string_view bytes) {
  Descriptor file = nameless_file();
  while (file && !bytes.empty()) {
    const ssize_t written = write(file.get(), bytes.data(), bytes.size());
    if (written < 0) break;
    bytes.remove_prefix(written);
  }
  if (!file || !bytes.empty() || lseek(file.get(), 0, SEEK_SET) != 0) {
    throw failure("a program cannot be given its input: {}", system_reason());
  }
  return file;
}

std::string rest_of(int descriptor) {
  std::string bytes;
  std::array<char, 1 << 14> buffer{};
  while (true) {
    const ssize_t size = read(descriptor, buffer.data(), buffer.size());
    if (size == 0) return bytes;
    if (size > 0) bytes.append(buffer.data(), size);
    if (size < 0 && errno != EINTR) {
      throw failure("a program's output cannot be read: {}", system_reason());
    }
  }
}

}  // namespace

// The output comes through a pipe, which no full disk or limit on files can cut short.
Transcript run_shell(std::string_view line, std::string_view input) {
  const Descriptor in = file_holding(input);
  const Descriptor errors = file_holding("");
  const std::string command =
      fmt::format("exec </dev/fd/{} 2>/dev/fd/{}; {}", in.get(), errors.get(), line);
  // NOLINTNEXTLINE(bugprone-command-processor): every word of it is our own.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  if (!pipe) throw failure("a program cannot be started: {}", system_reason());

  Transcript transcript;
  transcript.output = rest_of(fileno(pipe.get()));
  const int ending = pclose(pipe.release());
  transcript.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
  lseek(errors.get(), 0, SEEK_SET);
  transcript.errors = rest_of(errors.get());
  return transcript;
}

}  // namespace ttt
