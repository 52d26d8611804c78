#include <fmt/format.h>

#include <boost/crc.hpp>

#include "store/document.hpp"

namespace ttt {
namespace {

boost::crc_32_type continued(std::uint32_t state, std::string_view text) {
  boost::crc_32_type crc(state);
  crc.process_bytes(text.data(), text.size());
  return crc;
}

}  // namespace

// Stored files depend on this line, to the byte.
void Checksum::add(const Result& result) {
  std::string line = fmt::format("{},{},{},", result.job.seed, result.range.size(),
                                 fmt::join(counts_of(result), ","));
  for (const Game& game = result.job.game; const Attribute& attribute : all_attributes()) {
    if (attribute.version <= game->version) line += attribute.write(game->definition) + ',';
  }
  line += fmt::format("{},{},{}\n", result.range.first, result.job.games,
                      fmt::join(result.lengths, " "));
  state_ = continued(state_, line).get_interim_remainder();
}

std::string Checksum::text(std::optional<Shard> shard) const {
  return fmt::format("crc32:{:08x}", continued(state_, shard ? shard_text(*shard) : "").checksum());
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
