// Verdicts as JUnit XML, which CI servers show as tests.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace aicsim::report {

struct TestCase {
  std::string name;
  std::string failure = {};  // Empty if it passed. Its first line is the headline.
  std::string output = {};
  std::optional<double> duration_us = {};  // Simulated.
};

std::string JunitXml(const std::string& suite, const std::vector<TestCase>& cases);

}  // namespace aicsim::report
