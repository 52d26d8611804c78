#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "io/results/result.hpp"

namespace ttt {

/// Joins the shards of one run, given in any order. Its errors name the files at fault.
class Merger {
 public:
  /// Throws if the part is unfinished, repeated, or from another run than the first.
  void add(const std::string& name, Result part);
  /// Throws if parts are missing.
  Result whole() &&;

 private:
  void check_same_run(const Result& part) const;

  Result sum_;
  std::uint64_t parts_ = 0;
  std::string first_name_;
  std::map<std::uint64_t, std::string> name_of_part_;
};

}  // namespace ttt
