#pragma once

#include <tbb/parallel_pipeline.h>

#include <atomic>
#include <exception>

#include "base/system/cpus.hpp"

namespace ttt {

/// An exception would cancel a pipeline and leak the items that wait in it. So this keeps the first
/// one instead, and the items that are left pass through untouched.
class Brake {
 public:
  template <class Action>
  void unless_stopped(const Action& action) {
    try {
      if (!is_stopped_) action();
    } catch (...) {
      if (!is_stopped_.exchange(true)) cause_ = std::current_exception();
    }
  }

  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  void rethrow() const {
    if (cause_) std::rethrow_exception(cause_);
  }

 private:
  std::atomic<bool> is_stopped_ = false;
  std::exception_ptr cause_;
};

/// Three stages: `cut` makes items in order, `work` takes them in parallel, and `report` in order
/// again. At most `in_hand` are under way.
template <class Item, class Cut, class Work, class Report>
void run_pipeline(int threads, std::size_t in_hand, const Cut& cut, const Work& work,
                  const Report& report) {
  with_threads(threads, [&] {
    using tbb::filter_mode;
    // The caller may be a task, and its being cancelled must not cut our work short.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_pipeline(in_hand,
                           tbb::make_filter<void, Item>(filter_mode::serial_in_order, cut) &
                               tbb::make_filter<Item, Item>(filter_mode::parallel, work) &
                               tbb::make_filter<Item, void>(filter_mode::serial_in_order, report),
                           context);
  });
}

}  // namespace ttt
