#pragma once

#include <string>

#include "views/view.hpp"

namespace ttt::cli {

/// Many games, a line each. They come some at a time, so that there may be any number.
class Listing {
 public:
  Listing(const Job& job, Format format);

  std::string next(const Replays& games);
  std::string end();

 private:
  // A `Record` for each game would take ten times as long as playing it. So a line is these texts,
  // with the game's number, its winner and its cells between them.
  struct Line {
    std::string before_index;
    PerOutcome<std::string> before_cells;
    std::string between_cells;
    std::string after_cells;
  };

  std::string start_;  // Until it is written.
  Line line_;
  std::string between_lines_;
  std::string end_;
  bool has_line_ = false;
};

}  // namespace ttt::cli
