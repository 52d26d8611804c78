#pragma once

#include <dlfcn.h>

#include "base/error.hpp"

namespace ttt {

/// A function of a library that few runs need, and so is loaded late. That stays loaded, and the
/// function is looked up as if it were linked, so that tools that preload their own still work.
/// Throws, naming the `package` to install, if there is no such file.
template <class Function>
Function* library_function(const char* name, std::string_view library, int version,
                           std::string_view package) {
#ifdef __APPLE__
  const std::string file = fmt::format("lib{}.{}.dylib", library, version);
#else
  const std::string file = fmt::format("lib{}.so.{}", library, version);
#endif
  if (dlopen(file.c_str(), RTLD_LAZY | RTLD_GLOBAL) == nullptr)
    throw failure("{} cannot be loaded; install {}", file, package);
  if (void* const address = dlsym(RTLD_DEFAULT, name)) return reinterpret_cast<Function*>(address);
  throw failure("a library lacks {}; install a newer one", name);
}

}  // namespace ttt
