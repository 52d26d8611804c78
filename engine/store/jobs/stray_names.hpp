#pragma once

#include <optional>
#include <string_view>

// What the name of a column that is not read says about it.
namespace ttt {

/// The setting that the name is a near miss or a usual other name for.
std::optional<std::string_view> setting_meant_by(std::string_view name);

/// Whether it may as well count moves, or give a time, as hold the moves so far.
bool may_name_moves(std::string_view name);

/// Whether it is that of a remark.
bool names_remark(std::string_view name);

/// Whether it is that of a row's name or label, or there is none.
bool names_label(std::string_view name);

/// Whether it is that of an id, a date or a measurement, or of a column that we write.
bool names_record(std::string_view name);

}  // namespace ttt
