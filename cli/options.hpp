#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/system/cpus.hpp"
#include "progress_bar.hpp"
#include "ttt/engine.hpp"
#include "views/view.hpp"

namespace ttt::cli {

/// What the command line says, with each value checked on its own.
struct Options {
  std::vector<std::string> files;
  std::vector<std::string_view> given;  ///< The names of the options.

  std::optional<std::uint64_t> seed;
  std::optional<std::string> games;  ///< As typed, since the game sets its limit,
  std::optional<std::string> index;  ///< and this one's.
  std::optional<double> margin;      ///< As a share, not in percent.
  std::optional<std::string> jobs;   ///< The job file that reports must answer.
  Attributes game;

  std::string output = "-";
  std::optional<std::string> plot;
  std::optional<Mark> only;  ///< A winner.
  std::optional<Format> format;
  bool stats = false;
  bool explain = false;

  std::vector<int> threads;
  std::string simd;
  std::string device;
  ProgressBar::When progress = ProgressBar::When::automatic;
  std::optional<std::string> checkpoint;
  std::optional<double> checkpoint_every;
  std::optional<double> time_limit;
  std::optional<Shard> shard;
  std::optional<double> duration;
  std::optional<std::uint64_t> games_per_thread;
  Bind bind = Bind::close;
  int runs = 5;
  std::optional<std::string> label;
  bool compare = false;

  /// As --games or --margin says, if one is given. Throws unless a job of that game may have so
  /// many.
  [[nodiscard]] std::optional<std::uint64_t> games_of(const Game& played) const;
  /// As --format says, or else the output's extension, or else JSON for a shard and text otherwise.
  [[nodiscard]] Format output_format() const;
  /// Throws if there are several thread counts, which only bench takes.
  [[nodiscard]] Setup setup() const;
};

struct Option {
  std::string name;
  std::string_view letter;  ///< Its short form, if it has one.
  std::string_view value;   ///< What help calls its value. Nothing for a flag.
  std::string_view help;
  std::function<void(Options& options, std::string_view text)> take;
  std::string_view group{};  ///< Stands for it in a command's list of options.
};

/// In the order in which help lists them.
std::span<const Option> all_options();

}  // namespace ttt::cli
