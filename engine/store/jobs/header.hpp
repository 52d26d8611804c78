#pragma once

#include <optional>

#include "store/jobs/layout.hpp"

// Finding a file's header. Where a line can be cut into names in several ways, the next decides.
namespace ttt {

inline constexpr std::string_view header_after_job =
    "a header follows a job; keep one header at the top, and put # before a title";

struct Header {
  Layout layout;
  std::size_t lines = 1;
  bool fits = false;  ///< Whether the next row has the fields that it names.
};

/// The header that a line is, if it names a seed or a count at all, or where neither is needed an
/// attribute.
std::optional<Header> header_at(Lines& lines, std::size_t ahead, Needs needs);

/// The header that a comment is for the next row of `lines`. It is one if it has a name for each of
/// the row's fields, or nothing but names, as numpy writes them. If it does not fit, its separator
/// is still to be found.
std::optional<Header> header_in_comment(std::string_view comment, Lines& lines, std::size_t ahead,
                                        Needs needs);

/// The first line from `ahead` on that is no empty row, if one is near.
std::optional<std::size_t> next_row(Lines& lines, std::size_t ahead);

}  // namespace ttt
