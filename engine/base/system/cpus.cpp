#include "base/system/cpus.hpp"

#include <sched.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <sstream>
#include <string_view>

#include "base/error.hpp"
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

void move_thread_to([[maybe_unused]] const CpuMask& mask) {
#ifdef __linux__
  sched_setaffinity(0, sizeof mask, reinterpret_cast<const cpu_set_t*>(&mask));
#endif
}

// Whether the process has ever had other CPUs than those on which oneTBB starts its threads.
std::atomic<bool> has_moved = false;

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

CpuMask affinity_mask() {
  CpuMask mask;
#ifdef __linux__
  sched_getaffinity(getpid(), sizeof mask, reinterpret_cast<cpu_set_t*>(&mask));
#else  // Every process may use every CPU.
  for (int cpu = 0; cpu < tbb::info::default_concurrency(); ++cpu) mask.set(cpu);
#endif
  return mask;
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

// oneTBB reads the affinity mask only once, and limits its threads to those CPUs.
int usable_cpus() {
  const CpuMask mask = affinity_mask();
  static const std::optional<double> quota = cpu_quota();
  static const CpuMask first_mask = mask;
  const auto allowed = static_cast<int>(mask.count());
  if (mask != first_mask || allowed != tbb::info::default_concurrency()) has_moved = true;
  const int cpus = usable_cpus(quota, allowed);
  if (cpus > tbb::info::default_concurrency()) allow_threads(cpus);
  return cpus;
}

// oneTBB sizes its pool by the limit in force at the first parallel work. A limit higher than any
// arena needs would let the pool gain threads with each new arena.
void allow_threads(int threads) {
  static std::mutex mutex;
  static std::optional<tbb::global_control> limit;
  static int highest = 0;
  const std::scoped_lock lock(mutex);
  if (threads > std::max(highest, allowed_threads())) limit.emplace(parallelism, highest = threads);
}

int allowed_threads() { return static_cast<int>(tbb::global_control::active_value(parallelism)); }

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Threads::Arena : tbb::task_arena, tbb::task_scheduler_observer {
  Arena(int threads, const CpuMask& cpus, BindThread tell)
      : task_arena(threads),
        task_scheduler_observer(static_cast<task_arena&>(*this)),
        bind_thread(std::move(tell)),
        mask(cpus) {
    if (bind_thread || has_moved) observe(true);  // Only then, since oneTBB may leak an observer.
  }
  ~Arena() override { observe(false); }

  void on_scheduler_entry(bool is_worker) override {
    if (bind_thread) return bind_thread(tbb::this_task_arena::current_thread_index());
    if (is_worker) move_thread_to(mask);
  }
  void on_scheduler_exit(bool /*is_worker*/) override {
    if (bind_thread) bind_thread(std::nullopt);
  }

  BindThread bind_thread;
  CpuMask mask;
};

Threads::Threads(int wanted) : wanted_(wanted) {
  if (wanted < 0 || wanted > most_threads) {
    throw bad_input("{} threads cannot be had; choose from 1 to {}, or 0 for the default", wanted,
                    most_threads);
  }
  count_ = count();
}

int Threads::count() const {
  if (wanted_ == 1) return 1;
  const int cpus = cpus_ = usable_cpus();
  return count_ = std::min(wanted_ == 0 ? cpus : wanted_, allowed_threads());
}

// Arenas are kept, since oneTBB slows down with each new one. A caller borrows one for itself,
// since callers that shared one would wait for each other's work.
void Threads::run(const std::function<void()>& work) {
  const int threads = count();
  const CpuMask mask = affinity_mask();
  std::unique_lock lock(mutex_);
  std::erase_if(idle_, [&](const auto& arena) {
    return arena->max_concurrency() != threads || arena->mask != mask;
  });
  if (idle_.empty()) idle_.push_back(std::make_shared<Arena>(threads, mask, bind_thread_));
  const std::shared_ptr<Arena> arena = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  arena->execute(work);
  lock.lock();
  idle_.push_back(arena);
}

std::vector<Effort> Threads::take_efforts() {
  const std::scoped_lock lock(mutex_);
  counts_efforts_ = true;
  efforts_.resize(count_);
  return std::exchange(efforts_, {});
}

// A run of one chunk stays outside the arenas.
void Threads::add_effort(Effort effort) {
  const std::size_t seat = std::max(tbb::this_task_arena::current_thread_index(), 0);
  const std::scoped_lock lock(mutex_);
  efforts_.resize(std::max(efforts_.size(), seat + 1));
  efforts_[seat] += effort;
}

void Threads::set_binding(BindThread bind_thread) {
  bind_thread_ = std::move(bind_thread);
  idle_.clear();
}

}  // namespace ttt
