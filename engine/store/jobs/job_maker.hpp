#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "game/game_pool.hpp"
#include "store/jobs/layout.hpp"
#include "store/jobs/stray_columns.hpp"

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

/// Makes jobs of a table's rows, whether those come from a file or from a caller.
class JobMaker {
 public:
  /// Throws at a column that is not read, but named like a setting.
  JobMaker(const Layout& layout, Defaults defaults);

  /// Throws at a row that makes no job, or only a copy of one that would pass for a replicate.
  Job job_in(const Row& row);
  /// Throws at a column that is not read, if the rows so far have filled it like a setting.
  void check_columns() const { strays_.check_cells(); }
  /// Throws if the field is a spreadsheet's error.
  [[nodiscard]] std::string_view text(const Row& row, Column column) const;

 private:
  [[nodiscard]] std::string value(const Row& row, Column column) const;
  [[nodiscard]] Attributes attributes_in(const Row& row) const;
  Game game_in(const Row& row);
  void refuse_counts_in_settings(const Row& row) const;
  void refuse_copy(const Job& job, const Row& row);

  const Layout& layout_;
  Defaults defaults_;
  StrayColumns strays_;
  std::optional<Game> only_game_;  // If no column has a say.
  GamePool games_;
  std::set<std::pair<Game, std::uint64_t>> with_default_seed_;  // Those jobs' games and counts.
};

}  // namespace ttt
