#include "marking/report_reader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "store/text_input.hpp"

namespace ttt::cli {
namespace {

using Text = std::string_view;

constexpr std::size_t longest_line = 1000;
constexpr std::size_t most_bytes = std::size_t{2} << 30;

constexpr std::size_t lines_per_job = 20;  // With room for chatter.
constexpr Text prints_nothing = "the program does not compile, crashes, hangs, or prints nothing";
constexpr Text ends_early = "the program crashes, is stopped, or leaves out its last line break";

// N is a whole number, and P one with three decimals.
constexpr std::array<Text, 5> forms{"Seed: N, number of simulations: N", "X player wins: N, P%",
                                    "O player wins: N, P%", "Draws: N, P%", ""};

std::string name_of(Text form) {
  std::string name(form);
  std::ranges::replace(name, 'P', 'N');
  return form.empty() ? "an empty line" : quote(name);
}

std::size_t digits_at_start(Text text) {
  return std::ranges::find_if_not(text, is_digit) - text.begin();
}

// How much of the start of `text` a character of a form stands for: 0 if none.
std::size_t matched(char in_form, Text text) {
  if (in_form != 'N' && in_form != 'P') return text.starts_with(in_form) ? 1 : 0;
  const std::size_t whole = text.starts_with('0') ? 1 : digits_at_start(text);
  if (in_form == 'N' || whole == 0) return whole;
  const Text rest = text.substr(whole);
  return rest.starts_with('.') && digits_at_start(rest.substr(1)) == 3 ? whole + 4 : 0;
}

void hold_to(Text form, Text line, ReadReport& report) {
  Text rest = line;
  const auto fail = [&](Text hint, Text likely_cause) {
    const std::size_t fault = line.size() - rest.size();
    report.layout.fail(report.lines,
                       fmt::format("expected {}, but found {}, which differs at column {}{}",
                                   name_of(form), quote(line, fault), fault + 1, hint),
                       likely_cause);
  };
  constexpr Text other_text = "a printf differs from the handout's, or is one too many";
  for (const char c : form) {
    const std::size_t size = matched(c, rest);
    if (size == 0 && c == 'P')
      return fail(" (a percentage has three decimals)", "a percentage is not printed with %.3f");
    if (size == 0) return fail("", other_text);
    rest.remove_prefix(size);
  }
  if (!rest.empty()) fail("", form.empty() ? "no empty line is printed after a job" : other_text);
}

// Runs of digits, each with any sign before it and any decimals after it.
std::vector<Text> numerals_in(Text line) {
  std::vector<Text> numerals;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!is_digit(line[i])) continue;
    const std::size_t first = i > 0 && line[i - 1] == '-' ? i - 1 : i;
    i += digits_at_start(line.substr(i));
    if (i + 1 < line.size() && line[i] == '.' && is_digit(line[i + 1]))
      i += 1 + digits_at_start(line.substr(i + 1));
    numerals.push_back(line.substr(first, i - first));
  }
  return numerals;
}

// Which outcome the words of a line name, in lower case and before its figures.
std::optional<Outcome> outcome_named(Text label) {
  const auto has = [&](Text part) { return label.find(part) != Text::npos; };
  if (has("draw") || has("tie")) return drawn;
  for (Text word : split(label, ' ')) {
    word = word.substr(0, word.find_first_of("':-_"));
    if (word == "x" || word == "o") return word == "x" ? x_win : o_win;
  }
  return std::nullopt;
}

