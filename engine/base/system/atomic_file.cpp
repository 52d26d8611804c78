#include "base/system/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <random>
#include <vector>

#include "base/text.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

constexpr mode_t anyone_may_write = 0666;  // Less the umask.

fs::path folder_of(const fs::path& file) { return file.parent_path() / "."; }

bool sync(const Descriptor& file) { return fsync(file.get()) == 0 || errno == EINVAL; }

// A file that has no name until it is linked, where the system has such a thing.
Descriptor create_linkable([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0)
    return Descriptor(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, anyone_may_write));
#endif
  return Descriptor();
}

void keep_permissions(const fs::path& target, const Descriptor& file) {
  if (struct stat status{}; stat(target.c_str(), &status) == 0)
    fchmod(file.get(), status.st_mode & ACCESSPERMS);
}

}  // namespace

AtomicFile::AtomicFile(const FilePath& path)
    : name_(path.name()),
      target_(follow_links(path.absolute())),
      named_(target_.parent_path() /
             fmt::format(".ttt-par-{:x}", fs::hash_value(target_.filename()))) {
  check_written(access(path.absolute().c_str(), W_OK) == 0 || errno == ENOENT, name_);
  file_ = create_linkable(folder_of(target_));
  can_be_linked_ = static_cast<bool>(file_);
  if (can_be_linked_) {
    named_ += fmt::format("-{:x}", std::random_device()());  // Other machines may share the folder.
    return;
  }
  // Such a file is copied to its name in the end, and a kill may come then. The name is always
  // the same, so the next one clears away what that left.
  file_ = create_named();
  check_written(file_ && unlink(named_.c_str()) == 0, name_);
}

Descriptor AtomicFile::create_named() const {
  unlink(named_.c_str());
  return Descriptor(open(named_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, anyone_may_write));
}

bool AtomicFile::copy_to(const Descriptor& file) const {
  std::vector<char> block(1 << 20);
  for (off_t at = 0; file;) {
    const ssize_t size = pread(file_.get(), block.data(), block.size(), at);
    if (size <= 0) return size == 0 && sync(file);
    const ssize_t written = write(file.get(), block.data(), size);
    if (written < 0) return false;
    at += written;
  }
  return false;
}

void AtomicFile::publish(const std::function<void()>& last_check) {
  name_draft();
  try {
    last_check();
  } catch (const Error& objection) {
    throw failure("{}; the new output is in {}", objection.what(), printable(named_.string()));
  }
  replace_target();
}

void AtomicFile::name_draft() {
  if (can_be_linked_) {
    const std::string nameless = fmt::format("/proc/self/fd/{}", file_.get());
    keep_permissions(target_, file_);
    check_written(sync(file_) && linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, named_.c_str(),
                                        AT_SYMLINK_FOLLOW) == 0,
                  name_);
  } else {
    const Descriptor copy = create_named();
    if (copy) keep_permissions(target_, copy);
    const bool is_copied = copy_to(copy);
    if (!is_copied && copy) unlink(named_.c_str());
    check_written(is_copied, name_);
  }
}

void AtomicFile::replace_target() {
  if (rename(named_.c_str(), target_.c_str()) != 0) {
    // A mount point, as a container makes of a single file, can only be written in place.
    const bool is_mounted = errno == EBUSY || errno == EXDEV;
    if (!is_mounted ||
        !copy_to(Descriptor(open(target_.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC)))) {
      throw failure("{}: cannot be replaced: {}; what it should hold is in {}", name_,
                    system_reason(), printable(named_.string()));
    }
    unlink(named_.c_str());
  }
  // Makes the rename outlast a power cut. Not every file system can.
  const Descriptor folder(open(folder_of(target_).c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) fsync(folder.get());
}

}  // namespace ttt
