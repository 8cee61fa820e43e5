#include "tools/report/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

namespace aicsim::report {
namespace {

// A path may hold any bytes, and pugixml would pass them on.
std::string ValidUtf8(const std::string& text) {
  using Json = nlohmann::json;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Set(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = ValidUtf8(value).c_str();
}

pugi::xml_node AddText(pugi::xml_node parent, const char* name, const std::string& text) {
  const pugi::xml_node node = parent.append_child(name);
  node.text() = ValidUtf8(text).c_str();
  return node;
}

void AddCase(pugi::xml_node parent, const std::string& suite, const TestCase& test) {
  pugi::xml_node node = parent.append_child("testcase");
  Set(node, "classname", suite);
  Set(node, "name", test.name);
  if (test.duration_us) {
    Set(node, "time", fmt::format("{:.9f}", *test.duration_us / 1e6));
    const pugi::xml_node property = node.append_child("properties").append_child("property");
    Set(property, "name", "aicsim.duration_us");
    Set(property, "value", fmt::format("{:.3f}", *test.duration_us));
  }
  if (!test.failure.empty()) {
    Set(AddText(node, "failure", test.failure), "message",
        test.failure.substr(0, test.failure.find('\n')));
  }
  if (!test.output.empty()) AddText(node, "system-out", test.output);
}

}  // namespace

std::string JunitXml(const std::string& suite, const std::vector<TestCase>& cases) {
  pugi::xml_document document;
  const pugi::xml_node node = document.append_child("testsuites").append_child("testsuite");
  const auto failed = [](const TestCase& test) { return !test.failure.empty(); };
  Set(node, "name", suite);
  Set(node, "tests", std::to_string(cases.size()));
  Set(node, "failures", std::to_string(std::ranges::count_if(cases, failed)));
  Set(node, "errors", "0");
  for (const TestCase& test : cases) AddCase(node, suite, test);
  std::ostringstream text;
  // XML 1.0 cannot hold control characters, even as references.
  document.save(text, "  ", pugi::format_default | pugi::format_skip_control_chars);
  return text.str();
}

}  // namespace aicsim::report
