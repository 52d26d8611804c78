// Preloaded into ttt-par, this makes the file system, MPI or the device fail in the ways that
// $FAULTS lists.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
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

// NOLINTNEXTLINE(readability-identifier-naming): it is MPI's.
extern "C" [[gnu::visibility("default")]] int MPI_Init_thread(int* argc, char*** argv, int required,
                                                              int* provided) {
  constexpr int single_thread = 0;
  return REAL(MPI_Init_thread)(argc, argv, has("no-threads") ? single_thread : required, provided);
}

// From its fifth launch on, the device is lost. Or it moves a game to the wrong counter: always,
// or later, from the third launch on.
extern "C" [[gnu::visibility("default")]] cl_int clEnqueueReadBuffer(
    cl_command_queue queue, cl_mem buffer, cl_bool /*blocks*/, std::size_t offset, std::size_t size,
    void* data, cl_uint waits, const cl_event* events, cl_event* event) {
  static std::atomic<int> launches = 0;
  const cl_int status =
      REAL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, offset, size, data, waits, events, event);
  auto* const counters = static_cast<cl_uint*>(data);
  if (++launches >= (has("-later") ? 3 : 0) && has("miscounts")) --counters[0], ++counters[5];
  return has("device-lost") && launches >= 5 ? CL_OUT_OF_RESOURCES : status;
}

extern "C" [[gnu::visibility("default")]] cl_int clBuildProgram(cl_program program, cl_uint count,
                                                                const cl_device_id* devices,
                                                                const char* options,
                                                                void (*notify)(cl_program, void*),
                                                                void* data) {
  if (has("tell-builds")) std::fputs("build\n", stderr);
  if (has("throws")) throw std::logic_error("a surprise");
  if (has("bad-source")) options = "-DShare=1";
  while (has("endless-build")) pause();
  return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

// With small groups, a kernel takes five threads and no more.
extern "C" [[gnu::visibility("default")]] cl_int clGetKernelWorkGroupInfo(
    cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, std::size_t size,
    void* value, std::size_t* written) {
  const cl_int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, written);
  if (has("small-groups")) *static_cast<std::size_t*>(value) = 5;
  return status;
}

extern "C" [[gnu::visibility("default")]] cl_int clEnqueueNDRangeKernel(
    cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
    const std::size_t* threads, const std::size_t* group, cl_uint waits, const cl_event* events,
    cl_event* event) {
  if (has("small-groups") && *group > 5) return CL_INVALID_WORK_GROUP_SIZE;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, threads, group, waits,
                                      events, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
