#pragma once

#include <boost/crc.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/system/input.hpp"
#include "format/result.hpp"

// The JSON document that serves as result, shard and checkpoint, as docs/results.md defines it.
// It is written and read job by job: a tree of a million jobs would take gigabytes.
namespace ttt {

inline constexpr std::string_view document_format = "ttt-par result";
inline constexpr int newest_version = 3;

/// Of the values, and not of how they are laid out.
class Checksum {
 public:
  void add(const Result& result);
  [[nodiscard]] std::string text(std::optional<Shard> shard) const;

 private:
  boost::crc_32_type crc_;
};

/// A document is the lines that `job` returns for each of one or more jobs. The last job ends it.
class DocumentWriter {
 public:
  DocumentWriter(std::optional<Shard> shard, std::size_t jobs, int version)
      : shard_(shard), jobs_(jobs), version_(version) {}

  /// `more` fields are for other readers than ours, and the checksum leaves them out.
  std::string job(const Result& result, const Record& more = {});

 private:
  std::optional<Shard> shard_;
  std::size_t jobs_;
  int version_;
  std::size_t written_ = 0;
  Checksum checksum_;
};

struct DocumentSummary {
  std::optional<Shard> shard;
  bool is_intact = false;  ///< Whether the checksum matches.
};

/// Throws if it is no such document, or one of a newer version. What it says of a job need not be
/// true, or even add up.
DocumentSummary read_document(Input& input, const std::function<void(Result)>& visit);

/// The same, but throws unless the document is unchanged and adds up. Returns its shard.
std::optional<Shard> read_intact_document(Input& input,
                                          const std::function<void(const Result&, Tally)>& visit);

struct StoredResults {
  std::optional<Shard> shard;
  std::vector<Result> results;
};

/// All of an intact document at once.
StoredResults read_stored_results(Input& input);

/// Whether the input starts as JSON does.
bool is_document(Input& input);

}  // namespace ttt
