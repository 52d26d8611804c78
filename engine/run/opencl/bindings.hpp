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

template <std::size_t size>
struct Name {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): the type of a literal.
  constexpr Name(const char (&text)[size]) { std::ranges::copy(text, letters.begin()); }
  std::array<char, size> letters{};
};

template <Name name, class Function>
struct LazySymbol;

template <Name name, class Result, class... Arguments>
struct LazySymbol<name, Result(Arguments...)> {
  static Result call(Arguments... arguments) {
    static auto* const function = library_function<Result(Arguments...)>(
        name.letters.data(), "OpenCL", 1,
        "the OpenCL loader (ocl-icd-libopencl1) and your GPU's driver");
    return function(arguments...);
  }
};

}  // namespace ttt::opencl

#define TTT_LAZY(function) ttt::opencl::LazySymbol<#function, decltype(function)>::call
#define clBuildProgram TTT_LAZY(clBuildProgram)
#define clCreateBuffer TTT_LAZY(clCreateBuffer)
#define clCreateCommandQueue TTT_LAZY(clCreateCommandQueue)
#define clCreateContext TTT_LAZY(clCreateContext)
#define clCreateKernel TTT_LAZY(clCreateKernel)
#define clCreateProgramWithSource TTT_LAZY(clCreateProgramWithSource)
#define clEnqueueNDRangeKernel TTT_LAZY(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer TTT_LAZY(clEnqueueReadBuffer)
#define clFlush TTT_LAZY(clFlush)
#define clGetContextInfo TTT_LAZY(clGetContextInfo)
#define clGetDeviceIDs TTT_LAZY(clGetDeviceIDs)
#define clGetDeviceInfo TTT_LAZY(clGetDeviceInfo)
#define clGetEventInfo TTT_LAZY(clGetEventInfo)
#define clGetKernelWorkGroupInfo TTT_LAZY(clGetKernelWorkGroupInfo)
#define clGetPlatformIDs TTT_LAZY(clGetPlatformIDs)
#define clGetPlatformInfo TTT_LAZY(clGetPlatformInfo)
#define clGetProgramBuildInfo TTT_LAZY(clGetProgramBuildInfo)
#define clGetProgramInfo TTT_LAZY(clGetProgramInfo)
#define clReleaseCommandQueue TTT_LAZY(clReleaseCommandQueue)
#define clReleaseContext TTT_LAZY(clReleaseContext)
#define clReleaseDevice TTT_LAZY(clReleaseDevice)
#define clReleaseEvent TTT_LAZY(clReleaseEvent)
#define clReleaseKernel TTT_LAZY(clReleaseKernel)
#define clReleaseMemObject TTT_LAZY(clReleaseMemObject)
#define clReleaseProgram TTT_LAZY(clReleaseProgram)
#define clRetainDevice TTT_LAZY(clRetainDevice)
#define clRetainProgram TTT_LAZY(clRetainProgram)
#define clSetKernelArg TTT_LAZY(clSetKernelArg)

#include <CL/opencl.hpp>
