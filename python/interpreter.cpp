#include "interpreter.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace ttt::python {
namespace py = pybind11;
namespace {

std::atomic<int> calls = 0;
std::atomic<unsigned long> exiting_thread = 0;

// `action` calls Python's C API, which throws nothing. So if it unwinds, the thread is being ended.
template <class Action>
[[gnu::noinline]] void or_sleep_for_ever(const Action& action) {
  struct Trap {
    bool is_set = true;
    ~Trap() {
      while (is_set) pause();
    }
  } trap;
  action();
  trap.is_set = false;
}

}  // namespace

Call::Call() {
  throw_if_exiting();
  ++calls;
}

Call::~Call() { --calls; }

// Later exit handlers may still play.
bool Call::must_end() const { return exiting_thread != 0 && exiting_thread != thread_; }

void Call::throw_if_exiting() const {
  if (!must_end()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw py::error_already_set();
}

void end_other_calls() {
  constexpr int most_milliseconds = 2000;
  exiting_thread = PyThread_get_thread_ident();
  const WithoutGil released;
  for (int waited = 0; calls > 0 && waited < most_milliseconds; ++waited)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

WithoutGil::~WithoutGil() {
  or_sleep_for_ever([&] { PyEval_RestoreThread(state_); });
}

void call_back(const py::object& function, const py::tuple& arguments) {
  PyObject* result = nullptr;
  or_sleep_for_ever([&] { result = PyObject_CallObject(function.ptr(), arguments.ptr()); });
  if (!py::reinterpret_steal<py::object>(result)) throw py::error_already_set();
}

void warn(const std::string& note) {
  int level = 1;
  for (py::object frame = py::module_::import("sys").attr("_getframe")();
       !frame.is_none() &&
       frame.attr("f_globals").attr("get")("__package__").equal(py::str("ttt_par"));
       frame = frame.attr("f_back"))
    ++level;
  call_back(py::module_::import("warnings").attr("warn"),
            py::make_tuple(note, py::handle(PyExc_UserWarning), level));
}

}  // namespace ttt::python
