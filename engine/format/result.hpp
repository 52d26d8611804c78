#pragma once

#include <functional>

#include "analysis/statistics.hpp"
#include "format/record.hpp"
#include "ttt/results.hpp"

// The named values of a result.
namespace ttt {

/// As the lab's program prints it, without the sign.
std::string percent_of(std::uint64_t count, std::uint64_t games, int places);

/// The fields that every format starts with.
Record result_record(const Result& result, int version);
/// The same fields whatever the figures: those that are absent are null.
Record statistics_record(const Statistics& stats);
/// A row of CSV with all those.
Record row_with_statistics(const Result& result, int version, const Statistics& stats);
/// `KEY_share`, `KEY_low` and `KEY_high`.
void add_estimate(Record& record, Outcome outcome, const std::optional<Estimate>& estimate);

/// What `function` makes of a figure, unless that is absent.
template <class T, class Function>
auto if_known(const std::optional<T>& value, const Function& function) {
  return value ? std::optional(std::invoke(function, *value)) : std::nullopt;
}

inline std::optional<Decimal> exact_value(const std::optional<Ratio>& exact) {
  return if_known(exact, [](const Ratio& fraction) { return fraction.rounded(exact_places); });
}

inline Number z_number(double z) { return Number::fixed(z, 2); }
inline Number statistic_of(const ChiSquare& test) { return Number::fixed(test.statistic, 2); }
/// Three digits hide the last bits, in which maths libraries may differ.
inline Number p_value_of(const ChiSquare& test) { return Number::significant(test.p_value, 3); }

}  // namespace ttt
