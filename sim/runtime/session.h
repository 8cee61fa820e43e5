// One run: a device, the observers that the options ask for, and the results.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/io/platform_file.h"
#include "sim/io/reports.h"
#include "sim/runtime/device.h"

namespace aicsim::sim {

enum ExitStatus : int { kExitFine = 0, kExitWrong = 1, kExitBadInput = 2, kExitFault = 3 };

struct SessionOptions {
  std::string platform = kDefaultPlatform;
  std::vector<std::string> overrides = {};  // "key=value".
  std::string out = {};                     // A folder for summary, timeline and report.
  std::string summary = {};                 // A file for the summary alone.
  DeviceOptions device = {};
  ReportOptions reports = {};
  bool quiet = false;  // Print findings only, and no progress line.
};

// The outcome of comparing a result with its reference.
struct Check {
  bool passed = true;
  double max_abs_error = 0;
  std::string detail = {};  // What was compared, or where it first went wrong.
};

// What the front end adds to what the device knows.
struct RunRecord {
  std::string title = {};  // Such as "add n=16384".
  std::vector<std::string> notes = {};
  std::optional<Check> check = {};
  std::vector<std::string> outputs = {};  // The names of the arrays that it computed.
};

// A Session is the current one for as long as it lives. Like a Device, one exists at a time.
// sim/io/summary.h turns it into JSON and text.
class Session {
 public:
  // Throws InputError for a bad platform, or an output that cannot be written.
  explicit Session(const SessionOptions& options = {});
  // With a platform that is already loaded; `options.platform` and `overrides` are not read.
  Session(models::Platform platform, SessionOptions options);
  ~Session();

  // Null where there is none.
  static Session* Current();

  Device& device();
  const Device& device() const;
  const SessionOptions& options() const;
  // Null where nobody would read them: in a quiet session that writes no files.
  const Reports* reports() const;
  RunRecord& record();
  const RunRecord& record() const;

  ExitStatus exit_status() const;

  // Writes what the options ask for; `write_more` adds the caller's files to the `out` folder.
  void WriteOutputs(const std::function<void(const std::filesystem::path&)>& write_more = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The device of the current Session. Where there is none, these open one from the environment that
// lasts until the process exits, and then prints and writes its results. In that Session a fault
// that stops a kernel ends the process with kExitFault, as do error findings at a normal exit.
// In any other, the fault is thrown as KernelFault.
Device& CurrentDevice();
void LaunchOnCurrentDevice(const models::Kernel& kernel, uint32_t blocks);

}  // namespace aicsim::sim
