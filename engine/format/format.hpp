#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/system/paths.hpp"

namespace ttt {

enum class Format : std::uint8_t { text, json, csv };
inline constexpr std::array<std::string_view, 3> format_names{"text", "json", "csv"};

/// The format that a file's name promises, if any. Throws, with the `advice`, if that is none of
/// ours: other programs would take the file for what it is not.
std::optional<Format> format_promised_by(const FilePath& path, std::string_view advice = "");

}  // namespace ttt
