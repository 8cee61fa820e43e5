#include "sim/runtime/session.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>

#include "isa/errors.h"
#include "sim/io/atomic_file.h"
#include "sim/io/progress_line.h"
#include "sim/io/sarif.h"
#include "sim/io/summary.h"
#include "sim/log/launch_log.h"

namespace aicsim::sim {
namespace {

namespace fs = std::filesystem;

std::atomic<Session*> current_session = nullptr;

class LaunchProgress : public models::Observer {
 public:
  explicit LaunchProgress(const models::Platform& platform) : platform_(platform) {}

  bool enabled() const { return line_.enabled(); }

  void OnLaunchBegin(const models::Kernel& kernel, uint32_t /*blocks*/) override {
    kernel_ = kernel.name;
  }
  void OnEvent(const models::Event& event) override {
    constexpr models::EventId kEventsPerLookAtTheClock = 1024;
    if (event.id % kEventsPerLookAtTheClock != 0 || !line_.due()) return;
    line_.Show(fmt::format("{:.30}: {:.1f} us simulated, {} instructions", kernel_,
                           platform_.Microseconds(event.start), event.id));
  }
  void OnLaunchEnd(models::Cycles /*duration*/, bool /*completed*/) override { line_.Clear(); }

 private:
  const models::Platform& platform_;
  ProgressLine line_;
  std::string kernel_;
};

// Runs that share an output folder take turns, so that its files all come from one of them.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder)
      : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace

struct Session::State {
  State(models::Platform platform, SessionOptions session_options)
      : options(std::move(session_options)),
        waivers(LoadWaivers(options.findings)),
        runtime(std::move(platform), options.device),
        progress(runtime.device(0).platform()) {}

  SessionOptions options;
  std::vector<Waiver> waivers;
  Runtime runtime;
  LaunchProgress progress;
  std::optional<LaunchLog> log;
  std::optional<Reports> reports;
  RunRecord record;
};

Session::Session(const SessionOptions& options)
    : Session(LoadPlatform(options.platform, options.overrides), options) {}

Session::Session(models::Platform platform, SessionOptions options) {
  if (Current()) throw InputError("a process can have only one open session at a time");
  if (!options.summary.empty()) RequireWritable(options.summary);
  if (!options.sarif.empty()) RequireWritable(options.sarif);
  if (!options.out.empty()) RequireWritable(fs::path(options.out) / "summary.json");
  state_ = std::make_unique<State>(std::move(platform), std::move(options));
  const SessionOptions& asked = state_->options;
  if (Logs(LogLevel::kInfo)) {
    device().AddObserver(state_->log.emplace(device()));
  } else if (state_->progress.enabled() && !asked.quiet) {
    device().AddObserver(state_->progress);
  }
  if (!asked.quiet || !asked.out.empty() || !asked.summary.empty() || asked.reports.explain) {
    state_->reports.emplace(device(), asked.reports, asked.out);
  }
  current_session = this;
}

Session::~Session() { current_session = nullptr; }

Session* Session::Current() { return current_session; }

Runtime& Session::runtime() { return state_->runtime; }
Device& Session::device() { return state_->runtime.device(0); }
const Device& Session::device() const { return state_->runtime.device(0); }
const SessionOptions& Session::options() const { return state_->options; }
const Reports* Session::reports() const { return state_->reports ? &*state_->reports : nullptr; }
RunRecord& Session::record() { return state_->record; }
const RunRecord& Session::record() const { return state_->record; }

Verdict Session::verdict() const {
  Verdict verdict;
  std::vector<bool> used(state_->waivers.size());
  for (models::Finding finding : device().findings().all()) {
    const Waiver* first = nullptr;
    for (size_t i = 0; i < used.size(); ++i) {
      if (!state_->waivers[i].Covers(finding) || device().IsFatal(finding)) continue;
      used[i] = true;
      if (first == nullptr) first = &state_->waivers[i];
    }
    if (first != nullptr) {
      verdict.waived.push_back({std::move(finding), first->text()});
      continue;
    }
    if (options().findings.warnings_as_errors) finding.severity = isa::Severity::kError;
    verdict.findings.push_back(std::move(finding));
  }
  for (size_t i = 0; i < used.size(); ++i) {
    if (!used[i]) verdict.unused_waivers.push_back(state_->waivers[i].text());
  }
  return verdict;
}

ExitStatus Session::exit_status() const {
  if (verdict().errors() > 0) return kExitFault;
  return record().check && !record().check->passed ? kExitWrong : kExitFine;
}

void Session::WriteOutputs(const std::function<void(const fs::path&)>& write_more) const {
  if (options().summary.empty() && options().out.empty() && options().sarif.empty()) return;
  const std::string summary = SummaryJson(*this);
  if (!options().out.empty()) {
    const fs::path folder = options().out;
    const FolderLock lock(folder);
    AtomicFileGroup files;
    if (write_more) write_more(folder);
    const std::string omissions = reports()->Write(*this);
    if (!options().quiet) std::fputs(omissions.c_str(), stderr);
    WriteFileAtomically(folder / "summary.json", summary);
    files.Commit();
  }
  if (!options().summary.empty()) WriteFileAtomically(options().summary, summary);
  if (!options().sarif.empty())
    WriteFileAtomically(options().sarif, SarifJson({summary}, StartFolder()));
}

}  // namespace aicsim::sim
