#pragma once

#include <pybind11/pybind11.h>

#include <string>

#include "ttt/engine.hpp"

namespace ttt::python {

/// Reads blocks of boards from an array where it lies, whatever its strides and its type of number.
/// `forms` has the bytes of that type's 0, its other 0, its 1 and its -1, or 0 again if it has
/// none. The array must outlive the reader.
BoardReader reader_of(const pybind11::buffer_info& boards, const std::string& forms);

}  // namespace ttt::python
