#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <system_error>

namespace ttt {

/// What the library throws. Each line of `what()` names a place and a cause.
class [[gnu::visibility("default")]] Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    bad_input,  ///< The request is wrong, and trying it again cannot help.
    failure,    ///< The request is fine, but the machine let it down.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const noexcept { return kind_; }

 private:
  Kind kind_;
};

/// The system has refused to open, read or write a file.
class [[gnu::visibility("default")]] FileError : public Error {
 public:
  FileError(const Error& error, const std::string& file, std::error_code cause)
      : Error(error), file_(file), cause_(cause) {}

  [[nodiscard]] const char* file() const noexcept { return file_.what(); }
  [[nodiscard]] std::error_code cause() const noexcept { return cause_; }

 private:
  std::runtime_error file_;  // Unlike a string, it can be copied without throwing.
  std::error_code cause_;
};

}  // namespace ttt
