// What a run can say about why it is slow: the explanation, the timelines and the report.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>

namespace aicsim::explain {
struct Explanation;
}

namespace aicsim::sim {

class Device;
class Session;

struct ReportOptions {
  bool explain = false;     // Explain a run of any size. A folder for the output implies it.
  std::string cores = {};   // The AI Cores that timelines show, as in "0,4-7". Empty for all.
  std::string window = {};  // The microseconds that they show, as in "10:25" or "10:".
  bool msprof = false;      // Also write the vendor profiler's files.
  bool vcd = false;         // Also write pipes.vcd.
};

class Reports {
 public:
  // Without `explain` or a folder, recording stops after this many events, so that it costs a
  // large run next to nothing.
  static constexpr size_t kEventsExplainedByDefault = 30'000;

  // Observes the device's launches from now on. `out` is the folder for Write, or empty.
  // Throws InputError for a bad option.
  Reports(Device& device, const ReportOptions& options, const std::filesystem::path& out);
  ~Reports();

  // Null for a launch that faulted, or that was not recorded.
  const explain::Explanation* Explain(size_t launch) const;
  // Indented lines for the terminal; may be empty.
  std::string ExplanationText(size_t launch) const;
  // An object, or "null".
  std::string ExplanationJson(size_t launch) const;

  // Writes trace.json, report.html and what the options add. Returns a line for each file that
  // holds less than the whole run.
  std::string Write(const Session& session) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace aicsim::sim
