#include "format/format.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {

std::optional<Format> format_promised_by(const FilePath& path, std::string_view advice) {
  constexpr std::string_view foreign =
      "xlsx xls xlsm xlsb ods numbers tsv tab psv jsonl ndjson xml html htm yaml yml toml parquet "
      "feather arrow npy npz pkl pickle mat rds rdata dta sav h5 hdf5 db sqlite pdf doc docx odt "
      "rtf tex png svg jpg jpeg gif zip gz tgz bz2 xz zst lz4 7z tar";
  const std::string extension = extension_of(path.name());
  if (extension == "csv") return Format::csv;
  if (extension == "json") return Format::json;
  if (!is_among(foreign, extension)) return std::nullopt;
  throw bad_input("{}: ttt-par writes no .{} files; name a .csv or .json file{}", path.name(),
                  extension, advice);
}

}  // namespace ttt
