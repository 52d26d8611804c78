#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/system/output.hpp"
#include "base/text.hpp"
#include "commands/commands.hpp"
#include "ttt/version.hpp"

namespace ttt::cli {
namespace {

// The name that `typed` is most likely a slip for, if any is close.
std::optional<std::string_view> suggestion(std::string_view typed,
                                           std::span<const std::string_view> names) {
  const std::string lower = lower_case(typed);
  if (lower.size() < 3) return std::nullopt;
  const auto distance = [&](std::string_view name) -> std::size_t {
    if (name.starts_with(lower) ||
        (lower.starts_with(name) && lower.find('.') == std::string::npos)) {
      return name == lower ? 0 : 1;
    }
    return edit_distance(lower, name);
  };
  const std::string_view nearest = std::ranges::min(names, {}, distance);
  return distance(nearest) <= 2 ? std::optional(nearest) : std::nullopt;
}

std::string long_form(const Option& option) { return fmt::format("--{}", option.name); }

bool takes(const Command& command, const Option& option) {
  const std::string_view word = option.group.empty() ? option.name : option.group;
  return is_among(command.options, word);
}

// "ttt-par merge".
std::string call_of(const Command& command) {
  return fmt::format("ttt-par{}{}", command.name.empty() ? "" : " ", command.name);
}

std::string usage_of(const Command& command) {
  return fmt::format("{} [OPTIONS]{}", call_of(command), command.operands);
}

std::string help_for(const Command& command) {
  std::string text = fmt::format("Usage: {}\n\n{}.\n", usage_of(command), command.summary);
  if (command.name.empty()) {
    text += "\nCommands, each with its own --help:\n";
    for (const Command& other : all_commands().subspan(1)) {
      text += fmt::format("  {:<10}{}\n", other.name, other.summary);
    }
  }
  text += "\nOptions:\n";
  const auto list = [&](std::string_view letter, std::string_view form, std::string_view help) {
    text += fmt::format("  {:<4}{:<27}{}\n", letter.empty() ? "" : fmt::format("-{},", letter),
                        form, help);
  };
  for (const Option& option : all_options()) {
    if (!takes(command, option)) continue;
    list(option.letter, fmt::format("--{} {}", option.name, option.value), option.help);
  }
  list("h", "--help", "Show this help");
  list("", "--version", "Show the version");
  return fmt::format("{}\nExamples:\n{}", text, command.examples);
}

// Every value stays a string here: CLI11 would read 010 as 8, and -1 as 2^64 - 1.
void declare_options(CLI::App& app) {
  app.allow_extras()->set_help_flag();
  app.add_flag("-h,--help");
  app.add_flag("--version");
  for (const Option& option : all_options()) {
    std::string forms = long_form(option);
    if (!option.letter.empty()) forms += fmt::format(",-{}", option.letter);
    CLI::Option* const declared =
        option.value.empty() ? app.add_flag(forms) : app.add_option(forms);
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

// CLI11 would take `-o=x` to name the file "=x". After a bare `=` it would take the next word for
// the value, so that `--output=$UNSET jobs.txt` would replace jobs.txt.
std::string with_plain_value(std::string word) {
  const std::size_t equals = word.find('=');
  if (!word.starts_with('-') || equals == std::string::npos) return word;
  const bool is_short = equals == 2;
  if ((is_short || word.starts_with("--")) && equals + 1 == word.size()) {
    throw bad_input("{} needs a value after the =", quote(word));
  }
  const auto option = std::ranges::find(all_options(), word.substr(1, 1), &Option::letter);
  if (is_short && option != all_options().end()) word.replace(0, 2, long_form(*option));
  return word;
}

// Last first, as CLI11 takes them.
std::vector<std::string> words_to_parse(int argc, const char* const* argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  const auto end_of_options = std::ranges::find(words, "--");
  std::transform(words.begin(), end_of_options, words.begin(), with_plain_value);
  std::ranges::reverse(words);
  return words;
}

Error unknown_option(std::string_view word, const Command& command) {
  std::vector<std::string_view> names{"help", "version"};
  for (const Option& option : all_options()) {
    if (takes(command, option)) names.push_back(option.name);
  }
  const std::string_view form = word.substr(0, word.find('='));
  const auto meant =
      suggestion(form.substr(std::min(form.find_first_not_of('-'), form.size())), names);
  return bad_input("there is no option {}; {}", quote(form),
                   meant ? fmt::format("did you mean --{}?", *meant)
                         : fmt::format("see {} --help", call_of(command)));
}

// The words that CLI11 has not taken.
struct Leftovers {
  std::vector<std::string> operands;
  std::vector<std::string> unknown_options;
};

Leftovers leftovers_in(const CLI::App& app) {
  Leftovers left;
  bool may_be_option = true;
  for (const std::string& word : app.remaining()) {
    if (may_be_option && word == "--") {
      may_be_option = false;
    } else {
      const bool is_option = may_be_option && word.starts_with('-') && word != "-";
      (is_option ? left.unknown_options : left.operands).push_back(word);
    }
  }
  return left;
}

void take_option(const Command& command, const Option& option,
                 const std::vector<std::string>& values, Options& options) {
  if (!takes(command, option)) {
    throw bad_input("does not apply to {}; see {} --help",
                    command.name.empty() ? "the main job" : command.name, call_of(command));
  }
  if (values.size() > 1) throw bad_input("is given twice; give it once");
  if (!option.value.empty() && (values.front().empty() || values.front().starts_with("--"))) {
    throw bad_input("needs a value: --{} {}", option.name, option.value);
  }
  options.given.push_back(option.name);
  option.take(options, values.front());
}

void refuse_mistyped_command(const std::string& word) {
  std::error_code error;
  if (word == "-" || std::filesystem::exists(word, error) || error) return;
  const auto meant = suggestion(word, mapped(all_commands().subspan(1), &Command::name));
  if (!meant && word.find_first_of("./") != std::string::npos) return;
  throw bad_input("{} is neither a file nor a command; {}", quote(word),
                  meant ? fmt::format("did you mean ttt-par {}?", *meant)
                        : "name a job file, or see ttt-par --help");
}

void check_files(const Command& command, const std::vector<std::string>& files) {
  if (files.size() > command.files.most) {
    throw bad_input("{} is one word too many; usage: {}", quote(files[command.files.most]),
                    usage_of(command));
  }
  if (files.size() < command.files.least || std::ranges::count(files, "") > 0) {
    throw bad_input("a file's name is missing; usage: {}", usage_of(command));
  }
}

Status reply(std::string_view text) {
  Output output("-");
  output.write(text);
  output.commit();
  return Status::done;
}

}  // namespace

Status run_command_line(int argc, const char* const* argv, const Platform& platform) {
  CLI::App app;
  declare_options(app);
  try {
    app.parse(words_to_parse(argc, argv));
  } catch (const CLI::ParseError& error) {
    const std::string_view last = argv[argc - 1];
    const bool lacks_value = last.starts_with('-') && last.find('=') == std::string_view::npos;
    throw bad_input("{}; see ttt-par --help",
                    printable(lacks_value ? fmt::format("{}: needs a value", last) : error.what()));
  }

  Options options;
  const Leftovers left = leftovers_in(app);
  options.files = left.operands;
  std::vector<std::string>& files = options.files;
  // Behind --, a word on its own is a file, whatever it is called.
  const bool is_file = files.size() == 1 && app.remaining().front() == "--";
  const bool asks_for_help = !is_file && !files.empty() && files.front() == "help";
  if (asks_for_help) files.erase(files.begin());
  const std::string word = is_file || files.empty() ? "" : files.front();
  const auto named = std::ranges::find(all_commands(), word, &Command::name);
  const Command& command = named != all_commands().end() ? *named : all_commands().front();
  if (!command.name.empty()) files.erase(files.begin());

  if (!left.unknown_options.empty()) throw unknown_option(left.unknown_options.front(), command);
  if (app.count("--help") > 0 || asks_for_help) return reply(help_for(command));
  if (app.count("--version") > 0) return reply("ttt-par " TTT_PAR_VERSION "\n");
  if (command.name.empty() && !is_file && !files.empty()) refuse_mistyped_command(word);
  check_files(command, files);
  for (const Option& option : all_options()) {
    const std::vector<std::string>& values = app.get_option(long_form(option))->results();
    if (!values.empty())
      at_place(long_form(option), [&] { take_option(command, option, values, options); });
  }
  return command.run(options, platform);
}

}  // namespace ttt::cli
