#pragma once

#include <concepts>
#include <filesystem>
#include <optional>
#include <string>

namespace ttt {

/// A file that a user has named. It stays that file if the process changes its working folder.
class FilePath {
 public:
  /// Throws at a name with a zero byte, where the system would cut it short.
  FilePath(const std::filesystem::path& given);
  FilePath(const std::convertible_to<std::string> auto& given)
      : FilePath(std::filesystem::path(given)) {}

  /// As it was given, for messages.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::filesystem::path& absolute() const { return absolute_; }
  /// Whether it is "-", which stands for standard input or output.
  [[nodiscard]] bool is_dash() const { return name_ == "-"; }

 private:
  std::string name_;
  std::filesystem::path absolute_;
};

/// "csv" for "a.CSV".
std::string extension_of(const std::filesystem::path& path);

/// Where `path` leads, whether a file is there yet or not. Stops at the name of a descriptor.
std::filesystem::path follow_links(const std::filesystem::path& path);

/// The open descriptor that a path such as /dev/stdout stands for.
std::optional<int> descriptor_named(const std::filesystem::path& path);

/// Whether it is a device, a pipe or an open descriptor, and no file that can be replaced.
bool is_stream(const FilePath& path);

/// Whether writing one of them would replace the other. Never so for devices and pipes.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace ttt
