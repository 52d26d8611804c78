#include "plots/gnuplot.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include <array>

#include "base/error.hpp"
#include "base/system/paths.hpp"
#include "base/text.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

namespace ttt::cli {
namespace {

// Files stand in for pipes, so that neither side can wait for the other.
Descriptor stream_file(std::string_view bytes = "") {
  Descriptor file = nameless_file();
  if (!file || pwrite(file.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
    throw failure("a program cannot be given its input: {}", system_reason());
  return file;
}

std::string bytes_in(const Descriptor& file) {
  std::string bytes(lseek(file.get(), 0, SEEK_END), '\0');
  if (pread(file.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
    throw failure("a program's output cannot be read: {}", system_reason());
  return bytes;
}

// No shell sees its words.
std::string run_gnuplot(std::string_view script) {
  const std::array streams{stream_file(script), stream_file(), stream_file()};
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(streams); ++i)
    posix_spawn_file_actions_adddup2(&actions, streams[i].get(), i);
  std::array<std::string, 2> words{"gnuplot", "--default-settings"};
  const std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw failure("--plot needs gnuplot, which cannot be run ({}); install gnuplot-nox",
                  std::generic_category().message(error));
  }

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status == 0) return bytes_in(streams[STDOUT_FILENO]);
  const std::string complaints = bytes_in(streams[STDERR_FILENO]);
  std::vector<std::string_view> lines = split(complaints, '\n');
  std::erase(lines, "");
  throw failure("gnuplot failed: {}",
                lines.empty() ? "no reason given" : printable(trim(lines.back())));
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
