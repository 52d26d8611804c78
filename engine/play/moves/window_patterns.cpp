#include "play/moves/window_patterns.hpp"

#include <algorithm>
#include <map>

namespace ttt {

WindowPatterns::WindowPatterns(const Shape& shape) {
  const Strips strips(shape);
  std::map<std::vector<Term>, std::uint32_t> lowest_places_of;
  std::vector<Term> terms;
  shape.for_each_window([&](Window window) {
    std::size_t lowest = strips.length;
    for (const Cell cell : window) lowest = std::min(lowest, strips.spot_of(cell).place);
    terms.clear();
    for (const Cell cell : window) {
      const auto [strip, place] = strips.spot_of(cell);
      terms.push_back(
          {static_cast<std::uint8_t>(strip), static_cast<std::uint8_t>(place - lowest)});
    }
    std::ranges::sort(terms);
    lowest_places_of[terms] |= std::uint32_t{1} << lowest;
  });

  for (const auto& [some, places] : lowest_places_of)
    terms_.insert(terms_.end(), some.begin(), some.end());
  std::span<const Term> rest = terms_;
  for (const auto& [some, places] : lowest_places_of) {
    patterns_.push_back({rest.first(some.size()), places});
    rest = rest.subspan(some.size());
  }
}

}  // namespace ttt
