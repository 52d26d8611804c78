#include <iterator>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "store/document.hpp"

namespace ttt {
namespace {

using Json = nlohmann::json;

// Keeps an endless or enormous value from filling the memory: a job is far smaller than this.
class Bounded : public std::streambuf {
 public:
  explicit Bounded(Input& input) : input_(input) {}

  void start_again() { taken_ = 0; }

 private:
  int_type underflow() override {
    constexpr std::size_t most = 8 << 20;
    if (taken_ > most)
      throw bad_input("is damaged, or no result: it goes on for 8 MiB with no job");
    block_ = input_.peek();
    input_.skip(block_.size());
    taken_ += block_.size();
    setg(block_.data(), block_.data(), block_.data() + block_.size());
    return block_.empty() ? traits_type::eof() : traits_type::to_int_type(block_.front());
  }

  Input& input_;
  std::string block_;
  std::size_t taken_ = 0;
};

const Json& member(const Json& object, std::string_view key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

std::uint64_t whole(const Json& value, std::string_view key) {
  if (!value.is_number_unsigned()) throw bad_input("\"{}\" must be a whole number", key);
  return value.get<std::uint64_t>();
}

std::uint64_t whole_at(const Json& object, std::string_view key) {
  return whole(member(object, key), key);
}

const std::string& text_at(const Json& object, std::string_view key) {
  const Json& value = member(object, key);
  if (!value.is_string()) throw bad_input("\"{}\" must be a string", key);
  return value.get_ref<const std::string&>();
}

Result result_in(const Json& job, GamePool& games) {
  Attributes attributes;
  for (const Attribute& attribute : all_attributes()) {
    const std::string_view key = attribute.name;
    if (member(job, key).is_null()) continue;
    attributes.emplace(
        key, attribute.is_number ? std::to_string(whole_at(job, key)) : text_at(job, key));
  }
  const std::uint64_t first = whole_at(job, "first_game");
  Result result{
      {parse_seed(text_at(job, "seed")), whole_at(job, "job_games"), games.get(attributes)},
      {first, first + whole_at(job, "games")},
      whole_at(job, "x_wins"),
      whole_at(job, "o_wins"),
      whole_at(job, "draws")};
  check_job(result.job);
  if (result.range.end < first || result.range.end > result.job.games) {
    throw bad_input("it counts games that its job does not have");
  }
  const Json& lengths = member(job, "lengths");
  if (!lengths.is_array()) throw bad_input("\"lengths\" must be a list");
  for (const Json& count : lengths) result.lengths.push_back(whole(count, "lengths"));
  return result;
}

class Reader {
 public:
  Reader(Input& input, const std::function<void(Result)>& visit) : bytes_(input), visit_(visit) {}

  DocumentSummary read() {
    const Json head =
        Json::parse(std::istreambuf_iterator<char>(&bytes_), std::istreambuf_iterator<char>(),
                    [&](int depth, Json::parse_event_t event, Json& value) {
                      return keeps(depth, event, value);
                    });
    if (member(head, "format") != std::string(document_format)) {
      throw bad_input("is not a result of ttt-par's main job; write one with `format` json");
    }
    check_version(member(head, "version"));
    if (!fault_.empty()) throw bad_input("is damaged: {}", fault_);
    if (jobs_ == 0 || !member(head, "jobs").empty())
      throw bad_input("is damaged: it lacks its jobs");

    DocumentSummary summary;
    if (!member(head, "shard").is_null()) summary.shard = parse_shard(text_at(head, "shard"));
    summary.is_intact = member(head, "checksum") == checksum_.text(summary.shard);
    return summary;
  }

 private:
  static void check_version(const Json& version) {
    if (version == document_version) return;
    if (!version.is_number_unsigned() || version == 0)
      throw bad_input("is damaged: it has no version");
    throw bad_input("has format version {}, and this ttt-par reads up to {}; use a newer one",
                    version.dump(), document_version);
  }

  // Takes each job out of the tree as soon as it is whole.
  bool keeps(int depth, Json::parse_event_t event, const Json& value) {
    constexpr int deepest = 16;
    if (depth > deepest) throw bad_input("is damaged, or no result: it is nested too deep");
    if (depth == 1 && event == Json::parse_event_t::key) key_ = value.get<std::string>();
    if (depth == 1 && key_ == "version" && value.is_number_unsigned()) check_version(value);
    if (depth != 2 || event != Json::parse_event_t::object_end || key_ != "jobs") return true;

    if (++jobs_ > most_jobs) throw bad_input("has more than 10^7 jobs");
    bytes_.start_again();
    try {
      if (fault_.empty()) take(result_in(value, games_));
    } catch (const Error& error) {  // Another format or version, if that comes later, says more.
      if (error.kind() != Error::Kind::bad_input) throw;
      fault_ = fmt::format("job {}: {}", jobs_, error.what());
    }
    return false;
  }

  void take(Result result) {
    checksum_.add(result);
    visit_(std::move(result));
  }

  Bounded bytes_;
  const std::function<void(Result)>& visit_;
  std::string key_;  // The latest at the top level.
  std::size_t jobs_ = 0;
  std::string fault_;
  GamePool games_;
  Checksum checksum_;
};

}  // namespace

DocumentSummary read_document(Input& input, const std::function<void(Result)>& visit) {
  return at_place(input.name(), [&] {
    if (!is_document(input)) {
      throw bad_input("is damaged, or not a JSON result; write one with `format` json");
    }
    try {
      return Reader(input, visit).read();
    } catch (const Json::parse_error& error) {
      throw bad_input("is damaged: its JSON breaks off at byte {}", error.byte);
    } catch (const Json::out_of_range&) {
      throw bad_input("is damaged: it holds a number that is far too large");
    }
  });
}

std::optional<Shard> read_intact_document(Input& input,
                                          const std::function<void(const Result&, Tally)>& visit) {
  const auto [shard, is_intact] =
      read_document(input, [&](const Result& result) { visit(result, tally_of(result)); });
  if (!is_intact) throw bad_input("{}: is damaged: its checksum does not match", input.name());
  return shard;
}

bool is_document(Input& input) {
  const std::string_view start = input.peek(64);
  const std::size_t first = start.find_first_not_of(" \t\r\n\ufeff");
  if (first == std::string_view::npos || start[first] != '{') return false;
  // An .rtf file starts with a brace too, and a title may.
  const std::size_t key = start.find_first_not_of(" \t\r\n", first + 1);
  return key == std::string_view::npos || start[key] == '"';
}

}  // namespace ttt
