#include "boards.hpp"

#include <array>
#include <cstring>

namespace ttt::python {
namespace {

// Numbers are compared by their bytes, so the reader need not know what kind they are. Returns how
// many are none of the known ones. It has no branches, since marks cannot be predicted.
template <class Bytes>
int read_row(const char* numbers, pybind11::ssize_t step, std::array<Bytes, 4> known,
             std::span<Mark> marks) {
  constexpr std::array<Mark, 4> mark_by_match{Mark::none, Mark::x, Mark::o, Mark::none};
  const auto [zero, other_zero, x, o] = known;
  int strangers = 0;
  for (Mark& mark : marks) {
    Bytes number = 0;
    std::memcpy(&number, numbers, sizeof number);
    numbers += step;
    const int match = (number == x ? 1 : 0) + (number == o ? 2 : 0);
    const int is_empty = (number == zero ? 1 : 0) | (number == other_zero ? 1 : 0);
    mark = mark_by_match[match & (is_empty - 1)];
    strangers += (match | is_empty) == 0 ? 1 : 0;
  }
  return strangers;
}

template <class Bytes>
BoardReader reader_for(const pybind11::buffer_info& boards, const std::string& forms) {
  std::array<Bytes, 4> known{};
  std::memcpy(known.data(), forms.data(), std::min(sizeof known, forms.size()));
  return [&boards, known](std::size_t board, std::span<Mark> marks) {
    const auto* const first = static_cast<const char*>(boards.ptr) +
                              boards.strides[0] * static_cast<pybind11::ssize_t>(board);
    const pybind11::ssize_t width = boards.shape[2];
    for (pybind11::ssize_t row = 0; row < boards.shape[1]; ++row) {
      if (read_row(first + row * boards.strides[1], boards.strides[2], known,
                   marks.subspan(row * width, width)) > 0)
        throw Error(Error::Kind::bad_input,
                    "it may hold only 1 for X, -1 for O and 0 for an empty cell");
    }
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
