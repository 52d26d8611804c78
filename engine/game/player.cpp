#include "game/player.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

constexpr Aim make_line{.own_line = true};
constexpr Aim stop_line{.other_line = true};
constexpr Aim avoid_line{.own_line = false};
constexpr Aim avoid_both_lines{.own_line = false, .other_line = false};
constexpr Aim best_result{.is_best = true};

template <const Aim&... aims>
constexpr std::array<Aim, sizeof...(aims)> in_order{aims...};

// In misère, to block is to leave empty the cells on which the opponent would lose.
constexpr auto policy_table = std::to_array<Policy>({
    {"random", {}, {}},
    {"win", in_order<make_line>, in_order<avoid_line>},
    {"block", in_order<make_line, stop_line>, in_order<avoid_both_lines, avoid_line>},
    {"perfect", in_order<best_result>, in_order<best_result>},
});

const Policy* parse_policy(std::string_view name) {
  for (const Policy& policy : policy_table) {
    if (lower_case(name) == policy.name) return &policy;
  }
  throw bad_input("the player's rule {} is unknown; choose from {}, as in block or block:90%",
                  quote(name), join(mapped(policy_table, &Policy::name), ", "));
}

// In hundredths of a percent. No thousands can occur, so a comma is a decimal point too.
std::uint32_t parse_care(std::string_view text) {
  if (!text.ends_with('%')) throw bad_input("{} needs a % sign, as in block:90%", quote(text));
  const std::string_view number = trim(text.substr(0, text.size() - 1));
  const std::size_t point = std::min(number.find_first_of(".,"), number.size());
  const std::string_view decimals = number.substr(std::min(point + 1, number.size()));
  const std::string digits = fmt::format("{}{:0<2}", number.substr(0, point), decimals);
  const bool is_number =
      point + decimals.size() > 0 && digits.find_first_not_of("0123456789") == std::string::npos;
  if (is_number && decimals.size() > 2)
    throw bad_input("{} has more than two decimals", quote(text));
  if (!is_number || digits.size() > 9 || std::stoul(digits) > Player::full_care) {
    throw bad_input("{} must be a percentage from 0% to 100%", quote(text));
  }
  return static_cast<std::uint32_t>(std::stoul(digits));
}

}  // namespace

std::span<const Policy> policies() { return policy_table; }

bool Player::searches() const { return std::ranges::any_of(policy->aims, &Aim::is_best); }

Player parse_player(std::string_view text) {
  const std::size_t colon = text.find(':');
  Player player{parse_policy(trim(text.substr(0, colon)))};
  if (colon != std::string_view::npos) player.care = parse_care(trim(text.substr(colon + 1)));
  return player.care == 0 || player.policy->aims.empty() ? Player() : player;
}

std::string player_text(const Player& player) {
  if (!player.is_careless()) return std::string(player.policy->name);
  return fmt::format("{}:{}%", player.policy->name, player.care / 100.0);
}

}  // namespace ttt
