#include "game/line_list.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

// The parts between any of the separators, without the empty ones.
template <class Visit>
void for_each_part(std::string_view text, std::string_view separators, const Visit& visit) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (end > 0) visit(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

Cell parse_cell(std::string_view word) {
  const std::optional<std::uint64_t> cell = plain_value(word);
  if (!cell) {
    throw bad_input(
        "the lines have {} for a cell; write numbers from 0, with blanks between them and / "
        "between the sets, as in 0 1 2/0 3 4",
        quote(word));
  }
  if (*cell >= Size::most_cells) {
    throw bad_input("the lines have cell {}, but no board has more than {} cells", *cell,
                    Size::most_cells);
  }
  return static_cast<Cell>(*cell);
}

LineList::Set parse_set(std::string_view text) {
  LineList::Set set;
  for_each_part(text, " \t", [&](std::string_view word) { set.push_back(parse_cell(word)); });
  std::ranges::sort(set);
  if (const auto twice = std::ranges::adjacent_find(set); twice != set.end()) {
    throw bad_input("the line {} has cell {} twice", quote(trim(text)), *twice);
  }
  return set;
}

std::vector<LineList::Set> parse_sets(std::string_view text) {
  std::set<LineList::Set> sets;
  std::size_t bytes = 0;  // With a slash after each set.
  for_each_part(text, "/\r\n", [&](std::string_view part) {
    const LineList::Set set = parse_set(part);
    if (set.empty() || !sets.insert(set).second) return;
    bytes += join(set, " ").size() + 1;
    if (bytes - 1 > LineList::most_bytes) {
      throw bad_input("the lines take more than {} bytes, the limit", LineList::most_bytes);
    }
  });
  if (sets.empty()) throw bad_input("the lines have no set of cells; write them as 0 1 2/0 3 4");
  return {sets.begin(), sets.end()};
}

}  // namespace

struct LineList::Data {
  std::vector<Set> sets;
  std::vector<std::vector<int>> sets_by_cell{};  // Up to the highest cell of any.
  std::string text{};
};

LineList::LineList(std::string_view text) {
  Data data{parse_sets(text)};
  for (int number = 0; const Set& set : data.sets) {
    data.sets_by_cell.resize(std::max<std::size_t>(data.sets_by_cell.size(), set.back() + 1));
    for (const Cell cell : set) data.sets_by_cell[cell].push_back(number);
    ++number;
  }
  data.text = join(mapped(data.sets, [](const Set& set) { return join(set, " "); }), "/");
  data_ = std::make_shared<const Data>(std::move(data));
}

std::span<const LineList::Set> LineList::sets() const { return data_->sets; }

std::span<const int> LineList::sets_through(int cell) const {
  if (cell > highest_cell()) return {};
  return data_->sets_by_cell[cell];
}

int LineList::highest_cell() const { return static_cast<int>(data_->sets_by_cell.size()) - 1; }

std::size_t LineList::bytes() const {
  if (!data_) return 0;
  std::size_t sum = data_->text.size();
  for (const Set& set : data_->sets) sum += sizeof(Set) + sizeof(Cell) * set.size();
  for (const auto& numbers : data_->sets_by_cell) sum += sizeof(Set) + sizeof(int) * numbers.size();
  return sum;
}

std::string_view LineList::text() const { return data_ ? data_->text : std::string_view(); }

}  // namespace ttt
