// Preloaded into ttt-par, this makes the file system or the device fail in the ways that $FAULTS
// lists.

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

namespace {

bool has(std::string_view fault) {
  const char* const faults = secure_getenv("FAULTS");
  return faults != nullptr && std::string_view(faults).find(fault) != std::string_view::npos;
}

int fail_with(int error) {
  errno = error;
  return -1;
}

}  // namespace

#define REAL(function) (reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function)))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
extern "C" [[gnu::visibility("default")]] int flock(int file, int operation) noexcept {
  return has("no-locks") ? fail_with(ENOLCK) : REAL(flock)(file, operation);
}

extern "C" [[gnu::visibility("default")]] int sched_setaffinity(pid_t thread, std::size_t size,
                                                                const cpu_set_t* cpus) noexcept {
  return has("no-binding") ? fail_with(EPERM) : REAL(sched_setaffinity)(thread, size, cpus);
}

extern "C" [[gnu::visibility("default")]] int rename(const char* from, const char* to) noexcept {
  if (has("killed-at-rename")) std::raise(SIGKILL);
  return has("mount-point") ? fail_with(EBUSY) : REAL(rename)(from, to);
}

extern "C" [[gnu::visibility("default")]] int open(const char* path, int flags, ...) {
  const bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE;
  if (is_nameless && has("no-tmpfile")) return fail_with(EOPNOTSUPP);
  if (!is_nameless && (flags & O_CREAT) == 0) return REAL(open)(path, flags);
  if (has("read-only")) return fail_with(EROFS);
  std::va_list rest;
  va_start(rest, flags);
  const mode_t mode = va_arg(rest, mode_t);
  va_end(rest);
  return REAL(open)(path, flags, mode);
}

// From its fifth launch on, the device is lost. Or it moves a game to the wrong counter: always,
// or later, from the third launch on.
extern "C" [[gnu::visibility("default")]] int clEnqueueReadBuffer(  // NOLINT(*-identifier-naming)
    void* queue, void* buffer, unsigned blocks, std::size_t offset, std::size_t size,
    unsigned* counters, unsigned waits, const void* events, void* event) {
  constexpr int out_of_resources = -5;
  static int launches = 0;
  const int status = REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, counters, waits,
                                               events, event);
  if (++launches >= (has("-later") ? 3 : 0) && has("miscounts")) --counters[0], ++counters[5];
  return has("device-lost") && launches >= 5 ? out_of_resources : status;
}

extern "C" [[gnu::visibility("default")]] int clBuildProgram(  // NOLINT(*-identifier-naming)
    void* program, unsigned count, const void* devices, const char* options, void* notify,
    void* data) {
  if (has("tell-builds")) std::fputs("build\n", stderr);
  if (has("throws")) throw std::logic_error("a surprise");
  if (has("bad-source")) options = "-DShare=1";
  while (has("endless-build")) pause();
  return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

// With small groups, a kernel takes five threads and no more.
extern "C" [[gnu::visibility("default")]] int
clGetKernelWorkGroupInfo(  // NOLINT(*-identifier-naming)
    void* kernel, void* device, unsigned name, std::size_t size, std::size_t* value,
    void* written) {
  const int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, written);
  if (has("small-groups")) *value = 5;
  return status;
}

extern "C" [[gnu::visibility("default")]] int
clEnqueueNDRangeKernel(  // NOLINT(*-identifier-naming)
    void* queue, void* kernel, unsigned dimensions, const void* offset, const void* threads,
    const std::size_t* group, unsigned waits, const void* events, void* event) {
  constexpr int invalid_group = -54;
  if (has("small-groups") && *group > 5) return invalid_group;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, threads, group, waits,
                                      events, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
