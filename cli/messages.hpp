#pragma once

#include <string_view>

// Standard error. A reader that has stalled there never holds up a run.
namespace ttt::cli {

/// An error, a warning or a note, with our name before each line. The engine's `in_a_row` and its
/// like become options.
void tell(std::string_view message);
void write_to_stderr(std::string_view text);
/// Progress is not worth keeping for later.
bool is_stderr_stalled();
/// Waits for the reader to take what is left, unless the run has been told to stop.
void finish_messages();

}  // namespace ttt::cli
