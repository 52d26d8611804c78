#pragma once

#include <pybind11/pybind11.h>

#include <span>
#include <string>

#include "ttt/engine.hpp"

namespace ttt::python {

/// An array's memory, for as long as this lives. pybind11's own takes as long as a whole game.
struct ArrayView : Py_buffer {
  ArrayView(pybind11::handle array, int flags) : Py_buffer() {
    if (PyObject_GetBuffer(array.ptr(), this, flags) != 0) throw pybind11::error_already_set();
  }
  ArrayView(const ArrayView&) = delete;
  ArrayView& operator=(const ArrayView&) = delete;
  ~ArrayView() { PyBuffer_Release(this); }

  /// If it is all in one piece.
  template <class T>
  [[nodiscard]] std::span<T> items() const {
    return {static_cast<T*>(buf), len / sizeof(T)};
  }
};

/// Reads blocks of boards from an array where it lies, whatever its strides and its type of number.
/// `forms` has the bytes of that type's 0, its other 0, its 1 and its -1, or 0 again if it has
/// none. Both must outlive the reader.
BoardReader reader_of(const ArrayView& boards, const std::string& forms);

}  // namespace ttt::python
