#pragma once

#include <functional>
#include <optional>
#include <string>

#include "store/jobs/layout.hpp"

namespace ttt {

using OnNote = std::function<void(const std::string&)>;

/// What stands in where a row leaves something open.
struct Defaults {
  Attributes game{};  ///< No row may contradict these,
  std::optional<std::uint64_t> seed{};
  std::optional<std::uint64_t> games{};
  bool binds_seed = false;  ///< nor the seed and the count, if they bind.
  bool binds_games = false;
  bool is_for_playing = true;  ///< If not, a job is taken even if it cannot be played.

  /// From "seed", "games" or "margin", and a game's attributes. All but a margin bind.
  static Defaults of(Attributes for_all);
  [[nodiscard]] Needs needs() const { return {!seed, !games}; }
};

/// Whether a field leaves its value to the defaults.
constexpr bool is_open(std::string_view field) {
  return field.empty() || field == "-" || field == "NA";
}

/// Makes jobs of a table's rows, whether those come from a file or from a caller.
class JobMaker {
 public:
  JobMaker(const Layout& layout, Defaults defaults);

  /// Throws at a row that makes no job. `on_note` hears of the first game that is in doubt.
  Job job_in(const Row& row, const OnNote& on_note);
  /// Throws if the field is a spreadsheet's error.
  [[nodiscard]] std::string_view text(const Row& row, Column column) const;

 private:
  [[nodiscard]] std::string value(const Row& row, Column column) const;
  [[nodiscard]] Attributes attributes_in(const Row& row) const;
  Game game_in(const Row& row, const OnNote& on_note);

  const Layout& layout_;
  Defaults defaults_;
  std::optional<Game> only_game_;  // If no column has a say.
  GamePool games_;
  bool is_past_doubt_ = false;  // One has been told, or none can come.
};

}  // namespace ttt
