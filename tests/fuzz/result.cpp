// Any bytes get a verdict as a lab report, and as a result are either refused or add up.

#include "io/results/result.hpp"

#include "fuzz.hpp"
#include "io/marking.hpp"
#include "io/results/document.hpp"

void ttt::test::fuzz(std::string_view bytes) {
  Input report("f", bytes);
  without_refusal([&] { require(!mark_report(report).text.empty()); });

  // No fuzzer guesses a checksum, so this looks at the jobs before that is known.
  Input document("f", bytes);
  read_document(document, [](const Entry& entry) {
    const Entry again = Entry::of(entry.job, entry.range.first, entry.tally());
    require(again.range == entry.range && again.counts == entry.counts);
  });
  Input result("f", bytes);
  require(!read_result(result).jobs.empty());
}
