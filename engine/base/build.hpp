#pragma once

#include <string_view>

namespace ttt {

std::string_view version();
std::string_view compiler();

}  // namespace ttt
