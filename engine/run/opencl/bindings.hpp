#pragma once

// Khronos's C++ bindings, with each C function that they call found only when it is first needed.
// So nothing links OpenCL, and a function that is missing from the list below fails to link.

#define CL_TARGET_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_NO_STD_VECTOR
#include <CL/opencl.h>

#include <algorithm>
#include <array>
#include <boost/container/vector.hpp>

#include "base/system/shared_library.hpp"

// Bindings 2.0.16, as conda-forge has them, copy a vector of a type that is not yet complete.
// With clang, C++20's constexpr std::vector refuses that.
namespace cl {
template <class T, class Allocator = std::allocator<T>>
using vector = boost::container::vector<T, Allocator>;
using std::prev;  // They count on finding it beside the vector.
}  // namespace cl

namespace ttt::opencl {

inline SharedLibrary loader() {
  return {"OpenCL", 1, "the OpenCL loader (ocl-icd-libopencl1) and your GPU's driver"};
}

template <std::size_t size>
struct Name {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): the type of a literal.
  constexpr Name(const char (&text)[size]) { std::ranges::copy(text, letters.begin()); }
  std::array<char, size> letters{};
};

template <Name name, class Function>
struct Late;

template <Name name, class Result, class... Arguments>
struct Late<name, Result(Arguments...)> {
  static Result call(Arguments... arguments) {
    static auto* const function = loader().find<Result(Arguments...)>(name.letters.data());
    return function(arguments...);
  }
};

}  // namespace ttt::opencl

#define TTT_LATE(function) ttt::opencl::Late<#function, decltype(function)>::call
#define clBuildProgram TTT_LATE(clBuildProgram)
#define clCreateBuffer TTT_LATE(clCreateBuffer)
#define clCreateCommandQueue TTT_LATE(clCreateCommandQueue)
#define clCreateContext TTT_LATE(clCreateContext)
#define clCreateKernel TTT_LATE(clCreateKernel)
#define clCreateProgramWithSource TTT_LATE(clCreateProgramWithSource)
#define clEnqueueNDRangeKernel TTT_LATE(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer TTT_LATE(clEnqueueReadBuffer)
#define clFlush TTT_LATE(clFlush)
#define clGetContextInfo TTT_LATE(clGetContextInfo)
#define clGetDeviceIDs TTT_LATE(clGetDeviceIDs)
#define clGetDeviceInfo TTT_LATE(clGetDeviceInfo)
#define clGetEventInfo TTT_LATE(clGetEventInfo)
#define clGetKernelWorkGroupInfo TTT_LATE(clGetKernelWorkGroupInfo)
#define clGetPlatformIDs TTT_LATE(clGetPlatformIDs)
#define clGetPlatformInfo TTT_LATE(clGetPlatformInfo)
#define clGetProgramBuildInfo TTT_LATE(clGetProgramBuildInfo)
#define clGetProgramInfo TTT_LATE(clGetProgramInfo)
#define clReleaseCommandQueue TTT_LATE(clReleaseCommandQueue)
#define clReleaseContext TTT_LATE(clReleaseContext)
#define clReleaseDevice TTT_LATE(clReleaseDevice)
#define clReleaseEvent TTT_LATE(clReleaseEvent)
#define clReleaseKernel TTT_LATE(clReleaseKernel)
#define clReleaseMemObject TTT_LATE(clReleaseMemObject)
#define clReleaseProgram TTT_LATE(clReleaseProgram)
#define clRetainDevice TTT_LATE(clRetainDevice)
#define clRetainProgram TTT_LATE(clRetainProgram)
#define clSetKernelArg TTT_LATE(clSetKernelArg)

#include <CL/opencl.hpp>
