#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "analysis/statistics.hpp"
#include "io/record.hpp"

namespace ttt {

/// The same fields whatever the figures: those that are absent are null.
Record statistics_record(const Statistics& stats);

std::string statistics_text(const Statistics& stats, std::span<const std::uint64_t> lengths);

/// `KEY_share`, `KEY_low` and `KEY_high`.
void add_estimate(Record& record, Outcome outcome, const std::optional<Estimate>& estimate);

}  // namespace ttt
