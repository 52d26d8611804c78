#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace ttt::cli {

/// The name that `typed` is most likely a slip for, if any is close.
std::optional<std::string_view> suggestion(std::string_view typed,
                                           std::span<const std::string_view> names);

}  // namespace ttt::cli
