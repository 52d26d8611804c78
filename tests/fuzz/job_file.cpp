// Any bytes are either refused, or give jobs that a CSV result names again.

#include "store/jobs/job_file.hpp"

#include "format/result.hpp"
#include "fuzz.hpp"

void ttt::test::fuzz(std::string_view bytes) {
  const Jobs jobs = read_job_file({"f", bytes});
  require(!jobs.empty());

  const int version = version_for(jobs);
  std::string csv;
  for (const Job& job : jobs) {
    const Record record = result_record({job, {0, job.games}}, version);
    csv += (csv.empty() ? record.csv_header() : "") + record.csv_row();
  }
  without_refusal([&] {
    Input written("f", csv);
    require(std::ranges::equal(jobs, read_csv_result(written).results, {}, {}, &Result::job));
  });
}
