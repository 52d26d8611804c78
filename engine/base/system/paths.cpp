#include "base/system/paths.hpp"

#include <algorithm>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

#ifdef __linux__
constexpr const char* first_descriptor = "/proc/self/fd/0";
#else
constexpr const char* first_descriptor = "/dev/fd/0";
#endif

fs::path real_folder_of(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error).parent_path(), error);
}

bool is_descriptor(const fs::path& path) {
  const std::string name = path.filename();
  return !name.empty() && name.size() < 10 && std::ranges::all_of(name, is_digit) &&
         real_folder_of(path) == real_folder_of(first_descriptor);
}

}  // namespace

FilePath::FilePath(const fs::path& given) : name_(printable(given.native())) {
  if (given.native().find('\0') != std::string::npos) {
    throw bad_input("{}: a file's name cannot hold a zero byte", name_);
  }
  std::error_code error;  // An empty name, or a lost folder, fails again when the file is opened.
  absolute_ = fs::absolute(given, error);
}

std::string extension_of(const fs::path& path) {
  // With a stem in front, since ".csv" alone would have no extension.
  const std::string dotted = (fs::path("_") += path.filename()).extension();
  return lower_case(dotted.empty() ? "" : dotted.substr(1));
}

fs::path follow_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path end = path;
  for (int link = 0; link < most_links && !is_descriptor(end); ++link) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(end, no_link);
    if (no_link) break;
    end = end.parent_path() / next;
  }
  return end;
}

std::optional<int> descriptor_named(const fs::path& path) {
  const fs::path end = follow_links(path);
  return is_descriptor(end) ? std::optional(std::stoi(end.filename())) : std::nullopt;
}

bool is_stream(const FilePath& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path.absolute(), error);
  return path.is_dash() || descriptor_named(path.absolute()) ||
         (fs::exists(status) && !fs::is_regular_file(status));
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  const fs::path end_a = follow_links(a);
  const fs::path end_b = follow_links(b);
  return end_a.filename() == end_b.filename() && real_folder_of(end_a) == real_folder_of(end_b);
}

}  // namespace ttt
