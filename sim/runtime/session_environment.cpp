#include "sim/runtime/session_environment.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <variant>

#include "sim/io/user_text.h"
#include "sim/program/built_for.h"

namespace aicsim::sim {
namespace {

std::string& PreferredPlatform() {
  static auto* platform = new std::string(kDefaultPlatform);  // A static's destructor may ask.
  return *platform;
}

struct Variable {
  const char* name;
  std::variant<std::string*, std::vector<std::string>*, bool*, int*, double*, models::Start*> value;
};

std::vector<Variable> Variables(SessionOptions& options) {
  return {{"AICSIM_PLATFORM", &options.platform},
          {"AICSIM_SET", &options.overrides},
          {"AICSIM_OUT", &options.out},
          {"AICSIM_SUMMARY", &options.summary},
          {"AICSIM_SARIF", &options.sarif},
          {"AICSIM_TIMING_ONLY", &options.device.timing_only},
          {"AICSIM_START", &options.device.start},
          {"AICSIM_THREADS", &options.device.threads},
          {"AICSIM_CYCLE_BUDGET", &options.device.cycle_budget},
          {"AICSIM_EXPLAIN", &options.reports.explain},
          {"AICSIM_CORES", &options.reports.cores},
          {"AICSIM_WINDOW", &options.reports.window},
          {"AICSIM_MSPROF", &options.reports.msprof},
          {"AICSIM_VCD", &options.reports.vcd},
          {"AICSIM_WAIVE", &options.findings.waive},
          {"AICSIM_WAIVERS", &options.findings.waiver_file},
          {"AICSIM_WARNINGS_AS_ERRORS", &options.findings.warnings_as_errors},
          {"AICSIM_QUIET", &options.quiet}};
}

struct Parser {
  const char* name;
  const char* text;

  void operator()(std::string* value) const { *value = text; }
  void operator()(bool* flag) const { *flag = ParseBool(name, text); }
  void operator()(models::Start* start) const { *start = ParseStart(name, text); }
  void operator()(int* threads) const { *threads = ParseThreads(name, text); }
  void operator()(double* cycles) const { *cycles = ParseCycleBudget(name, text); }
  void operator()(std::vector<std::string>* assignments) const {
    for (const std::string& part : Split(text, ";")) {
      if (!Trim(part).empty()) assignments->emplace_back(Trim(part));
    }
  }
};

std::string Format(const std::vector<std::string>& assignments) { return Join(assignments, ";"); }
std::string Format(models::Start start) { return Name(start); }
std::string Format(const auto& value) { return fmt::format("{}", value); }

// The program may change its folder before it opens the device or exits.
void AnchorPaths(SessionOptions& options) {
  for (std::string* path : {&options.platform, &options.out, &options.summary, &options.sarif,
                            &options.findings.waiver_file}) {
    if (path->empty() || (path == &options.platform && !NamesPlatformFile(*path))) continue;
    *path = std::filesystem::absolute(*path).string();
  }
}

}  // namespace

int ParseThreads(std::string_view what, std::string_view text) {
  return static_cast<int>(ParseInteger(what, text, 0, 1024));
}

models::Start ParseStart(std::string_view what, std::string_view text) {
  const std::vector<std::string> names(models::kStartNames.begin(), models::kStartNames.end());
  const auto name = std::ranges::find(names, Lower(Trim(text)));
  if (name == names.end())
    throw InputError(
        fmt::format("{} is '{}'; it must be one of {}", what, text, Join(names, ", ")));
  return static_cast<models::Start>(name - names.begin());
}

double ParseCycleBudget(std::string_view what, std::string_view text) {
  return ParseNumber(what, text, 1, 1e15);
}

SessionOptions OptionsFromEnvironment() {
  SessionOptions options;
  options.platform = PreferredPlatform();
  for (const Variable& variable : Variables(options)) {
    const char* text = std::getenv(variable.name);
    if (text && *text) std::visit(Parser{variable.name, text}, variable.value);
  }
  AnchorPaths(options);
  return options;
}

void ExportToEnvironment(SessionOptions options) {
  AnchorPaths(options);
  for (const Variable& variable : Variables(options)) {
    const std::string text = std::visit([](auto* value) { return Format(*value); }, variable.value);
    setenv(variable.name, text.c_str(), 1);
  }
}

}  // namespace aicsim::sim

void aicsim::program::PreferPlatform(const char* platform) { sim::PreferredPlatform() = platform; }
