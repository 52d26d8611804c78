#pragma once

#include <pybind11/pybind11.h>

#include <functional>

#include "ttt/engine.hpp"

namespace ttt::python {

/// Does `work` on a thread of its own, without the GIL. Meanwhile the calling thread, which alone
/// may run Python's signal handlers, passes on progress and notes. If a handler or `progress`
/// raises, the work is cancelled, which saves its checkpoint, and then that exception goes on.
/// `progress` is None, or takes the games that are done and all games.
void watch(const pybind11::object& progress, const std::function<void(Control&)>& work);

/// The same, but brief work that shows no progress is tried on this thread first. If it
/// turns out to be slow, it is stopped and begun again.
void watch_unless(bool is_brief, const pybind11::object& progress,
                  const std::function<void(Control&)>& work);

}  // namespace ttt::python
