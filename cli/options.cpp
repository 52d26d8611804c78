#include "options.hpp"

#include <algorithm>

#include "analysis/interval.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "bench/placement.hpp"
#include "game/job.hpp"

namespace ttt::cli {
namespace {

using Text = std::string_view;

// As squeue prints the time that is left.
double parse_time(Text text) {
  if (text == "UNLIMITED") return std::numeric_limits<double>::infinity();
  const std::vector<Text> parts = split(text, ':');
  if (parts.size() == 1) return parse_positive(text, "the time in seconds");
  const std::vector<Text> first = split(parts.front(), '-');
  if (parts.size() > 3 || first.size() > parts.size() - 1) {
    throw bad_input("{} must be [[D-]H:]MM:SS, such as 1-12:00:00, or a number of seconds",
                    quote(text));
  }
  const auto whole = [](Text part, Text name, std::uint64_t most) {
    return static_cast<double>(parse_whole(part, name, {0, most}));
  };
  constexpr std::uint64_t plenty = 1'000'000;
  double time = first.size() == 2 ? 24 * whole(first.front(), "the days", plenty) +
                                        whole(first.back(), "the hours", 23)
                                  : whole(first.front(), "the time's first part", plenty);
  for (const Text part : std::span(parts).subspan(1))
    time = 60 * time + whole(part, "the minutes or seconds", 59);
  if (time == 0)
    throw bad_input("{} leaves no time; for no limit, leave the option out", quote(text));
  return time;
}

std::vector<int> parse_threads(Text text) {
  return mapped(split(text, ','), [](Text count) {
    return static_cast<int>(parse_whole(trim(count), "the count", {1, most_threads}));
  });
}

constexpr std::array<Text, 3> when_names{"auto", "always", "never"};
constexpr std::array<Text, 3> winner_names{"x", "o", "draw"};
constexpr std::array winners{Mark::x, Mark::o, Mark::none};

std::vector<Option> option_table() {
  std::vector<Option> table{
      {"seed", "", "S", "The seed, from 0 to 2^64 - 1",
       [](Options& o, Text text) { o.seed = parse_seed(text); }},
      {"games", "", "N", "How many games, such as 1000 or 1e9",
       [](Options& o, Text text) { o.games = text; }},
      {"margin", "", "PERCENT%",
       "In place of a count: a 95% margin for each outcome; the lead's is twice this",
       [](Options& o, Text text) { o.margin = parse_margin(text); }},
      {"jobs", "", "FILE", "The job file that the reports must answer",
       [](Options& o, Text text) { o.jobs = text; }},
      {"index", "", "G", "The game's number, from 0",
       [](Options& o, Text text) { o.index = text; }},
      {"only", "", "x|o|draw", "With --games: list just those that end so",
       [](Options& o, Text text) { o.only = winners.at(choice_among(winner_names, text)); }},
      {"format", "", "FORMAT", "text, json or csv (default: by --output's extension)",
       [](Options& o, Text text) {
         o.format = static_cast<Format>(choice_among(format_names, text));
       }},
      {"output", "o", "FILE", "Write here, whole or not at all",
       [](Options& o, Text text) { o.output = text; }},
      {"stats", "", "", "Add intervals, exact chances and game lengths",
       [](Options& o, Text text) { o.stats = parse_yes_or_no(text, "its value"); }},
      {"explain", "", "", "Add the two classic derivations",
       [](Options& o, Text text) { o.explain = parse_yes_or_no(text, "its value"); }},
      {"plot", "", "FILE", "Draw a picture with gnuplot: .svg, .png or .pdf",
       [](Options& o, Text text) { o.plot = text; }},
      {"threads", "t", "N", "From 1 to 4096 (default: the CPUs this process may use)",
       [](Options& o, Text text) { o.threads = parse_threads(text); }},
      {"simd", "", "TARGET", "avx512, avx2, sse4, neon, scalar or reference",
       [](Options& o, Text text) { o.simd = Engine({.simd = std::string(text)}).simd(); }},
      {"device", "", "DEVICE", "cpu, gpu, or opencl:N for OpenCL's device N (default cpu)",
       [](Options& o, Text text) { o.device = text; }},
      {"progress", "", "WHEN", "auto, always or never; on standard error",
       [](Options& o, Text text) {
         o.progress = static_cast<ProgressBar::When>(choice_among(when_names, text));
       }},
      {"checkpoint", "", "FILE", "Save as the run goes; resume from FILE if it exists",
       [](Options& o, Text text) { o.checkpoint = text; }},
      {"checkpoint-every", "", "SECONDS", "The time between saves (default 30)",
       [](Options& o, Text text) { o.checkpoint_every = parse_positive(text, "the time"); }},
      {"time-limit", "", "TIME", "Save and end after [[D-]H:]MM:SS, or so many seconds",
       [](Options& o, Text text) { o.time_limit = parse_time(text); }},
      {"shard", "", "I/N", "Play the I-th of N parts of every job, and write JSON",
       [](Options& o, Text text) { o.shard = parse_shard(text); }},
      {"duration", "", "SECONDS", "The length of each run",
       [](Options& o, Text text) { o.duration = parse_positive(text, "the time"); }},
      {"games-per-thread", "", "N", "Give each run so many games for each of its threads",
       [](Options& o, Text text) {
         o.games_per_thread = parse_whole(text, "the number of games", {1, most_words});
       }},
      {"bind", "", "HOW", "close, spread or none: where threads run (default close)",
       [](Options& o, Text text) { o.bind = static_cast<Bind>(choice_among(bind_names, text)); }},
      {"runs", "", "N", "The runs for each thread count, up to 1000 (default 5)",
       [](Options& o, Text text) {
         o.runs = static_cast<int>(parse_whole(text, "the count", {1, 1000}));
       }},
      {"label", "", "TEXT", "A name for the result", [](Options& o, Text text) { o.label = text; }},
      {"compare", "", "", "Run nothing, and set saved JSON results side by side",
       [](Options& o, Text text) { o.compare = parse_yes_or_no(text, "its value"); }},
  };
  for (const Attribute& attribute : all_attributes()) {
    const auto take = [&attribute](Options& o, Text text) {
      attribute.check(text);
      o.game.emplace(attribute.name, text);
    };
    table.insert(
        std::ranges::find(table, "format", &Option::name),
        {join(split(attribute.name, '_'), "-"), attribute.name == "in_a_row" ? "k" : "",
         attribute.form, attribute.meaning, take, attribute.shapes_chances ? "GAME" : "STREAM"});
  }
  return table;
}

}  // namespace

std::optional<std::uint64_t> Options::games_of(const Game& played) const {
  if (games && margin) throw bad_input("give --games or --margin, not both");
  if (margin) return games_for_margin(*margin, played->most_games);
  if (!games) return std::nullopt;
  return at_place("--games", [&] {
    return parse_whole(*games, "the number of games", {0, played->most_games});
  });
}

Format Options::output_format() const {
  if (format) return *format;
  return format_promised_by(output, ", or give --format if that name is meant")
      .value_or(shard ? Format::json : Format::text);
}

Setup Options::setup() const {
  if (threads.size() > 1) throw bad_input("--threads: only bench takes a list; give one count");
  return {threads.empty() ? 0 : threads.front(), simd, device};
}

std::span<const Option> all_options() {
  static const std::vector<Option> table = option_table();
  return table;
}

}  // namespace ttt::cli
