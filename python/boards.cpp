#include "boards.hpp"

#include <array>
#include <cstring>

namespace ttt::python {
namespace {

template <class Bytes>
struct Forms {
  Bytes zero, other_zero, x, o;
};

// Numbers are compared by their bytes, so the reader need not know what kind they are. There is no
// branch, so the compiler uses vectors where it knows the `step` between them.
template <class Bytes>
[[gnu::always_inline]] inline void read_numbers(const char* __restrict numbers,
                                                pybind11::ssize_t step, Forms<Bytes> forms,
                                                std::span<Mark> marks) {
  static_assert(static_cast<int>(Mark::x) == 1 && static_cast<int>(Mark::o) == 2);
  const auto all_if = [](bool holds) { return static_cast<std::uint8_t>(holds ? 0xff : 0); };
  const std::uint8_t o_mark = forms.o == forms.zero ? 0 : 2;  // A type may have no -1.
  std::uint8_t are_known = all_if(true);
  for (Mark& mark : marks) {
    Bytes number = 0;
    std::memcpy(&number, std::exchange(numbers, numbers + step), sizeof number);
    const auto is = [&](Bytes form) {
      if constexpr (sizeof number < 8) return all_if(number == form);
      // Every x86 compares 32 bits at a time in vectors, but not 64.
      const std::uint64_t differs = number ^ form;
      return all_if(static_cast<std::uint32_t>(differs | differs >> 32) == 0);
    };
    const std::uint8_t is_empty = is(forms.zero) | (sizeof number > 1 ? is(forms.other_zero) : 0);
    are_known &= static_cast<std::uint8_t>(is_empty | is(forms.x) | is(forms.o));
    mark = static_cast<Mark>((is(forms.x) & 1) | (is(forms.o) & o_mark));
  }
  if (are_known == 0)
    throw Error(Error::Kind::bad_input,
                "it may hold only 1 for X, -1 for O and 0 for an empty cell");
}

// Fills `marks` from a block of the array, in which only the axes from `axis` on are left.
template <class Bytes>
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the array has axes.
void read_block(const ArrayView& boards, int axis, const char* numbers, Forms<Bytes> forms,
                std::span<Mark>& marks) {
  const pybind11::ssize_t side = boards.shape[axis];
  if (axis + 1 == boards.ndim) {
    read_numbers(numbers, boards.strides[axis], forms, marks.first(side));
    marks = marks.subspan(side);
    return;
  }
  for (pybind11::ssize_t i = 0; i < side; ++i) {
    read_block(boards, axis + 1, numbers + i * boards.strides[axis], forms, marks);
  }
}

template <class Bytes>
BoardReader reader_for(const ArrayView& boards, const std::string& known) {
  return [&boards, &known](std::size_t board, std::span<Mark> marks) {
    Forms<Bytes> forms{};
    std::memcpy(&forms, known.data(), sizeof forms);
    const auto* numbers = static_cast<const char*>(boards.buf) +
                          boards.strides[0] * static_cast<pybind11::ssize_t>(board);
    if (PyBuffer_IsContiguous(&boards, 'C') != 0)
      return read_numbers(numbers, sizeof(Bytes), forms, marks);
    for (; !marks.empty(); numbers += boards.strides[0])
      read_block(boards, 1, numbers, forms, marks);
  };
}

}  // namespace

BoardReader reader_of(const ArrayView& boards, const std::string& forms) {
  if (boards.itemsize == 1) return reader_for<std::uint8_t>(boards, forms);
  if (boards.itemsize == 2) return reader_for<std::uint16_t>(boards, forms);
  if (boards.itemsize == 4) return reader_for<std::uint32_t>(boards, forms);
  return reader_for<std::uint64_t>(boards, forms);
}

}  // namespace ttt::python
