#include "base/system/input.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <utility>

#include "base/error.hpp"

namespace ttt {

Input::Input(const FilePath& path)
    : name_(path.is_dash() ? "standard input" : path.name()),
      file_(path.is_dash() ? dup(STDIN_FILENO)
                           : open(path.absolute().c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status{};
  if (!file_ || fstat(file_.get(), &status) != 0) {
    throw file_error(Error::Kind::bad_input, name_, "cannot be read");
  }
  if (S_ISDIR(status.st_mode)) {
    throw FileError(bad_input("{}: is a folder; name a file in it", name_), name_,
                    std::make_error_code(std::errc::is_a_directory));
  }
}

std::string_view Input::peek(std::size_t count) {
  constexpr std::size_t block = 1 << 16;
  while (buffer_.size() - taken_ < count && file_) {
    const std::size_t kept = buffer_.erase(0, std::exchange(taken_, 0)).size();
    buffer_.resize(kept + block);
    const ssize_t size = read(file_.get(), &buffer_[kept], block);
    if (size < 0 && errno != EINTR) throw file_error(Error::Kind::failure, name_, "cannot be read");
    buffer_.resize(kept + std::max<ssize_t>(size, 0));
    if (size == 0) file_ = Descriptor();
  }
  return std::string_view(buffer_).substr(taken_);
}

}  // namespace ttt
