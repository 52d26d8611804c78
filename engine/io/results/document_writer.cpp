#include <fmt/format.h>

#include <boost/crc.hpp>

#include "base/text.hpp"
#include "io/results/document.hpp"

namespace ttt {
namespace {

boost::crc_32_type continued(std::uint32_t state, std::string_view text) {
  boost::crc_32_type crc(state);
  crc.process_bytes(text.data(), text.size());
  return crc;
}

}  // namespace

// Stored files depend on this line, to the byte.
void Checksum::add(const Entry& entry) {
  const Board& start = entry.job.start();
  const std::string line =
      fmt::format("{},{},{},{},{},{},{},{},{},{}\n", entry.job.seed, entry.range.size(),
                  join(entry.counts, ","), size_text(start.size()), start.in_a_row(),
                  position_text(start), rng_name(entry.job.game->rng()), entry.range.first,
                  entry.job.games, entry.lengths ? join(*entry.lengths, " ") : "");
  state_ = continued(state_, line).get_interim_remainder();
}

std::string Checksum::text(std::optional<Shard> shard) const {
  return fmt::format("crc32:{:08x}", continued(state_, shard ? shard_text(*shard) : "").checksum());
}

std::string DocumentWriter::job(const Entry& entry, const Record& more) {
  std::string text;
  if (written_ == 0) {
    Record head;
    head.add("format", document_format).add("version", document_version);
    head.add("shard", shard_ ? std::optional(shard_text(*shard_)) : std::nullopt);
    text = fmt::format("{{\n  {},\n  \"jobs\": [\n", head.json(",\n  "));
  }
  checksum_.add(entry);
  Record record = entry.record();
  record.add("first_game", entry.range.first).add("job_games", entry.job.games);
  if (entry.lengths) record.add_list("lengths", *entry.lengths);
  text += "    {" + record.add_all(more).json() + '}';
  if (++written_ < jobs_) return text + ",\n";
  return text + fmt::format("\n  ],\n  \"checksum\": \"{}\"\n}}\n", checksum_.text(shard_));
}

}  // namespace ttt
