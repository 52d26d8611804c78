#pragma once

#include <string>
#include <unordered_map>

#include "game/variant.hpp"

namespace ttt {

/// States each game once, however many jobs name it. Games that differ only in their positions
/// share the rest, which may be a long list of lines.
class GamePool {
 public:
  const Game& get(const Attributes& attributes);

 private:
  struct Family {
    Definition without_position;
    std::unordered_map<std::string, Game> by_position{};
  };

  std::unordered_map<std::string, Family> families_;
};

}  // namespace ttt
