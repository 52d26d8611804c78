#include "bench/placement.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "experiment/experiment.hpp"

namespace ttt::cli {
namespace {

// Second hardware threads come last, and before that the slower kinds of core.
std::vector<Cpu> in_order(const Machine& machine, Bind how) {
  using Key = std::tuple<int, decltype(Cpu::slowness), int>;
  std::map<Key, int> taken;  // From each node, of each sort of CPU.
  std::multimap<Key, Cpu> sorted;
  for (const Cpu& cpu : machine.cpus) {
    const int round = how == Bind::spread ? taken[{cpu.sibling, cpu.slowness, cpu.node}]++ : 0;
    sorted.emplace(Key(cpu.sibling, cpu.slowness, round), cpu);
  }
  return mapped(sorted, [](const auto& entry) { return entry.second; });
}

// The parts that `close` fills first. Of two that are the same, the broader one gives the name.
std::map<std::set<int>, std::string> named_parts(const Machine& machine) {
  const std::vector<Cpu> order = in_order(machine, Bind::close);
  std::map<std::set<int>, std::string> parts;
  const auto add = [&](const std::string& name, const auto& belongs) {
    std::set<int> cpus;
    for (const Cpu& cpu : order) {
      if (belongs(cpu)) cpus.insert(cpu.number);
    }
    parts.emplace(cpus, name);
  };
  const Cpu& first = order.front();
  add("all cores", [](const Cpu& cpu) { return cpu.sibling == 0; });
  add("all hardware threads", [](const Cpu&) { return true; });
  add("one socket", [&](const Cpu& cpu) { return cpu.sibling == 0 && cpu.socket == first.socket; });
  add("one NUMA node", [&](const Cpu& cpu) { return cpu.sibling == 0 && cpu.node == first.node; });
  std::set<std::string> kinds;
  for (const Cpu& fastest : order) {
    if (!kinds.insert(fastest.kind).second) continue;
    const bool is_adjective = fastest.kind.find(' ') == std::string::npos;
    const std::string name =
        is_adjective ? "the " + fastest.kind + " cores" : "the cores " + fastest.kind;
    add(is_adjective && kinds.size() == 1 ? name : name + " and above",
        [&](const Cpu& cpu) { return cpu.sibling == 0 && kinds.contains(cpu.kind); });
  }
  return parts;
}

}  // namespace

std::vector<int> cpus_for(int threads, const Machine& machine, Bind how, CpuSharing sharing) {
  const std::vector<Cpu> order = in_order(machine, how);
  const auto all = static_cast<int>(order.size());
  const int each = std::min(threads, std::max(all / sharing.count, 1));
  std::vector<int> cpus;
  for (int i = sharing.index * each; i < std::min((sharing.index + 1) * each, all); ++i)
    cpus.push_back(order[i].number);
  return cpus;
}

Placement place_threads(Threads& threads, const Machine& machine, Bind how, CpuSharing sharing) {
  Placement placement{.host = machine.host,
                      .cpu_model = machine.cpu_model,
                      .threads = threads.count(),
                      .exceeds_cpus = threads.count() > machine.usable_cpus};
  threads.set_binding({});
  if (how == Bind::none) return placement;
  if (sharing.is_tangled) throw failure("its CPUs are partly those of another rank");
  for (const Cpu& cpu : machine.cpus) {
    if (machine.bind_thread(cpu.number)) continue;
    const std::string reason = system_reason();
    machine.bind_thread(std::nullopt);
    throw failure("the system refuses to bind a thread to CPU {}: {}", cpu.number, reason);
  }
  machine.bind_thread(std::nullopt);
  placement.cpus = cpus_for(threads.count(), machine, how, sharing);
  threads.set_binding(
      [cpus = placement.cpus, bind_thread = machine.bind_thread](std::optional<int> seat) {
        bind_thread(seat && *seat < std::ssize(cpus) ? std::optional(cpus[*seat]) : std::nullopt);
      });
  return placement;
}

std::vector<Placement> place_engine(const Engine& engine, const Machine& machine, Bind how) {
  return {place_threads(engine.runner().local().threads, machine, how)};
}

std::string name_of_part(std::span<const int> cpus, const Machine& machine) {
  return named_parts(machine)[{cpus.begin(), cpus.end()}];
}

std::vector<int> thread_sweep(const Machine& machine) {
  std::set<int> counts{machine.usable_cpus};
  for (const auto& [cpus, name] : named_parts(machine))
    counts.insert(static_cast<int>(cpus.size()));
  for (int count = 1; count < machine.usable_cpus; count *= 2) counts.insert(count);
  return {counts.begin(), counts.upper_bound(machine.usable_cpus)};
}

}  // namespace ttt::cli
