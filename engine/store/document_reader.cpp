#include <iterator>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/number.hpp"
#include "game/game_pool.hpp"
#include "store/document.hpp"
#include "store/json_game.hpp"

namespace ttt {
namespace {

using Json = nlohmann::json;

// Keeps an endless or enormous value from filling the memory: a job is far smaller than this.
class BoundedBuffer : public std::streambuf {
 public:
  explicit BoundedBuffer(Input& input) : input_(input) {}

  void start_again() { taken_ = 0; }

 private:
  int_type underflow() override {
    constexpr std::size_t most = 8 << 20;
    if (taken_ > most)
      throw bad_input("is damaged, or no result: it goes on for 8 MiB with no job");
    block_ = input_.peek();
    if (block_.find('\0') != std::string::npos) {  // The parser would take it for the end.
      throw bad_input("is damaged: it holds a zero byte");
    }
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
  const std::uint64_t first = whole_at(job, "first_game");
  Result result{
      {parse_seed(text_at(job, "seed")), whole_at(job, "job_games"), games.get(attributes_in(job))},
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

// Keeps only the top level and the current job, each with its numbers, texts and flat lists.
// With no tree to search, the time is linear in the size of any file.
class Reader final : public nlohmann::json_sax<Json> {
 public:
  Reader(Input& input, const std::function<void(Result)>& visit) : bytes_(input), visit_(visit) {}

  DocumentSummary read() {
    Json::sax_parse(std::istreambuf_iterator<char>(&bytes_), std::istreambuf_iterator<char>(),
                    this);
    if (member(head_, "format") != std::string(document_format)) {
      throw bad_input("is not a result of ttt-par's main job; write one with `format` json");
    }
    check_version(member(head_, "version"));
    if (!fault_.empty()) throw bad_input("is damaged: {}", fault_);
    if (jobs_ == 0) throw bad_input("is damaged: it lacks its jobs");

    DocumentSummary summary;
    if (!member(head_, "shard").is_null()) summary.shard = parse_shard(text_at(head_, "shard"));
    summary.is_intact = member(head_, "checksum") == checksum_.text(summary.shard);
    return summary;
  }

  bool null() override { return put(nullptr); }
  bool boolean(bool value) override { return put(value); }
  bool number_integer(std::int64_t value) override { return put(value); }
  bool number_unsigned(std::uint64_t value) override { return put(value); }
  bool number_float(double value, const std::string& /*text*/) override { return put(value); }
  bool string(std::string& value) override { return put(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return put(nullptr); }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    if (depth_ == 1) head_key_ = name;
    if (depth_ == 3) job_key_ = name;
    return true;
  }

  bool parse_error(std::size_t byte, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    throw bad_input("is damaged: its JSON breaks off at byte {}", byte);
  }

 private:
  static void check_version(const Json& version) {
    if (!version.is_number_unsigned() || version == 0)
      throw bad_input("is damaged: it has no version");
    if (version <= newest_version) return;
    throw bad_input("has format version {}, and this ttt-par reads up to {}; use a newer one",
                    version.dump(), newest_version);
  }

  [[nodiscard]] bool is_in_jobs() const { return depth_ > 1 && head_key_ == "jobs"; }

  bool put(Json value) {
    if (depth_ == 1 && head_key_ == "version" && value.is_number_unsigned()) check_version(value);
    if (depth_ == 1) {
      head_[head_key_] = std::move(value);
    } else if (is_in_jobs() && depth_ == 2) {
      if (!value.is_object()) fault_ = "its jobs must be objects";
      job_ = Json::object();
    } else if (is_in_jobs() && depth_ == 3) {
      job_[job_key_] = std::move(value);
    } else if (is_in_jobs() && depth_ == 4 && job_[job_key_].is_array()) {
      job_[job_key_].push_back(std::move(value));
    }
    return true;
  }

  bool open(Json empty) {
    constexpr int deepest = 16;
    put(std::move(empty));
    if (depth_++ > deepest) throw bad_input("is damaged, or no result: it is nested too deep");
    return true;
  }

  bool close() {
    if (--depth_ != 2 || !is_in_jobs()) return true;
    if (++jobs_ > most_jobs) throw bad_input("has more than 10^7 jobs");
    bytes_.start_again();
    if (!fault_.empty()) return true;
    try {
      Result result = result_in(job_, games_);
      checksum_.add(result);
      visit_(std::move(result));
    } catch (const Error& error) {  // Another format or version, if that comes later, says more.
      if (error.kind() != Error::Kind::bad_input) throw;
      fault_ = fmt::format("job {}: {}", jobs_, error.what());
    }
    return true;
  }

  BoundedBuffer bytes_;
  const std::function<void(Result)>& visit_;
  int depth_ = 0;  // 1 in the document, 2 in its list of jobs, 3 in a job.
  Json head_;
  Json job_;
  std::string head_key_;
  std::string job_key_;
  std::size_t jobs_ = 0;
  std::string fault_;
  GamePool games_;
  Checksum checksum_;
};

}  // namespace

DocumentSummary read_document(Input& input, const std::function<void(Result)>& visit) {
  return at_place(input.name(), [&] {
    if (input.peek(1).empty()) throw bad_input("is empty");
    if (!is_document(input))
      throw bad_input("is not JSON; write a result that can be read back with `format` json");
    return Reader(input, visit).read();
  });
}

std::optional<Shard> read_intact_document(Input& input,
                                          const std::function<void(const Result&, Tally)>& visit) {
  const auto [shard, is_intact] =
      read_document(input, [&](const Result& result) { visit(result, tally_of(result)); });
  if (!is_intact) throw bad_input("{}: is damaged: its checksum does not match", input.name());
  return shard;
}

StoredResults read_stored_results(Input& input) {
  StoredResults stored;
  stored.shard = read_intact_document(input, [&](const Result& result, const Tally& tally) {
    stored.results.push_back(result_of(result.job, result.range.first, tally));
  });
  return stored;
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
