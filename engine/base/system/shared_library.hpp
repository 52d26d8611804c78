#pragma once

#include <dlfcn.h>

#include "base/error.hpp"

/// A function of a `SharedLibrary`, with the type that the library's own header gives it.
#define TTT_IMPORT(library, function) (library).find<decltype(function)>(#function)

namespace ttt {

/// A library that few runs need, and so is loaded late. It stays loaded.
class SharedLibrary {
 public:
  /// Throws, naming the `package` to install, if there is no such file.
  SharedLibrary(const char* file, std::string_view package) : handle_(dlopen(file, RTLD_LAZY)) {
    if (handle_ == nullptr) throw failure("{} cannot be loaded; install {}", file, package);
  }

  template <class Function>
  Function* find(const char* name) const {
    if (void* const address = dlsym(handle_, name)) return reinterpret_cast<Function*>(address);
    throw failure("a library lacks {}; install a newer one", name);
  }

 private:
  void* handle_;
};

}  // namespace ttt
