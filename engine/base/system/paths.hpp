#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ttt {

/// "csv" for "a.CSV".
std::string extension_of(const std::filesystem::path& path);

/// Where `path` leads, whether a file is there yet or not. Stops at the name of a descriptor.
std::filesystem::path follow_links(const std::filesystem::path& path);

/// The open descriptor that a path such as /dev/stdout stands for.
std::optional<int> descriptor_named(const std::filesystem::path& path);

/// Whether writing one of them would replace the other. Never so for devices and pipes.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace ttt
