#include "base/build.hpp"

namespace ttt {

std::string_view version() { return TTT_VERSION; }
std::string_view compiler() { return TTT_COMPILER; }

}  // namespace ttt
