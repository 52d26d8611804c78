#pragma once

#include <filesystem>
#include <string>

namespace ttt::test {

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
};

/// The start of a command that runs ttt-par with some of the faults of faults.cpp.
inline std::string with_faults(const std::string& faults) {
  return "FAULTS=" + faults + " LD_PRELOAD=" TTT_FAULTS " ttt-par ";
}

/// A folder of its own for one test, with the sample job file in it.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Runs bash there, with the built programs on the path, tests/data in $DATA, and
  /// `wait_for COMMAND`, which tries a command until it succeeds. Lines of progress are left out,
  /// unless the script asks for them.
  [[nodiscard]] Ran run(const std::string& script) const;
  /// Standard output, after checking that the script succeeded and had nothing else to say.
  std::string out(const std::string& script) const;  // NOLINT(modernize-use-nodiscard)
  /// The message, after checking that it is one line, with that status and no output.
  [[nodiscard]] std::string error(const std::string& script, int status = 2) const;

 private:
  std::filesystem::path outer_;  // Holds the script and its output, where it does not see them.
  std::filesystem::path folder_;
};

}  // namespace ttt::test
