#pragma once

#include <dlfcn.h>

#include "base/error.hpp"

/// A function of a `SharedLibrary`, with the type that the library's own header gives it.
#define TTT_IMPORT(library, function) (library).find<decltype(function)>(#function)

namespace ttt {

/// A library that few runs need, and so is loaded late. It stays loaded, and its functions
/// are looked up as if it were linked, so that tools that preload their own still work.
class SharedLibrary {
 public:
  /// Throws, naming the `package` to install, if there is no such file.
  SharedLibrary(std::string_view name, int version, std::string_view package) {
#ifdef __APPLE__
    const std::string file = fmt::format("lib{}.{}.dylib", name, version);
#else
    const std::string file = fmt::format("lib{}.so.{}", name, version);
#endif
    if (dlopen(file.c_str(), RTLD_LAZY | RTLD_GLOBAL) == nullptr)
      throw failure("{} cannot be loaded; install {}", file, package);
  }

  template <class Function>
  Function* find(const char* name) const {
    if (void* const address = dlsym(RTLD_DEFAULT, name))
      return reinterpret_cast<Function*>(address);
    throw failure("a library lacks {}; install a newer one", name);
  }
};

}  // namespace ttt
