#pragma once

#include <pybind11/pybind11.h>

#include <string>

// Living with the interpreter: its lock, its warnings, and its exit.
//
// While Python shuts down, it ends any other thread that asks for the GIL, by unwinding its stack.
// That aborts the process if a destructor is in the way. So calls are ended in good order before
// then, and a thread that comes too late sleeps for ever instead.
namespace ttt::python {

/// A call into the library, for as long as it lasts. Throws `SystemExit` if it comes too late.
class Call {
 public:
  Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// Whether the interpreter waits for it to end. Any thread may ask.
  [[nodiscard]] bool must_end() const;
  /// Throws `SystemExit` if so, which ends a thread in silence.
  void throw_if_exiting() const;

 private:
  unsigned long thread_ = PyThread_get_thread_ident();
};

/// For `atexit`: ends the calls of all other threads, and waits a moment for them to save.
void end_other_calls();

/// Lets other threads run Python while it lives.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// Calls a function of Python's, which may give up the GIL.
void call_back(const pybind11::object& function, const pybind11::tuple& arguments);

/// As a Python warning at the user's own line. It may be set to raise.
void warn(const std::string& note);

}  // namespace ttt::python
