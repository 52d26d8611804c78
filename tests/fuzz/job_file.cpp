// Any bytes are either refused, or give jobs that a CSV result names again.

#include "io/jobs/job_file.hpp"

#include "fuzz.hpp"

void ttt::test::fuzz(std::string_view bytes) {
  Input input("f", bytes);
  const Jobs jobs = read_job_file(input).jobs;
  require(!jobs.empty());

  std::string csv;
  for (const Job& job : jobs) {
    const Record record = Entry{job, {0, job.games}, {}, {}}.record();
    csv += (csv.empty() ? record.csv_header() : "") + record.csv_row();
  }
  without_refusal([&] {
    Input written("f", csv);
    const std::deque<Entry> again = read_csv_result(written);
    require(std::ranges::equal(jobs, again, [](const Job& job, const Entry& entry) {
      return job.plays_as(entry.job) && job.games == entry.job.games;
    }));
  });
}
