#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "play/strips.hpp"

namespace ttt {

/// The windows of any shape, as shifts of its strips. Windows that differ only in how far along
/// their strips they lie share a pattern, and one word tests them all.
class WindowPatterns {
 public:
  /// One cell of each of those windows.
  struct Term {
    std::uint8_t strip;
    std::uint8_t shift;  ///< From the window's lowest place.

    auto operator<=>(const Term&) const = default;
  };

  struct Pattern {
    std::span<const Term> terms;
    std::uint32_t lowest_places;  ///< A bit for each window.
  };

  /// Its strips may have up to 32 places.
  explicit WindowPatterns(const Shape& shape);
  WindowPatterns(const WindowPatterns&) = delete;  // Its patterns point at its terms.

  [[nodiscard]] std::span<const Pattern> patterns() const { return patterns_; }
  [[nodiscard]] std::size_t terms() const { return terms_.size(); }
  [[nodiscard]] std::size_t bytes() const {
    return sizeof(Term) * terms_.size() + sizeof(Pattern) * patterns_.size();
  }

 private:
  std::vector<Term> terms_;
  std::vector<Pattern> patterns_;
};

}  // namespace ttt
