#include "base/system/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <climits>
#include <csignal>
#include <random>
#include <utility>

#include "base/error.hpp"
#include "base/system/paths.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block = 1 << 16;
constexpr mode_t anyone_may_write = 0666;  // Less the umask.

fs::path folder_of(const fs::path& file) { return file.parent_path() / "."; }

// Random, since machines that share a folder may share process numbers too.
fs::path draft_beside(const fs::path& target) {
  static const unsigned process = std::random_device()();
  return target.parent_path() / fmt::format(".ttt-par-{:x}-{:x}", process, fs::hash_value(target));
}

}  // namespace

Output::Output(const std::string& path, std::function<void()> while_stalled)
    : name_(path == "-" ? "standard output" : printable(path)),
      while_stalled_(std::move(while_stalled)) {
  const std::optional<int> inherited = path == "-" ? STDOUT_FILENO : descriptor_named(path);
  struct stat status{};
  const bool exists = (inherited ? fstat(*inherited, &status) : stat(path.c_str(), &status)) == 0;
  check(exists || errno == ENOENT);
  is_pipe_ = S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);

  if (inherited) {
    file_ = Descriptor(fcntl(*inherited, F_DUPFD_CLOEXEC, 0));
  } else if (exists && !S_ISREG(status.st_mode)) {
    file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    check(!exists || access(path.c_str(), W_OK) == 0);
    target_ = follow_links(path);
    open_draft();
    if (exists && file_) fchmod(file_.get(), status.st_mode & ACCESSPERMS);
  }
  check(static_cast<bool>(file_));
}

Output::~Output() {
  if (draft_exists_) unlink(draft_.c_str());
}

// Where it can be had, a file without a name: not even kill -9 leaves that behind.
void Output::open_draft() {
  draft_ = draft_beside(target_);
  if (access("/proc/self/fd", X_OK) == 0) {
    file_ = Descriptor(
        open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, anyone_may_write));
  }
  if (file_) return;
  unlink(draft_.c_str());
  file_ =
      Descriptor(open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, anyone_may_write));
  draft_exists_ = static_cast<bool>(file_);
}

void Output::write(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() >= block) flush();
}

void Output::flush() {
  std::string_view rest = buffer_;
  if (pollfd pipe{file_.get(), 0, 0}; is_pipe_ && poll(&pipe, 1, 0) > 0) throw Stopped(SIGPIPE);
  while (!rest.empty()) {
    const ssize_t count = ::write(file_.get(), rest.data(), std::min(rest.size(), wait_for_room()));
    if (count < 0 && errno == EPIPE) throw Stopped(SIGPIPE);
    check(count >= 0 || errno == EINTR || errno == EAGAIN);
    if (count > 0) rest.remove_prefix(count);
  }
  buffer_.clear();
}

// Returns how many bytes can now be written without blocking.
std::size_t Output::wait_for_room() const {
  constexpr int patience_ms = 100;
  for (pollfd file{file_.get(), POLLOUT, 0}; poll(&file, 1, patience_ms) == 0;) while_stalled_();
  return is_pipe_ ? PIPE_BUF : SSIZE_MAX;
}

void Output::commit() {
  if (!buffer_.empty()) flush();
  if (is_stream()) return;
  check(fsync(file_.get()) == 0 || errno == EINVAL);
  if (!draft_exists_) {
    const std::string nameless = fmt::format("/proc/self/fd/{}", file_.get());
    unlink(draft_.c_str());
    check(linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  }
  draft_exists_ = false;
  if (rename(draft_.c_str(), target_.c_str()) != 0) {
    throw failure("{}: cannot be replaced: {}; what it should hold is in {}", name_,
                  system_reason(), printable(draft_.string()));
  }
  // Makes the rename outlast a power cut. Not every file system can.
  const Descriptor folder(open(folder_of(target_).c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) fsync(folder.get());
}

void Output::check(bool succeeded) const {
  if (!succeeded) throw failure("{}: cannot be written: {}", name_, system_reason());
}

}  // namespace ttt
