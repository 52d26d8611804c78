#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "base/error.hpp"
#include "base/system/descriptor.hpp"
#include "base/system/paths.hpp"

namespace ttt {

/// Throws, with the system's reason, unless a call that writes the file of that `name` succeeded.
inline void check_written(bool succeeded, const std::string& name) {
  if (!succeeded) throw file_error(Error::Kind::failure, name, "cannot be written");
}

/// What a file is to hold. It has no name until it is whole, so not even kill -9 leaves it behind.
class AtomicFile {
 public:
  /// Throws at once if `path` cannot be written.
  explicit AtomicFile(const FilePath& path);

  [[nodiscard]] int descriptor() const { return file_.get(); }
  /// Replaces the file in one step, wherever the system can. If this throws, the file is as it was,
  /// or the message says where the new file is. `last_check` may throw to keep the old file after
  /// all.
  void publish(const std::function<void()>& last_check);

 private:
  void name_draft();
  void replace_target();
  [[nodiscard]] Descriptor create_named() const;
  [[nodiscard]] bool copy_to(const Descriptor& file) const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path named_;  // Beside the target, since a rename stays on one file system.
  Descriptor file_;
  bool can_be_linked_ = false;
};

}  // namespace ttt
