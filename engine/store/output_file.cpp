#include "store/output_file.hpp"

#include <utility>

#include "base/error.hpp"
#include "game/job.hpp"
#include "store/document.hpp"
#include "store/jobs/job_file.hpp"
#include "store/lines.hpp"

namespace ttt {
namespace {

bool is_text(std::string_view head) try {
  Input input("", head);
  Lines lines(input);
  while (lines.peek() != nullptr) lines.skip(1);
  return true;
} catch (const Error&) {
  return false;
}

bool is_stored_result(std::string_view head) {
  Input input("", head);
  return is_document(input) && head.find(document_format) != std::string_view::npos;
}

std::optional<std::string> why_keep_result(const FilePath& path, const Content& content) try {
  Input input(path);
  std::vector<std::pair<Job, Range>> partial;  // Only its shard tells whether those are finished.
  const auto note = [&](const Result& result) {
    if (result.range.size() < result.job.games) partial.emplace_back(result.job, result.range);
  };
  const std::optional<Shard> shard = read_document(input, note).shard;
  for (const auto& [job, range] : partial) {
    if (range != part_of(job, shard)) return "is an unfinished checkpoint";
  }
  if (content.has_results && shard == content.shard) return std::nullopt;
  return shard ? "holds shard " + shard_text(*shard) : "holds the result of a whole run";
} catch (const Error& error) {
  if (error.kind() != Error::Kind::bad_input) throw;
  return "is a damaged result or checkpoint, or one of a newer format";
}

std::optional<std::string> why_keep(const FilePath& path, const Content& content) {
  const std::string head = head_to_be_replaced(path);
  if (head.empty()) return std::nullopt;
  if (is_stored_result(head)) return why_keep_result(path, content);
  if (!is_text(head)) return "is another program's file";
  if (starts_as_job_file({"", head})) return "is a job file";
  return std::nullopt;
}

FilePath replaceable(FilePath path, const Content& content) {
  if (const std::optional<std::string> reason = why_keep(path, content)) {
    throw bad_input("{}: {}, which would be lost; name another file, or remove this one",
                    path.name(), *reason);
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(const FilePath& path, const Content& content,
                       std::function<void()> while_stalled)
    : path_(path),
      content_(content),
      checked_at_(time_of_change()),
      output_(replaceable(path, content), std::move(while_stalled)) {}

void OutputFile::commit() {
  output_.commit([&] {
    if (time_of_change() != checked_at_) replaceable(path_, content_);
  });
}

std::filesystem::file_time_type OutputFile::time_of_change() const {
  std::error_code absent;
  return std::filesystem::last_write_time(path_.absolute(), absent);
}

std::string head_to_be_replaced(const FilePath& path) {
  constexpr std::size_t head_bytes = 1 << 12;
  std::error_code error;
  if (is_stream(path) || !std::filesystem::exists(path.absolute(), error)) return "";
  return std::string(Input(path).peek(head_bytes).substr(0, head_bytes));
}

}  // namespace ttt
