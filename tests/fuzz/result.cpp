// Any bytes get a verdict as a lab report, and as a result are either refused or add up.

#include "fuzz.hpp"
#include "marking/marking.hpp"
#include "store/document.hpp"

void ttt::test::fuzz(std::string_view bytes) {
  Input report("f", bytes);
  without_refusal([&] { require(!cli::mark_report(report, {{1, 100}}).text("f").empty()); });

  // No fuzzer guesses a checksum, so this looks at the jobs before that is known.
  Input document("f", bytes);
  read_intact_document(document, [](const Result& result, const Tally& tally) {
    const Result again = result_of(result.job, result.range.first, tally);
    require(again.range == result.range && counts_of(again) == counts_of(result));
  });
}