struct Reader {
  ReadReport read(Input& input) && {
    try {
      TextInput text(input);
      while (!gives_up(text) && !text.has_ended()) read_line(text);
      if (report.is_whole && (report.lines == 0 || report.lines % forms.size() != 0)) {
        report.layout.fail(report.lines + 1,
                           fmt::format("expected {}, but the file ends",
                                       name_of(forms[report.lines % forms.size()])),
                           report.lines == 0 ? prints_nothing : ends_early);
      }
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::failure) throw;
      report.layout.fail(std::max<std::size_t>(report.lines, 1), error.what(),
                         "the file is not a program's output, or the program runs wild");
    }
    return std::move(report);
  }

  // Judging takes as long as the report is, so each time it has passed, the patience doubles.
  bool gives_up(const TextInput& text) {
    const std::size_t effort =
        std::max({report.lines, text.bytes_read() / 32, lines_per_job * report.jobs.size()});
    if (effort <= patience) return !report.is_whole;
    patience *= 2;
    report.is_whole = false;  // Or the jobs that are still to come would count as missing.
    if (has_failed(report)) return true;
    report.is_whole = true;
    return false;
  }

  void read_line(TextInput& text) {
    std::string line = text.take_line(longest_line);
    const Text form = forms[report.lines++ % forms.size()];
    if (line.find('\0') != std::string::npos)
      throw bad_input("the file is not text: it holds a zero byte");
    const bool is_long = line.size() > longest_line;
    const bool is_ended = is_long || text.take('\n');
    if (text.bytes_read() > most_bytes || report.jobs.size() > most_jobs)
      throw bad_input("the report is larger than 2 GiB or 10^7 jobs");

    // On Windows a correct program ends every line in CR LF, and a shell may add a byte-order mark.
    constexpr Text byte_order_mark = "\ufeff";
    if (report.lines == 1) {
      if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
      report.has_windows_line_ends = line.ends_with('\r');
    }
    const bool has_return = report.has_windows_line_ends && line.ends_with('\r');
    if (has_return) line.pop_back();
    make_out(line);

    if (!report.layout.fault) {
      Finding& layout = report.layout;
      if (!is_ended)
        layout.fail(report.lines, "the file ends in the middle of " + quote(line, line.size()),
                    ends_early);
      if (has_return != report.has_windows_line_ends) {
        layout.fail(report.lines, "the lines above end in CR LF, and this one does not",
                    "the report was edited, or joined from several");
      }
      hold_to(form, line, report);
    }
    if (!is_long) return;
    while (!gives_up(text) && !text.take_line(longest_line).empty()) continue;
    text.take('\n');
  }

  // A line is known by its words, or failing those by its place. Others are passed over.
  void make_out(Text line) {
    const std::string words = lower_case(line);
    const std::size_t seed = words.find("seed");
    const std::vector<Text> all = numerals_in(line.substr(seed == Text::npos ? 0 : seed));
    if (all.empty()) return;
    const std::size_t colon = std::min(words.find_first_of(":="), words.size());
    const Text figures = line.substr(colon == line.size() ? 0 : colon);
    const std::optional<Outcome> named = outcome_named(Text(words).substr(0, colon));
    const std::optional<Outcome> next = next_outcome();
    const bool has_percent = figures.find_first_of("%.") != Text::npos;

    if (seed != Text::npos || (!named && !next && !has_percent && all.size() == 2)) {
      start_job(all);
    } else if (const std::optional<Outcome> outcome = named ? named : next;
               outcome && (named || has_percent)) {
      take_share(*outcome, numerals_in(figures));
    } else if (next == x_win && !report.jobs.back().games) {  // On a line of its own.
      report.jobs.back().games = plain_value(all.front(), {0, most_words});
    }
  }

  // The first that the last job lacks.
  [[nodiscard]] std::optional<Outcome> next_outcome() const {
    if (report.jobs.empty()) return std::nullopt;
    for (const Outcome outcome : outcomes) {
      if (report.jobs.back().shares[outcome].line == 0) return outcome;
    }
    return std::nullopt;
  }

  void start_job(const std::vector<Text>& numerals) {
    // A line that no counts followed was some other chatter.
    if (next_outcome() == x_win && report.jobs.back().shares[drawn].line == 0)
      report.jobs.pop_back();
    report.jobs.push_back(
        {report.lines, plain_value(numerals[0]),
         numerals.size() > 1 ? plain_value(numerals[1], {0, most_words}) : std::nullopt});
  }

  // The count and the percentage come last.
  void take_share(Outcome outcome, const std::vector<Text>& numerals) {
    if (report.jobs.empty() || numerals.empty()) return;
    ReportedJob::Share& share = report.jobs.back().shares[outcome];
    if (!share.percent.empty()) return;
    const bool has_both = numerals.size() > 1;
    share = {report.lines, plain_value(numerals.rbegin()[has_both ? 1 : 0], {0, most_words}),
             std::string(has_both ? numerals.back() : "")};
  }

  const std::function<bool(const ReadReport&)>& has_failed;
  std::size_t patience;  // In lines, or what takes as long to read.
  ReadReport report{};
};

}  // namespace

std::optional<Counts> ReportedJob::counts() const {
  const auto& [x, o, draws] = shares;
  if (!x.count || !o.count || !draws.count) return std::nullopt;
  return Counts{*x.count, *o.count, *draws.count};
}

ReadReport read_report(Input& input, std::size_t jobs_due,
                       const std::function<bool(const ReadReport&)>& has_failed) {
  return Reader{has_failed, 1'000'000 + lines_per_job * jobs_due}.read(input);
}

}  // namespace ttt::cli
