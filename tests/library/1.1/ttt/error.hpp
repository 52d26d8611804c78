#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace ttt {

/// The library's one error type. Each line of `what()` names a place and a cause.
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

}  // namespace ttt
