#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "suggestion.hpp"
#include "ttt/version.hpp"

namespace ttt::cli {
namespace {

std::string long_form(const Option& option) { return fmt::format("--{}", option.name); }

std::string help_for(const Command& command) {
  std::string text = fmt::format("Usage: {}\n\n{}.\n", command.usage(), command.summary);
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
    if (!command.takes(option)) continue;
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
        option.value.empty() ? app.add_flag(forms)->disable_flag_override() : app.add_option(forms);
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

// CLI11 would take the next word for the value: `--output=$UNSET jobs.txt` would replace jobs.txt.
void refuse_empty_values(std::span<const char* const> words) {
  for (const std::string_view word : words) {
    if (word == "--") return;
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      throw bad_input("{} needs a value after the =", quote(word));
    }
  }
}

Error unknown_option(std::string_view word) {
  std::vector<std::string_view> names{"help", "version"};
  for (const Option& option : all_options()) names.push_back(option.name);
  const std::string_view form = word.substr(0, word.find('='));
  const auto meant =
      suggestion(form.substr(std::min(form.find_first_not_of('-'), form.size())), names);
  return bad_input("there is no option {}; {}", quote(form),
                   meant ? fmt::format("did you mean --{}?", *meant) : "see ttt-par --help");
}

// The words that are no option or value.
std::vector<std::string> operands(const CLI::App& app) {
  std::vector<std::string> words = app.remaining();
  const auto end_of_options = std::ranges::find(words, "--");
  for (const std::string& word : std::span(words.begin(), end_of_options)) {
    if (word.starts_with('-') && word != "-") throw unknown_option(word);
  }
  if (end_of_options != words.end()) words.erase(end_of_options);
  return words;
}

void take_option(const Option& option, const std::vector<std::string>& values, CommandLine& line) {
  const Command& command = *line.command;
  if (!command.takes(option)) {
    throw bad_input("does not apply to {}; see {} --help",
                    command.name.empty() ? "the main job" : command.name, command.call());
  }
  if (values.size() > 1) throw bad_input("is given twice; give it once");
  if (!option.value.empty() && (values.front().empty() || values.front().starts_with("--"))) {
    throw bad_input("needs a value: --{} {}", option.name, option.value);
  }
  line.options.given.push_back(option.name);
  option.take(line.options, values.front());
}

void check_files(const Command& command, const std::vector<std::string>& files) {
  if (files.size() > command.files.most) {
    throw bad_input("{} is one word too many; usage: {}", quote(files[command.files.most]),
                    command.usage());
  }
  if (files.size() < command.files.least || std::ranges::count(files, "") > 0) {
    throw bad_input("a file's name is missing; usage: {}", command.usage());
  }
}

}  // namespace

CommandLine parse_command_line(int argc, const char* const* argv) {
  refuse_empty_values({argv, static_cast<std::size_t>(argc)});
  CLI::App app;
  declare_options(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    const std::string_view last = argv[argc - 1];
    const bool lacks_value = last.starts_with('-') && last.find('=') == std::string_view::npos;
    throw bad_input("{}; see ttt-par --help",
                    printable(lacks_value ? fmt::format("{}: needs a value", last) : error.what()));
  }

  CommandLine line;
  std::vector<std::string>& files = line.options.files = operands(app);
  // Behind --, a word on its own is a file, whatever it is called.
  const bool is_file = files.size() == 1 && app.remaining().front() == "--";
  const bool asks_for_help = !is_file && !files.empty() && files.front() == "help";
  if (asks_for_help) files.erase(files.begin());
  line.command = &find_command(is_file || files.empty() ? "" : files.front());
  if (!line.command->name.empty()) files.erase(files.begin());

  if (app.count("--version") > 0) line.reply = "ttt-par " TTT_PAR_VERSION "\n";
  if (app.count("--help") > 0 || asks_for_help) line.reply = help_for(*line.command);
  if (line.reply) return line;

  if (line.command->name.empty() && !is_file && !files.empty())
    refuse_mistyped_command(files.front());
  check_files(*line.command, files);
  for (const Option& option : all_options()) {
    const std::vector<std::string>& values = app.get_option(long_form(option))->results();
    if (!values.empty()) at_place(long_form(option), [&] { take_option(option, values, line); });
  }
  return line;
}

}  // namespace ttt::cli
