#include "messages.hpp"

#include <mutex>
#include <new>

#include "base/system/output.hpp"
#include "base/text.hpp"
#include "options.hpp"
#include "signals.hpp"

namespace ttt::cli {
namespace {

// A failure to write has nowhere to be told.
void with_stderr(const std::function<void(Output&)>& action) try {
  static std::mutex mutex;
  static Output stream(STDERR_FILENO, stop_if_told);
  const std::scoped_lock lock(mutex);
  stream.allow_backlog();
  action(stream);
} catch (const std::bad_alloc&) {
  throw;
} catch (const std::exception&) {
  return;
}

// The engine says `in_a_row` where our users say --in-a-row.
std::string with_option_names(std::string message) {
  for (const Option& option : all_options()) {
    const std::string setting = '`' + join(split(option.name, '-'), "_") + '`';
    for (std::size_t at = 0; (at = message.find(setting, at)) != std::string::npos;) {
      message.replace(at, setting.size(), "--" + option.name);
    }
  }
  return message;
}

}  // namespace

void tell(std::string_view message) {
  const std::string respelled = with_option_names(std::string(message));
  write_to_stderr(fmt::format("ttt-par: {}\n", join(split(respelled, '\n'), "\nttt-par: ")));
}

// In one write, so that lines from several processes do not mix.
void write_to_stderr(std::string_view text) {
  with_stderr([&](Output& stream) {
    stream.write(text);
    stream.offer();
  });
}

bool is_stderr_stalled() {
  bool is_stalled = true;
  with_stderr([&](Output& stream) { is_stalled = !stream.offer() || stream.is_stalled(); });
  return is_stalled;
}

void finish_messages() {
  with_stderr([](Output& stream) { stream.commit(); });
}

}  // namespace ttt::cli
