#include "base/system/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <array>
#include <climits>
#include <csignal>
#include <utility>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/system/paths.hpp"

namespace ttt {
namespace {

constexpr std::size_t block = 1 << 16;
constexpr double patience_seconds = 0.1;

Descriptor duplicate(int descriptor) { return Descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)); }

}  // namespace

Output::Output(const FilePath& path, std::function<void()> while_stalled)
    : name_(path.is_dash() ? "standard output" : path.name()),
      while_stalled_(std::move(while_stalled)) {
  const std::optional<int> inherited =
      path.is_dash() ? STDOUT_FILENO : descriptor_named(path.absolute());
  if (inherited) {
    open_stream(duplicate(*inherited));
  } else if (ttt::is_stream(path)) {
    open_stream(Descriptor(open(path.absolute().c_str(), O_WRONLY | O_CLOEXEC)));
  } else {
    file_ = duplicate(atomic_file_.emplace(path).descriptor());
    check_written(static_cast<bool>(file_), name_);
  }
}

Output::Output(int descriptor, std::function<void()> while_stalled)
    : while_stalled_(std::move(while_stalled)) {
  open_stream(duplicate(descriptor));
}

// A terminal may stop in the middle of a write, so it is opened anew in a mode that never blocks.
// Changing the mode of the descriptor that we have would change it for the shell too.
void Output::open_stream(Descriptor file) {
  struct stat status{};
  check_written(file && fstat(file.get(), &status) == 0, name_);
  is_pipe_ = S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);
  std::array<char, PATH_MAX> terminal{};
  const bool has_name = ttyname_r(file.get(), terminal.data(), terminal.size()) == 0;
  if (has_name && !std::string_view(terminal.data()).ends_with("ptmx"))  // That would be a new one.
    file_ = Descriptor(open(terminal.data(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
  if (!file_) file_ = std::move(file);
}

bool Output::is_stalled() const {
  pollfd file{file_.get(), POLLOUT, 0};
  return !buffer_.empty() || poll(&file, 1, 0) == 0;
}

void Output::write(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() < block || has_backlog_) return;
  if (allows_backlog_) {
    has_backlog_ = !offer(patience_seconds);
  } else {
    flush();
  }
}

bool Output::offer(double seconds) {
  if (pollfd pipe{file_.get(), 0, 0}; is_pipe_ && poll(&pipe, 1, 0) > 0) throw Stopped(SIGPIPE);
  for (const Stopwatch watch; written_ < buffer_.size();) {
    const int milliseconds = static_cast<int>(1000 * std::max(seconds - watch.seconds(), 0.0));
    if (pollfd file{file_.get(), POLLOUT, 0}; poll(&file, 1, milliseconds) <= 0) return false;
    // A pipe that has room has room for PIPE_BUF bytes.
    const std::size_t size =
        std::min<std::size_t>(buffer_.size() - written_, is_pipe_ ? PIPE_BUF : block);
    const ssize_t count = ::write(file_.get(), &buffer_[written_], size);
    if (count < 0 && errno == EPIPE) throw Stopped(SIGPIPE);
    check_written(count >= 0 || errno == EINTR || errno == EAGAIN, name_);
    if (count <= 0 && milliseconds == 0) return false;
    if (count > 0) written_ += count;
  }
  buffer_.clear();
  written_ = 0;
  has_backlog_ = false;
  return true;
}

void Output::flush() {
  while (!offer(patience_seconds)) while_stalled_();
}

void Output::commit(const std::function<void()>& last_check) {
  if (!buffer_.empty()) flush();
  if (atomic_file_) atomic_file_->publish(last_check);
}

}  // namespace ttt
