#include "sim/io/reports.h"

#include <fmt/core.h>

#include <map>

#include "isa/errors.h"
#include "sim/explain/explanation.h"
#include "sim/explain/page.h"
#include "sim/io/summary.h"
#include "sim/msprof/msprof.h"
#include "sim/runtime/device.h"
#include "sim/timeline/trace_json.h"
#include "sim/timeline/vcd.h"

namespace aicsim::sim {

struct Reports::State {
  State(Device& observed, const ReportOptions& chosen, const std::filesystem::path& folder)
      : device(observed),
        options(chosen),
        out(folder),
        selection(timeline::Selection::Parse(device.platform(), options.cores, options.window)),
        recording(device.platform(), out,
                  options.explain || !out.empty() ? UINT64_MAX : kEventsExplainedByDefault) {}

  Device& device;
  ReportOptions options;
  std::filesystem::path out;
  timeline::Selection selection;
  timeline::Recording recording;
  std::map<size_t, explain::Explanation> explanations;
};

Reports::Reports(Device& device, const ReportOptions& options, const std::filesystem::path& out)
    : state_(std::make_unique<State>(device, options, out)) {
  if (!device.launches().empty()) throw std::logic_error("Reports must see every launch");
  const std::pair<const char*, bool> need_a_folder[] = {{"--cores", !options.cores.empty()},
                                                        {"--window", !options.window.empty()},
                                                        {"--msprof", options.msprof},
                                                        {"--vcd", options.vcd}};
  for (const auto& [name, given] : need_a_folder) {
    if (given && out.empty()) throw InputError(fmt::format("{} needs --out DIR", name));
  }
  device.RecordInto(state_->recording);
}

Reports::~Reports() = default;

const explain::Explanation* Reports::Explain(size_t launch) const {
  const std::vector<timeline::Launch>& launches = state_->recording.launches();
  if (launch >= launches.size() || !launches[launch].completed) return nullptr;
  if (!state_->explanations.contains(launch)) {
    state_->explanations[launch] = explain::Explain(state_->recording, launches[launch]);
  }
  return &state_->explanations[launch];
}

std::string Reports::ExplanationText(size_t launch) const {
  if (launch >= state_->recording.launches().size()) {
    return fmt::format(
        "  {:<12}add --explain for the critical path, which decides, and what to change\n", "why");
  }
  const explain::Explanation* explanation = Explain(launch);
  return explanation != nullptr ? AsText(*explanation, state_->device.platform().clock_mhz) : "";
}

std::string Reports::ExplanationJson(size_t launch) const {
  const explain::Explanation* explanation = Explain(launch);
  return explanation != nullptr ? AsJson(*explanation) : "null";
}

std::string Reports::Write(const Session& session) const {
  const State& state = *state_;
  const std::vector<LaunchProfile>& profiles = state.device.launches();
  std::string notes;

  const timeline::SliceCount count =
      WriteTraceJson(state.recording, state.selection, state.out / "trace.json");
  if (!state.selection.is_whole_run()) {
    notes += fmt::format("timelines hold {}: {} of {} slices\n",
                         state.selection.Text(state.device.platform()), count.shown,
                         count.shown + count.left_out);
  }
  const std::string limits = explain::WritePage(
      {state.recording, profiles, state.selection, session.verdict().findings,
       [&](const std::vector<size_t>& launches) { return SummaryJson(session, launches); },
       [this](size_t launch) { return Explain(launch); }},
      state.out / "report.html");
  if (!limits.empty()) {
    notes += fmt::format("report.html holds {}; choose with --cores and --window\n", limits);
  }
  if (state.options.msprof) msprof::Write(state.recording, profiles, state.selection, state.out);
  if (state.options.vcd) WriteVcd(state.recording, state.selection, state.out / "pipes.vcd");
  return notes;
}

}  // namespace aicsim::sim
