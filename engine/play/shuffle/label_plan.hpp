#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/board.hpp"
#include "random/stream.hpp"

namespace ttt {

/// A batch, cut into two runs of moves whose products each fit 16 bits.
struct Deal {
  struct Run {
    std::uint16_t moves = 0;
    std::uint16_t product = 1;
  };

  /// Of a game with so many empty cells.
  Deal(int first_move, int cells);

  Batch batch;
  Run first{};
  Run second{};
};

/// The labels of the moves from some start. A label's order tells when its move is made, and its
/// parity who makes it: each move has the smallest number above the last one's that is even for the
/// start's mover, and odd for the opponent. The marks that are there already have 0 and 1.
class MoveLabels {
 public:
  static constexpr int first = 2;

  MoveLabels() = default;
  /// `labels` are the empty board's from the start's move on, and `moves` is the inverse of all
  /// those.
  MoveLabels(std::span<const std::uint16_t> labels, std::span<const std::uint16_t> moves)
      : labels_(labels), moves_(moves.subspan(labels.front() - first)) {}

  /// Moves count from 0 here.
  [[nodiscard]] int of(int move) const { return labels_[move] - labels_.front() + first; }
  [[nodiscard]] int move_with(int label) const { return moves_[label] - moves_[first]; }
  /// Whether a byte holds each of them, and one more for "never".
  [[nodiscard]] bool fit_bytes() const {
    return labels_.back() - labels_.front() + first < UINT8_MAX;
  }

 private:
  std::span<const std::uint16_t> labels_;
  std::span<const std::uint16_t> moves_;
};

/// The slots along all paths whose windows have one length, with a gap after each path. Gaps fill
/// it up to one more than a multiple of `pairs`.
struct Track {
  int pairs = 0;  ///< Of neighbours, in a window.
  std::vector<std::uint16_t> slots{};
};

/// What the kernels that label cells need to know of a start. They keep one label per slot: a slot
/// for each empty cell, in deck order, and then the three fixed slots below.
class LabelPlan {
 public:
  LabelPlan() = default;
  /// For an empty board, whose slots are its cells.
  explicit LabelPlan(const Board& empty);
  LabelPlan(const LabelPlan&) = delete;  // Its labels point into it.

  /// Plans for an open start on the `empty` plan's board, in the memory that it has. Its tracks
  /// leave out what nobody can make a line on any more.
  void lay_out(const LabelPlan& empty, Start start);

  /// Of the empty board's plan: the labels from a start with so many empty cells.
  [[nodiscard]] MoveLabels labels_for(int empty_cells) const {
    return {std::span(label_by_move_).last(empty_cells), move_by_label_};
  }
  [[nodiscard]] int movers_slot() const { return cells; }
  [[nodiscard]] int opponents_slot() const { return cells + 1; }
  [[nodiscard]] int gap_slot() const { return cells + 2; }
  [[nodiscard]] std::size_t bytes() const;

  int cells = 0;  ///< Empty ones.
  std::vector<Deal> deals;
  MoveLabels labels;
  std::vector<Track> tracks;  ///< Those with the shortest windows come first.
  // For guesses at costs, and only of the empty board's plan:
  double track_slots = 0;   ///< In all the tracks.
  double window_cells = 0;  ///< In all the windows.

 private:
  void deal(int empty_cells);
  void label_moves(const Board& empty);
  void lay_tracks(const Shape& shape);
  void keep_open_parts(const Track& whole, std::span<const std::uint16_t> slot_of,
                       Track& track) const;
  void fill_up(Track& track) const;

  std::vector<std::uint16_t> label_by_move_;
  std::vector<std::uint16_t> move_by_label_;
};

}  // namespace ttt
