#pragma once

#include <compare>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/size.hpp"

namespace ttt {

/// The sets of cells that win, as a user has listed them. Its copies share their memory.
class LineList {
 public:
  /// Of its text, so that a row of a CSV result is still short enough to be a job.
  static constexpr std::size_t most_bytes = 50'000;
  using Set = std::vector<Cell>;

  /// No list: the lines are the straight ones.
  LineList() = default;
  /// Reads `0 1 2/0 3 4`, with a line end in place of any slash.
  explicit LineList(std::string_view text);

  explicit operator bool() const { return data_ != nullptr; }
  /// Each is in ascending order, and so is the list.
  [[nodiscard]] std::span<const Set> sets() const;
  /// The numbers of the sets that hold a cell.
  [[nodiscard]] std::span<const int> sets_through(int cell) const;
  [[nodiscard]] int highest_cell() const;
  /// That it keeps in memory.
  [[nodiscard]] std::size_t bytes() const;
  /// Its one spelling. Nothing for no list.
  [[nodiscard]] std::string_view text() const;

  std::strong_ordering operator<=>(const LineList& other) const {
    return data_ == other.data_ ? std::strong_ordering::equal : text() <=> other.text();
  }
  bool operator==(const LineList& other) const { return std::is_eq(*this <=> other); }

 private:
  struct Data;

  std::shared_ptr<const Data> data_;
};

}  // namespace ttt
