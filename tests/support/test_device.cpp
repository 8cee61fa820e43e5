#include "tests/support/test_device.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "isa/errors.h"
#include "sim/io/platform_file.h"

namespace aicsim::test {

TestDevice::TestDevice(const std::string& platform, const std::vector<std::string>& overrides,
                       sim::DeviceOptions options)
    : Device(sim::LoadPlatform(platform, overrides), options) {}

sim::LaunchProfile TestDevice::Run(models::KernelType type, const std::function<void()>& body,
                                   uint32_t blocks) {
  EXPECT_EQ(Summarize(FindingsOf(type, body, blocks)), "");
  return launches().back();
}

std::vector<models::Finding> TestDevice::FindingsOf(models::KernelType type,
                                                    const std::function<void()>& body,
                                                    uint32_t blocks) {
  findings() = {};
  try {
    Launch({.type = type, .cube = {body}, .vector = {body}}, blocks);
  } catch (const KernelFault&) {
    EXPECT_TRUE(findings().has_error());
  }
  return findings().all();
}

std::string Summarize(const std::vector<models::Finding>& findings) {
  std::string text;
  for (const models::Finding& finding : findings) {
    text += fmt::format("{} {}: {}\n", Name(finding.severity), Name(finding.kind), finding.message);
  }
  return text;
}

}  // namespace aicsim::test
