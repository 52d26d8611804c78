#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <span>
#include <string>
#include <vector>

#include "ttt/internal.hpp"

PYBIND11_MAKE_OPAQUE(ttt::Jobs)  // A million jobs need no million objects.

// What the parts of ttt_par._core share. ttt_par/_core.pyi has its types.
namespace ttt::python {

namespace py = pybind11;

using Path = std::string;  ///< In the file system's own bytes.

struct KeptEngine : Engine {
  using Engine::Engine;

  bool is_on_cpu = device().empty();
};

/// Lends its items to NumPy through the buffer protocol, which unlike NumPy's own never changes.
template <class T>
struct Buffer {
  std::vector<T> items;
};

/// 1 for X, -1 for O, and otherwise 0.
inline std::int8_t sign_of(Mark mark) {
  return static_cast<std::int8_t>((mark == Mark::x ? 1 : 0) - (mark == Mark::o ? 1 : 0));
}

inline Buffer<std::int8_t> signs_of(std::span<const Mark> marks) {
  Buffer<std::int8_t> signs{std::vector<std::int8_t>(marks.size())};
  std::ranges::transform(marks, signs.items.begin(), sign_of);
  return signs;
}

void bind_values(py::module_& module);
void bind_engine(py::module_& module);
void bind_evaluation(py::module_& module);
void bind_files(py::module_& module);

}  // namespace ttt::python
