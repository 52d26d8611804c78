#pragma once

#include <filesystem>
#include <optional>

#include "base/system/descriptor.hpp"
#include "base/system/paths.hpp"
#include "ttt/error.hpp"

namespace ttt {

/// Keeps other runs from a file. It locks PATH.lock, since a rename replaces the file itself.
/// The system lets go of the lock when the process dies, however it dies.
class FileLock {
 public:
  /// Throws if another process holds it.
  explicit FileLock(const FilePath& path);
  ~FileLock();

  /// Why the lock is not held, or nothing if it is.
  [[nodiscard]] const std::optional<FileError>& trouble() const { return trouble_; }
  /// Whether its file could be made, at least. If not, neither can the one that it guards.
  [[nodiscard]] bool has_file() const { return static_cast<bool>(lock_); }

 private:
  [[nodiscard]] bool holds_the_current_file() const;

  std::filesystem::path lock_path_;
  Descriptor lock_;
  std::optional<FileError> trouble_;
};

}  // namespace ttt
