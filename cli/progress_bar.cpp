#include "progress_bar.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

#include "base/text.hpp"
#include "messages.hpp"

namespace ttt::cli {
namespace {

constexpr double seconds_before_bar = 0.5;
constexpr double seconds_before_estimate = 0.5;
constexpr double seconds_between_bars = 0.1;
constexpr double seconds_between_lines = 60;
constexpr std::string_view wipe_line = "\r\x1b[K";

bool can_draw_bar() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets it once there are threads.
  const char* const kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

// There a bar would wipe out the shell's prompt.
bool is_in_background() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string time_text(double seconds) {
  constexpr double day = 86'400;
  if (seconds >= 3 * day) return rounded_count(seconds / day) + " days";
  const auto whole = static_cast<int>(std::ceil(seconds));
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

double share(const Progress& progress) {
  return std::min((progress.resumed + progress.played) / progress.total, 1.0);
}

double first_due(ProgressBar::When when, bool has_bar) {
  if (when == ProgressBar::When::never) return std::numeric_limits<double>::infinity();
  if (when == ProgressBar::When::always) return 0;
  return has_bar ? seconds_before_bar : seconds_between_lines;
}

}  // namespace

ProgressBar::ProgressBar(When when, bool lines_only)
    : has_bar_(!lines_only && can_draw_bar()), due_(first_due(when, has_bar_)) {}

void ProgressBar::finish() {
  deferred_.reset();
  make_way();
  if (!std::exchange(has_shown_, false)) return;
  const double games = latest_.progress.played;
  tell(fmt::format("{} in {:.3f} seconds, {} games/s",
                   plural(static_cast<__uint128_t>(games), "game"), latest_.seconds,
                   rounded_count(games / latest_.seconds)));
}

Control ProgressBar::control() {
  const auto note = [this](const std::string& text) {
    make_way();
    tell(text);
  };
  return Control().on_note(note).on_progress(
      [this](const Progress& progress) { update(progress); });
}

void ProgressBar::update(const Progress& progress) {
  if (!deferred_) {
    deferred_.emplace();
    watch_ = {};
  }
  stop_if_signalled();
  const double now = watch_.seconds();
  latest_ = {progress, now};
  if (first_.progress.played == 0) first_ = latest_;
  if (now < due_ || progress.played == 0 || is_stderr_stalled()) return;
  if (has_bar_) {
    if (!is_in_background()) draw_bar();
    due_ = now + seconds_between_bars;
  } else {
    tell(summary());
    has_shown_ = true;
    due_ = now + std::clamp(now, 1.0, seconds_between_lines);
  }
}

void ProgressBar::make_way() {
  if (!has_bar_) return;
  if (std::exchange(is_drawn_, false)) write_to_stderr(wipe_line);
  due_ = std::max(due_, watch_.seconds() + seconds_between_bars);
}

std::string ProgressBar::summary() const {
  const auto [total, resumed, played, settled] = latest_.progress;
  const std::string of_all = has_bar_ ? "" : " of " + rounded_count(total);
  std::string text = fmt::format("{:.0f}%, {}{} games", std::floor(100 * share(latest_.progress)),
                                 rounded_count(resumed + played), of_all);
  const double seconds = latest_.seconds - first_.seconds;
  if (seconds < seconds_before_estimate || played <= first_.progress.played) return text;
  const double rate = (played - first_.progress.played) / seconds;
  return fmt::format("{}, {}/s, {} left", text, rounded_count(rate),
                     time_text(std::max(total - resumed - played, 0.0) / rate));
}

void ProgressBar::draw_bar() {
  // The bar's width does not follow the summary's, or it would jitter.
  constexpr std::size_t room_for_summary = 62;
  const std::size_t columns = terminal_columns() - 1;
  const std::size_t width =
      std::clamp(columns, room_for_summary, room_for_summary + 40) - room_for_summary;
  const std::string filled(
      static_cast<std::size_t>(share(latest_.progress) * static_cast<double>(width)), '#');
  std::string line = summary();
  if (width > 0) line = fmt::format("[{:-<{}}] {}", filled, width, line);
  write_to_stderr(fmt::format("{}{}", wipe_line, line.substr(0, columns)));
  is_drawn_ = has_shown_ = true;
}

}  // namespace ttt::cli
