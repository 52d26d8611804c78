#include "base/system/input.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {

Input::Input(const std::string& path)
    : name_(path == "-" ? "standard input" : printable(path)),
      file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status{};
  if (!file_ || fstat(file_.get(), &status) != 0) {
    throw bad_input("{}: cannot be read: {}", name_, system_reason());
  }
  if (S_ISDIR(status.st_mode)) throw bad_input("{}: is a folder; name a file in it", name_);
}

Input::Input(std::string name, std::string_view bytes) : name_(std::move(name)), buffer_(bytes) {
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
}

std::string_view Input::peek(std::size_t count) {
  while (std::cmp_less(egptr() - gptr(), count) && read_more()) {
  }
  return {gptr(), egptr()};
}

Input::int_type Input::underflow() {
  return peek().empty() ? traits_type::eof() : traits_type::to_int_type(*gptr());
}

bool Input::read_more() {
  constexpr std::size_t block = 1 << 16;
  if (!file_) return false;
  const auto kept = static_cast<std::size_t>(egptr() - gptr());
  buffer_.erase(0, kept == 0 ? 0 : gptr() - eback());
  buffer_.resize(kept + block);
  ssize_t count = -1;
  while ((count = read(file_.get(), &buffer_[kept], block)) < 0) {
    if (errno != EINTR) throw failure("{}: cannot be read: {}", name_, system_reason());
  }
  setg(buffer_.data(), buffer_.data(), buffer_.data() + kept + count);
  if (count == 0) file_ = Descriptor();
  return count > 0;
}

}  // namespace ttt
