#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <utility>

namespace ttt {

/// Owns a file descriptor, or the -1 of a call that failed.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// Programs that we start inherit it.
inline Descriptor nameless_file() {
#ifdef __linux__
  return Descriptor(memfd_create("ttt-par", 0));  // It needs no folder to write in.
#else
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  return Descriptor(file ? dup(fileno(file.get())) : -1);
#endif
}

}  // namespace ttt
