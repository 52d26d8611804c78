#pragma once

#include "marking/marking.hpp"
#include "views/view.hpp"

namespace ttt::cli {

/// One line: the report's name, and every fault with its line.
std::string verdict_text(std::string_view report, const Verdict& marks);

/// A row of the mark sheet.
Record marks_row(std::string_view report, const Verdict& marks);
Record unreadable_row(std::string_view report, std::string_view why);

}  // namespace ttt::cli
