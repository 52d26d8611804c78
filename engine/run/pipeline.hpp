#pragma once

#include <tbb/parallel_pipeline.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>

#include "base/system/cpus.hpp"
#include "ttt/engine.hpp"

namespace ttt {

/// Three stages: `cut` makes items in order, `work` takes them in parallel, and `report` in order
/// again. An exception would cancel oneTBB's pipeline and leak the items that wait in it. So this
/// keeps the first one for the end, and the items that are left pass through untouched.
class Pipeline {
 public:
  /// So many items may be under way for each thread, and some spare ones while one is late.
  explicit Pipeline(Threads& threads, int each = 4, int spare = 32)
      : threads_(threads), in_hand_(each * threads.last_count_and_cpus().first + spare) {}

  /// Cuts one item, and more until `is_done`.
  template <class Cut, class IsDone, class Process, class Report>
  void run(const Cut& cut, const IsDone& is_done, const Process& work, const Report& report) {
    using Item = decltype(cut());
    std::optional<Item> first = cut();
    const auto cut_stage = [&](tbb::flow_control& flow) {
      std::optional<Item> next = std::exchange(first, std::nullopt);
      if (!next && !is_done()) unless_stopped([&] { next = cut(); });
      if (next) return *std::move(next);
      flow.stop();
      return Item();
    };
    const auto work_stage = [&](Item item) {
      unless_stopped([&] { work(item); });
      return item;
    };
    const auto report_stage = [&](Item item) {
      const std::scoped_lock lock(reporting_);
      unless_stopped([&] { report(item); });
    };

    if (is_done()) {  // One item needs no second thread.
      report_stage(work_stage(*std::move(first)));
    } else {
      threads_.run([&] {
        using tbb::filter_mode;
        // The caller may be a task, and its being cancelled must not cut our work short.
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_pipeline(
            in_hand_,
            tbb::make_filter<void, Item>(filter_mode::serial_in_order, cut_stage) &
                tbb::make_filter<Item, Item>(filter_mode::parallel, work_stage) &
                tbb::make_filter<Item, void>(filter_mode::serial_in_order, report_stage),
            context);
      });
    }
    if (cause_) std::rethrow_exception(cause_);
  }

  /// For `work` that has news, since `report` is silent while one item is late. The action is left
  /// out if another report is under way. If it throws, the pipeline stops.
  template <class Action>
  void report_if_free(const Action& action) {
    if (const std::unique_lock lock(reporting_, std::try_to_lock); lock) unless_stopped(action);
  }
  /// Ends long `work` early.
  void throw_if_stopped() const {
    if (is_stopped_) throw Cancelled();
  }

 private:
  template <class Action>
  void unless_stopped(const Action& action) {
    try {
      if (!is_stopped_) action();
    } catch (...) {
      if (!is_stopped_.exchange(true)) cause_ = std::current_exception();
    }
  }

  Threads& threads_;
  std::size_t in_hand_;
  std::mutex reporting_;
  std::atomic<bool> is_stopped_ = false;
  std::exception_ptr cause_;
};

}  // namespace ttt
