#pragma once

#include <atomic>
#include <bitset>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/effort.hpp"
#include "base/limits.hpp"

// The CPUs and the threads that this process may use.
namespace ttt {

/// The tightest cgroup quota, v1 or v2, in CPUs. Tests pass a `root` with a mock /proc and /sys.
std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

/// A bit for each CPU that this process may run on now.
using CpuMask = std::bitset<2 * most_threads>;
CpuMask affinity_mask();

/// How the system clocks one CPU, as far as it says.
struct Clock {
  std::optional<double> mhz;  ///< The most that it allows, or else the present one.
  std::optional<std::string> governor;
};
Clock clock_of(unsigned cpu, const std::filesystem::path& root = "/");

/// As many of the `allowed` CPUs as a quota leaves.
int usable_cpus(std::optional<double> quota, int allowed);
/// As many as affinity and quota allow now: the default number of threads.
int usable_cpus();

/// Lets oneTBB start more threads than there are CPUs. That is a setting of the whole process, so
/// the library never asks for more than `usable_cpus`.
void allow_threads(int threads);
int allowed_threads();

/// This process's CPU time so far, on all its threads.
double cpu_seconds();

/// How a benchmark places its threads on CPUs. Nothing else ever binds them.
enum class Bind : std::uint8_t { close, spread, none };

/// How the processes of one machine share its CPUs.
struct CpuSharing {
  int index = 0;            ///< This one's, among those that are allowed just the same CPUs,
  int count = 1;            ///< and their number.
  bool is_tangled = false;  ///< Another is allowed some of those CPUs, but not the same ones.
};

/// Where one process plays a benchmark.
struct Placement {
  std::string host{};
  std::string cpu_model{};
  int threads = 1;
  std::vector<int> cpus{};    ///< That its first threads are bound to.
  bool exceeds_cpus = false;  ///< Its threads, or those of all processes on its machine.
  bool is_on_first_machine = true;
};

/// Called by a thread as it takes a seat among its engine's, counted from 0, and with none as it
/// leaves.
using BindThread = std::function<void(std::optional<int> seat)>;

/// An engine's oneTBB threads. Any number of callers may use them at once.
class Threads {
 public:
  /// 0 means the CPUs that are usable at each run.
  explicit Threads(int wanted);

  /// For each caller, the caller included: those that are wanted, as far as they are allowed.
  [[nodiscard]] int count() const;
  /// The same, and the usable CPUs, as they were when last asked for. These need no system call.
  [[nodiscard]] std::pair<int, int> last_count_and_cpus() const { return {count_, cpus_}; }
  void run(const std::function<void()>& work);
  /// For all later runs. None may be under way.
  void set_binding(BindThread bind_thread);

  /// By seat, since the last call. None is counted before the first.
  std::vector<Effort> take_efforts();
  [[nodiscard]] bool counts_efforts() const { return counts_efforts_; }
  /// For the calling thread's seat.
  void add_effort(Effort effort);

 private:
  struct Arena;

  int wanted_;
  mutable std::atomic<int> cpus_ = 1;
  mutable std::atomic<int> count_ = 1;
  BindThread bind_thread_;
  std::atomic<bool> counts_efforts_ = false;
  std::mutex mutex_;
  std::vector<Effort> efforts_;
  std::vector<std::shared_ptr<Arena>> idle_;
};

}  // namespace ttt
