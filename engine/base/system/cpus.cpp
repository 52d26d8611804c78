#include "base/system/cpus.hpp"

#include <sched.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <ctime>
#include <fstream>
#include <sstream>
#include <string_view>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;

// None if the file cannot be read.
std::vector<std::string> system_lines(const fs::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

bool lists_cpu(std::string_view controllers) {
  return std::ranges::count(split(controllers, ','), "cpu") > 0;
}

// This process's group in the v2 hierarchy, or in v1's for the CPU.
std::optional<fs::path> own_group(const fs::path& root, bool v2) {
  for (const std::string& line : system_lines(root / "proc/self/cgroup")) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() >= 3 && (v2 ? fields[1].empty() : lists_cpu(fields[1]))) {
      return line.substr(fields[0].size() + fields[1].size() + 2);
    }
  }
  return std::nullopt;
}

// A group with no limit has "max" or -1 for its quota.
std::optional<double> quota_of(const fs::path& group, bool v2) {
  double quota = 0;
  double period = 0;
  if (v2) {
    std::ifstream(group / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return quota / period;
}

}  // namespace

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> tightest;
  for (const std::string& line : system_lines(root / "proc/self/mountinfo")) {
    // id parent device top mount-point ... - type source options
    const std::vector<std::string_view> fields = split(line, ' ');
    if (fields.size() < 9) continue;
    const std::string_view type = fields[fields.size() - 3];
    const bool v2 = type == "cgroup2";
    if (!v2 && (type != "cgroup" || !lists_cpu(fields.back()))) continue;

    // A container sees only the groups below `top`. Every group above its own limits it too.
    const fs::path mount = root / fs::path(fields[4]).relative_path();
    fs::path group = own_group(root, v2).value_or("/").lexically_relative(fields[3]);
    for (;; group = group.parent_path()) {
      const std::optional<double> quota = quota_of(mount / group, v2);
      if (quota && (!tightest || quota < tightest)) tightest = quota;
      if (group.empty()) break;
    }
  }
  return tightest;
}

std::vector<unsigned char> affinity_mask() {
#ifdef __linux__
  std::array<cpu_set_t, 16> sets{};  // One stops at 1024 CPUs.
  sched_getaffinity(0, sizeof sets, sets.data());
  const auto bytes = std::bit_cast<std::array<unsigned char, sizeof sets>>(sets);
  return {bytes.begin(), bytes.end()};
#else  // Every process may use every CPU.
  std::vector<unsigned char> bytes(most_threads / 8);
  for (int cpu = 0; cpu < usable_cpus(); ++cpu) bytes[cpu / 8] |= 1 << cpu % 8;
  return bytes;
#endif
}

Clock clock_of(unsigned cpu, const fs::path& root) {
  const fs::path folder = root / fmt::format("sys/devices/system/cpu/cpu{}/cpufreq", cpu);
  Clock clock;
  if (std::string name; std::ifstream(folder / "scaling_governor") >> name) clock.governor = name;
  if (double khz = 0; std::ifstream(folder / "scaling_max_freq") >> khz) clock.mhz = khz / 1000;
  for (const std::string& line : system_lines(root / "proc/cpuinfo")) {
    if (clock.mhz || !line.starts_with("cpu MHz")) continue;
    if (double mhz = 0; std::istringstream(line.substr(line.find(':') + 1)) >> mhz) clock.mhz = mhz;
  }
  return clock;
}

int usable_cpus(std::optional<double> quota, int allowed) {
  allowed = std::min(allowed, most_threads);
  return quota && *quota < allowed ? static_cast<int>(std::ceil(*quota)) : allowed;
}

// oneTBB heeds the affinity mask, but no quota.
int usable_cpus() {
  static const int cpus = usable_cpus(cpu_quota(), tbb::info::default_concurrency());
  return cpus;
}

// oneTBB sizes its pool by the limit in force at the first parallel work. A limit higher than any
// arena needs would let the pool gain threads with each new arena.
void allow_threads(int threads) {
  static std::optional<tbb::global_control> limit;
  if (threads > allowed_threads()) limit.emplace(parallelism, threads);
}

int allowed_threads() { return static_cast<int>(tbb::global_control::active_value(parallelism)); }

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Threads::Arena : tbb::task_arena, tbb::task_scheduler_observer {
  Arena(int threads, Usher tell)
      : task_arena(threads),
        task_scheduler_observer(static_cast<task_arena&>(*this)),
        usher(std::move(tell)) {
    if (usher) observe(true);
  }
  ~Arena() override { observe(false); }

  void on_scheduler_entry(bool /*is_worker*/) override {
    usher(tbb::this_task_arena::current_thread_index());
  }
  void on_scheduler_exit(bool /*is_worker*/) override { usher(std::nullopt); }

  Usher usher;
};

Threads::Threads(int wanted) : wanted_(wanted == 0 ? usable_cpus() : wanted) {
  if (wanted >= 0 && wanted <= most_threads) return;
  throw bad_input("{} threads cannot be had; choose from 1 to {}, or 0 for the default", wanted,
                  most_threads);
}

// Arenas are kept, since oneTBB slows down with each new one. A caller borrows one for itself,
// since callers that shared one would wait for each other's work.
void Threads::run(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  std::erase_if(idle_, [&](const auto& arena) { return arena->max_concurrency() != count(); });
  if (idle_.empty()) idle_.push_back(std::make_shared<Arena>(count(), usher_));
  const std::shared_ptr<Arena> arena = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  arena->execute(work);
  lock.lock();
  idle_.push_back(arena);
}

void Threads::set_usher(Usher usher) {
  usher_ = std::move(usher);
  idle_.clear();
}

}  // namespace ttt
