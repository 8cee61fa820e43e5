// Reads files of measurements. docs/accuracy.md gives the format.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/io/settings_file.h"
#include "tools/validate/figures.h"

namespace aicsim::validate {

struct Measurement {
  const Figure* figure = nullptr;
  double microseconds = 0;
};

// The state of the device when the measured launch began.
enum class Condition : uint8_t {
  kProfiled,  // As the vendor's operator profiler leaves it: see models/start.h.
  kRepeated,  // Straight after the same launch, so with L2 warm too.
  kCold,      // It has run nothing.
};
const char* Name(Condition condition);

struct Case {
  std::string id;
  std::string place;  // "file:line".
  std::string family;
  std::string platform;
  std::map<std::string, std::string> platform_keys;  // Where the card differs from its platform.
  Condition condition = Condition::kProfiled;
  std::string source;
  std::string problem;  // Cases that name the same problem are ranked against each other.
  std::string note;
  std::string left_out;  // Why the case is not run, if it is not.
  bool fitted = false;
  bool set_aside = false;  // The model was made without a look at this case.
  bool scored = true;      // Its parameters are known, not assumed.
  double scale = 1;        // The measured run did this many times the work that `params` state.
  std::map<std::string, sim::Setting> params;
  std::vector<Measurement> measured;  // In the order of Figures().
};

// Throws InputError, naming file and line.
std::vector<Case> ReadMeasurements(const std::vector<std::filesystem::path>& files);

std::vector<std::filesystem::path> ShippedMeasurements();

}  // namespace aicsim::validate
