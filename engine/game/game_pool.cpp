#include "game/game_pool.hpp"

#include <utility>

namespace ttt {

const Game& GamePool::get(const Attributes& attributes) {
  std::string key;
  std::string position;
  for (const auto& [name, value] : attributes) {
    if (name == "position") {
      position = value;
    } else {
      key.append(name).append(1, '\0').append(value).append(1, '\0');
    }
  }

  auto family = families_.find(key);
  if (family == families_.end()) {
    Attributes others = attributes;
    others.erase("position");
    family = families_.emplace(std::move(key), Family{read_attributes(others)}).first;
  }
  auto& [without_position, by_position] = family->second;
  if (const auto known = by_position.find(position); known != by_position.end())
    return known->second;

  Definition stated = without_position;
  if (!position.empty()) stated.position = parse_position(position);
  return by_position.emplace(std::move(position), stated_game(stated)).first->second;
}

}  // namespace ttt
