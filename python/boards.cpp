#include "boards.hpp"

#include <array>
#include <cstring>

namespace ttt::python {
namespace {

// Numbers are compared by their bytes, so the reader need not know what kind they are.
template <class Bytes>
BoardReader reader_for(const pybind11::buffer_info& boards, const std::string& forms) {
  std::array<Bytes, 4> known{};
  std::memcpy(known.data(), forms.data(), std::min(sizeof known, forms.size()));
  return [&boards, known](std::size_t board, std::span<Mark> marks) {
    const auto [zero, other_zero, x, o] = known;
    const auto* const first = static_cast<const char*>(boards.ptr) +
                              boards.strides[0] * static_cast<pybind11::ssize_t>(board);
    const pybind11::ssize_t width = boards.shape[2];
    const pybind11::ssize_t step = boards.strides[2];
    int strangers = 0;
    for (pybind11::ssize_t row = 0; row < boards.shape[1]; ++row) {
      const char* const numbers = first + row * boards.strides[1];
      for (pybind11::ssize_t column = 0; column < width; ++column) {
        Bytes number = 0;
        std::memcpy(&number, numbers + column * step, sizeof number);
        const int mark = (number == x ? 1 : 0) + (number == o ? 2 : 0);
        const int is_empty = (number == zero ? 1 : 0) | (number == other_zero ? 1 : 0);
        marks[row * width + column] = static_cast<Mark>(mark & (is_empty - 1));
        strangers += (mark | is_empty) == 0 ? 1 : 0;
      }
    }
    if (strangers > 0)
      throw Error(Error::Kind::bad_input,
                  "it may hold only 1 for X, -1 for O and 0 for an empty cell");
  };
}

}  // namespace

BoardReader reader_of(const pybind11::buffer_info& boards, const std::string& forms) {
  if (boards.itemsize == 1) return reader_for<std::uint8_t>(boards, forms);
  if (boards.itemsize == 2) return reader_for<std::uint16_t>(boards, forms);
  if (boards.itemsize == 4) return reader_for<std::uint32_t>(boards, forms);
  return reader_for<std::uint64_t>(boards, forms);
}

}  // namespace ttt::python
