// One run: a runtime with its devices, the observers that the options ask for, and the results.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/io/platform_file.h"
#include "sim/io/reports.h"
#include "sim/io/waivers.h"
#include "sim/runtime/runtime.h"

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
  FindingOptions findings = {};
  std::string sarif = {};  // A file for the findings.
};

// The outcome of comparing a result with its reference.
struct Check {
  bool passed = true;
  double max_abs_error = 0;
  std::string detail = {};  // What was compared, or where it first went wrong.
};

// What an operator's host code chose for a call.
struct TilingRecord {
  std::string type;  // Of the operator.
  uint64_t key = 0;
  uint32_t blocks = 0;
  uint64_t workspace_bytes = 0;
  std::vector<std::pair<std::string, std::string>> fields = {};

  bool operator==(const TilingRecord&) const = default;
};

// What the front end adds to what the device knows.
struct RunRecord {
  std::string title = {};  // Such as "add n=16384".
  std::vector<std::string> notes = {};
  std::optional<Check> check = {};
  std::vector<std::string> outputs = {};   // The names of the arrays that it computed.
  std::vector<TilingRecord> tilings = {};  // Each once.
  std::string cut_short_by = {};  // Such as "SIGABRT". What was not run is not checked either.
};

// A Session is the current one for as long as it lives. One exists at a time.
// sim/io/summary.h turns it into JSON and text.
class Session {
 public:
  // Throws InputError for a bad platform or waiver, or an output that cannot be written.
  explicit Session(const SessionOptions& options = {});
  // With a platform that is already loaded; `options.platform` and `overrides` are not read.
  Session(models::Platform platform, SessionOptions options);
  ~Session();

  // Null where there is none.
  static Session* Current();

  Runtime& runtime();
  // Device 0. Its launches and findings are those of all devices.
  Device& device();
  const Device& device() const;
  const SessionOptions& options() const;
  // Null where nobody would read them: in a quiet session that writes no files.
  const Reports* reports() const;
  RunRecord& record();
  const RunRecord& record() const;

  // The findings so far, after waivers and `warnings_as_errors`.
  Verdict verdict() const;
  ExitStatus exit_status() const;

  // Writes what the options ask for; `write_more` adds the caller's files to the `out` folder.
  void WriteOutputs(const std::function<void(const std::filesystem::path&)>& write_more = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// These use the current Session. Where there is none, they open one from the environment that lasts
// until the process exits, and then runs what is still queued, and prints and writes its results.
// Error findings make that process exit with kExitFault.
LockedRuntime CurrentRuntime();
const models::Platform& CurrentPlatform();

// Runs a launch to its end, after all that is queued on the thread's device. A fault ends the
// process where the Session is the process's own, and is thrown as KernelFault in any other.
void LaunchOnCurrentDevice(const models::Kernel& kernel, uint32_t blocks);
// Queues a launch; `stream` is an aclrtStream. In a Session that code has opened, as for a built-in
// or for Python, a launch that names no stream is as LaunchOnCurrentDevice.
void LaunchOnStream(models::Kernel kernel, uint32_t blocks, const void* stream,
                    HostCaller caller = nullptr);

}  // namespace aicsim::sim
