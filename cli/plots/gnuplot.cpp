#include "plots/gnuplot.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>

#include "base/error.hpp"
#include "base/system/paths.hpp"
#include "base/text.hpp"

namespace ttt::cli {
namespace {

// Files in memory stand in for pipes, so that neither side can wait for the other.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes = "") : file_(memfd_create("plot", MFD_CLOEXEC)) {
    if (!file_ || pwrite(file_.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
      throw failure("gnuplot cannot be given its data: {}", system_reason());
    }
  }

  [[nodiscard]] int descriptor() const { return file_.get(); }
  [[nodiscard]] std::string bytes() const {
    std::string bytes(lseek(file_.get(), 0, SEEK_END), '\0');
    if (pread(file_.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
      throw failure("what gnuplot drew cannot be read: {}", system_reason());
    }
    return bytes;
  }

 private:
  Descriptor file_;
};

std::string run_gnuplot(std::string_view script) {
  const std::array<MemoryFile, 3> streams{MemoryFile(script), MemoryFile(), MemoryFile()};
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(streams); ++i) {
    posix_spawn_file_actions_adddup2(&actions, streams[i].descriptor(), i);
  }
  std::string program = "gnuplot";
  std::string no_user_settings = "--default-settings";
  const std::array<char*, 3> arguments{program.data(), no_user_settings.data(), nullptr};
  std::vector<char*> environment;  // GNUTERM may name a screen that this gnuplot does not have.
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("GNUTERM=")) environment.push_back(*entry);
  }
  environment.push_back(nullptr);
  pid_t child = 0;
  errno = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(),
                       environment.data());
  const std::string why_not = errno == 0 ? "" : system_reason();
  posix_spawn_file_actions_destroy(&actions);
  if (!why_not.empty()) {
    throw failure("--plot needs gnuplot, which cannot be run ({}); install gnuplot-nox", why_not);
  }

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status != 0) {
    const std::string messages = streams[STDERR_FILENO].bytes();
    std::vector<std::string_view> lines = split(messages, '\n');
    std::erase(lines, "");
    throw failure("gnuplot failed: {}",
                  lines.empty() ? "no reason given" : printable(trim(lines.back())));
  }
  return streams[STDOUT_FILENO].bytes();
}

std::string terminal(std::string_view kind, int width, int height) {
  if (kind == "pdf") {
    return fmt::format("set terminal pdfcairo size {},{} font 'sans,13'\n", width / 100.0,
                       height / 100.0);
  }
  return fmt::format("set terminal {} size {},{} font 'sans,{}' background 'white'\n",
                     kind == "png" ? "pngcairo" : "svg", width, height, kind == "png" ? 10 : 13);
}

std::string drawable_kind(const std::string& path) {
  std::string kind = extension_of(path);
  if (kind != "svg" && kind != "png" && kind != "pdf") {
    throw bad_input("--plot: {} must end in .svg, .png or .pdf", quote(path));
  }
  run_gnuplot(terminal(kind, 100, 100));
  return kind;
}

}  // namespace

Picture::Picture(const std::string& path) : kind_(drawable_kind(path)), output_(path) {}

void Picture::draw(const Chart& chart) {
  output_.write(run_gnuplot(terminal(kind_, chart.width, chart.height) + chart.script));
  output_.commit();
}

}  // namespace ttt::cli
