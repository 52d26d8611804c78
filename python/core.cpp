#include "bindings.hpp"
#include "interpreter.hpp"

namespace ttt::python {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 wants this signature.
void translate(std::exception_ptr thrown) try {
  if (thrown) std::rethrow_exception(thrown);
} catch (const FileError& error) {  // Python picks the subclass, such as FileNotFoundError.
  const std::error_code cause = error.cause();
  PyErr_SetObject(PyExc_OSError,
                  py::make_tuple(cause.value(), cause.message(), error.file()).ptr());
} catch (const Error& error) {
  const bool is_bad_input = error.kind() == Error::Kind::bad_input;
  PyErr_SetString(is_bad_input ? PyExc_ValueError : PyExc_RuntimeError, error.what());
} catch (const std::bad_alloc&) {
  PyErr_SetString(PyExc_MemoryError, "out of memory; allow more, or ask for less in one call");
}

}  // namespace
}  // namespace ttt::python

PYBIND11_MODULE(_core, module) {
  using namespace ttt::python;
  py::register_local_exception_translator(translate);
  module.attr("version") = TTT_PAR_VERSION;
  py::module_::import("atexit").attr("register")(py::cpp_function(end_other_calls));
  bind_values(module);
  bind_engine(module);
  bind_evaluation(module);
  bind_files(module);
}
