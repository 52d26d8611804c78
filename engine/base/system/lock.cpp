#include "base/system/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {

FileLock::FileLock(const FilePath& path) : lock_path_(follow_links(path.absolute()) += ".lock") {
  const std::string cannot_lock = "cannot lock " + printable(lock_path_.filename().native());
  // A run that is just ending may remove the file between our open and our lock.
  while (!holds_the_current_file() && !trouble_) {
    lock_ = Descriptor(open(lock_path_.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666));
    if (lock_ && flock(lock_.get(), LOCK_EX | LOCK_NB) == 0) continue;
    // NOLINTNEXTLINE(clang-analyzer-unix.Errno): it does not know that flock sets errno.
    if (errno == EWOULDBLOCK) {
      throw bad_input("{}: is in use by another run; wait for it, or name another file",
                      path.name());
    }
    trouble_ = file_error(Error::Kind::failure, path.name(), cannot_lock);
  }
}

FileLock::~FileLock() {
  // One with something in it was never ours.
  if (holds_the_current_file() && lseek(lock_.get(), 0, SEEK_END) == 0) unlink(lock_path_.c_str());
}

bool FileLock::holds_the_current_file() const {
  struct stat held{};
  struct stat named{};
  return lock_ && fstat(lock_.get(), &held) == 0 && stat(lock_path_.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

}  // namespace ttt
