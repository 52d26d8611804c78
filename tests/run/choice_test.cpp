#include "run/opencl/choice.hpp"

#include "support/catch.hpp"

namespace ttt::test {
namespace {

using opencl::DeviceInfo;

// The devices that four ranks of one machine take.
std::vector<std::size_t> gpus_taken(const std::vector<DeviceInfo>& devices) {
  std::vector<std::size_t> numbers;
  for (const std::uint64_t rank : {0, 1, 2, 3})
    numbers.push_back(opencl::choose({true, rank}, devices, {}));
  return numbers;
}

std::string complaint(opencl::Choice choice, const std::vector<DeviceInfo>& devices,
                      const std::vector<std::string>& platforms = {}) try {
  return std::to_string(opencl::choose(choice, devices, platforms));
} catch (const Error& error) {
  return error.what();
}

}  // namespace

TEST_CASE("each usable card is taken once, and the discrete ones first", "[run]") {
  using Numbers = std::vector<std::size_t>;
  CHECK(gpus_taken({{.name = "old", .language = "OpenCL C 1.1"}, {"new", 1}}) ==
        Numbers{1, 1, 1, 1});
  CHECK(gpus_taken({{.name = "busy", .is_available = false}, {"free", 0}}) == Numbers{1, 1, 1, 1});
  CHECK(gpus_taken({{.name = "cpu", .is_gpu = false},
                    {.name = "small", .is_discrete = false},
                    {"large", 1}}) == Numbers{2, 1, 2, 1});
  CHECK(gpus_taken({{"twin", 0}, {"twin", 0}, {"twin", 1}, {"twin", 1}}) == Numbers{0, 1, 0, 1});
  CHECK(gpus_taken({{.name = "gfx1100", .address = "0:3:0.0"},
                    {.name = "Radeon", .platform = 1, .address = "0:3:0.0"},
                    {.name = "Radeon", .platform = 1, .address = "0:4:0.0"}}) ==
        Numbers{0, 2, 0, 2});
  std::vector<DeviceInfo> one_address(8, {.name = "gfx942", .address = "0:2:0.0"});
  for (DeviceInfo& listed_again : std::span(one_address).last(4)) listed_again.platform = 1;
  CHECK(gpus_taken(one_address) == Numbers{0, 1, 2, 3});
}

TEST_CASE("a device keeps its number, and one that cannot play says why", "[run]") {
  const std::vector<DeviceInfo> devices{
      {.name = "old", .language = "OpenCL C 1.1"}, {"new", 1}, {"new", 2}};
  CHECK(complaint({false, 2}, devices) == "2");
  CHECK_HAS(complaint({false, 0}, devices), "opencl:0  old (its driver has OpenCL C 1.1");
  CHECK_HAS(complaint({}, {}), "install pocl-opencl-icd");
  const std::string pocl = complaint({}, {}, {"Portable Computing Language"});
  CHECK_HAS(pocl, "POCL_CACHE_DIR");
  CHECK(pocl.find("install pocl") == std::string::npos);
  const std::string rusticl = complaint({true, 0}, {{.name = "cpu", .is_gpu = false}},
                                        {"Portable Computing Language", "rusticl"});
  CHECK_HAS(rusticl, "RUSTICL_ENABLE");
  CHECK(rusticl.find("POCL_CACHE_DIR") == std::string::npos);
}

}  // namespace ttt::test
