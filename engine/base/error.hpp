#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <exception>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "ttt/error.hpp"

// A message names a setting as the library does, in backticks: `in_a_row`. A front end may respell
// it.
namespace ttt {

template <class... Args>
Error bad_input(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::bad_input, fmt::format(format, std::forward<Args>(args)...)};
}

template <class... Args>
Error failure(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::failure, fmt::format(format, std::forward<Args>(args)...)};
}

/// Unwinds a run that a signal has told to stop. A closed pipe counts as SIGPIPE.
struct Stopped : std::exception {
  explicit Stopped(int by) : signal(by) {}
  [[nodiscard]] const char* what() const noexcept override { return "stopped by a signal"; }

  int signal;
};

/// Calls `action`, and puts `place` in front of its complaint about bad input.
template <class Action>
auto at_place(std::string_view place, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    throw bad_input("{}: {}", place, error.what());
  }
}

/// Why the last system call failed.
inline std::string system_reason() { return std::generic_category().message(errno); }

/// For a system call that has just failed. `what` is such as "cannot be read".
inline FileError file_error(Error::Kind kind, const std::string& file, std::string_view what) {
  const std::error_code cause(errno, std::generic_category());
  return {{kind, fmt::format("{}: {}: {}", file, what, cause.message())}, file, cause};
}

}  // namespace ttt
