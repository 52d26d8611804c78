#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace ttt {

/// The empty cells, in the order in which one seed's games mark them.
class Deck {
 public:
  virtual ~Deck() = default;

  /// Games must come in ascending order.
  virtual void start(std::uint64_t game) = 0;
  virtual int next_cell() = 0;
};

/// All that the rest of the engine knows of a random number generator.
struct Generator {
  std::string_view name;
  std::unique_ptr<Deck> (*make_deck)(std::uint64_t seed, std::vector<int> cells);
  /// A game depends on the one before it, so a job cannot be cut without playing its start again.
  bool is_sequential = false;
  bool needs_lab_game = false;
  std::uint64_t least_seed = 0;  ///< Smaller ones stand for this one.
  std::uint64_t most_seed = std::numeric_limits<std::uint64_t>::max();
};

/// The default comes first.
std::span<const Generator> generators();
const Generator* parse_generator(std::string_view name);

}  // namespace ttt
