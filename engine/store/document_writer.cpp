#include <fmt/format.h>

#include "store/document.hpp"

namespace ttt {

// Stored files depend on this line, to the byte.
void Checksum::add(const Result& result) {
  std::string line = fmt::format("{},{},{},", result.job.seed, result.range.size(),
                                 fmt::join(counts_of(result), ","));
  for (const Game& game = result.job.game; const Attribute& attribute : all_attributes()) {
    if (attribute.version <= game->version) line += game->text_of(attribute) + ',';
  }
  line += fmt::format("{},{},{}\n", result.range.first, result.job.games,
                      fmt::join(result.lengths, " "));
  crc_.process_bytes(line.data(), line.size());
}

std::string Checksum::text(std::optional<Shard> shard) const {
  boost::crc_32_type crc = crc_;
  for (const char byte : shard ? shard_text(*shard) : "") crc.process_byte(byte);
  return fmt::format("crc32:{:08x}", crc.checksum());
}

std::string DocumentWriter::job(const Result& result, const Record& more) {
  std::string text;
  if (written_ == 0) {
    Record head;
    head.add("format", document_format).add("version", version_);
    head.add("shard", shard_ ? std::optional(shard_text(*shard_)) : std::nullopt);
    text = fmt::format("{{\n  {},\n  \"jobs\": [\n", head.json(",\n  "));
  }
  checksum_.add(result);
  Record record = result_record(result, version_);
  record.add("first_game", result.range.first).add("job_games", result.job.games);
  record.add_list("lengths", result.lengths);
  text += "    {" + record.add_all(more).json() + '}';
  if (++written_ < jobs_) return text + ",\n";
  return text + fmt::format("\n  ],\n  \"checksum\": \"{}\"\n}}\n", checksum_.text(shard_));
}

}  // namespace ttt
