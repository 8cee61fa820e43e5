// summary.json. Users store it, so keys are only ever added.
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "sim/io/bottleneck.h"
#include "sim/io/install_paths.h"
#include "sim/io/summary.h"
#include "sim/profile/launch_metrics.h"

namespace aicsim::sim {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;

Json PipesJson(const models::Platform& platform, const LaunchProfile& launch) {
  Json pipes = Json::object();
  for (int index = 0; index < isa::kPipeCount; ++index) {
    const auto pipe = static_cast<isa::Pipe>(index);
    const models::Cycles busy = launch.MeanBusy(pipe);
    Json& entry = pipes[Name(pipe)];
    entry["busy_us"] = platform.Microseconds(busy);
    entry["unit_flag_wait_us"] = platform.Microseconds(launch.MeanUnitFlagWait(pipe));
    entry["utilisation"] = launch.cycles > 0 ? busy / launch.cycles : 0;
  }
  return pipes;
}

Json BytesJson(const LaunchProfile& launch) {
  Json bytes = Json::object();
  for (const LaunchTotals::Path& path : launch.totals.paths)
    bytes[fmt::format("{}_to_{}", Name(path.from), Name(path.to))] = path.bytes;
  return bytes;
}

Json LaunchJson(const models::Platform& platform, const LaunchProfile& launch,
                const explain::Explanation* explanation) {
  const LaunchMetrics metrics = Measure(platform, launch);
  const Bottleneck bottleneck = FindBottleneck(metrics, explanation);
  Json json;
  json["kernel"] = launch.kernel;
  json["type"] = Name(launch.type);
  json["blocks"] = launch.blocks;
  json["completed"] = launch.completed;
  json["device"] = launch.place.device;
  json["stream"] = launch.place.stream;
  json["begin_us"] = platform.Microseconds(launch.place.begin);
  json["cycles"] = std::llround(launch.cycles);
  json["duration_us"] = launch.duration_us;
  json["instructions"] = launch.instructions;
  json["simt_threads"] = launch.simt_threads;
  json["time_is_estimate"] = launch.simt_threads != 0;
  json["pipes"] = PipesJson(platform, launch);
  json["bytes"] = BytesJson(launch);
  json["cube_tflops"] = metrics.cube_tflops;
  json["cube_share_of_peak"] = metrics.cube_share_of_peak;
  json["gm_gb_per_s"] = metrics.gm_gb_per_s;
  json["gm_share_of_hbm_peak"] = metrics.gm_share_of_hbm_peak;
  json["busiest"] = metrics.busiest;
  json["bottleneck"] = bottleneck.unit;
  json["bottleneck_basis"] = bottleneck.by_critical_path ? "critical_path" : "busiest";
  return json;
}

Json FindingJson(const models::Finding& finding) {
  Json json;
  json["severity"] = Name(finding.severity);
  json["kind"] = Name(finding.kind);
  json["message"] = finding.message;
  json["hint"] = finding.hint;
  json["kernel"] = finding.kernel;
  json["launch"] = finding.launch ? Json(*finding.launch) : Json();
  json["core"] = finding.core;
  json["count"] = finding.count;
  json["locations"] = Json::array();
  for (const models::Location& location : finding.locations) {
    int depth = 0;
    for (const models::SourceLine& frame : models::CallStack(location.site)) {
      Json& place = json["locations"].emplace_back();
      place["file"] = frame.file;
      place["line"] = frame.line;
      place["column"] = frame.column;
      place["function"] = frame.function;
      place["label"] = location.label;
      place["depth"] = depth++;
    }
  }
  return json;
}

}  // namespace

std::string SummaryJson(const Session& session) {
  std::vector<size_t> all(session.device().launches().size());
  std::iota(all.begin(), all.end(), 0);
  return SummaryJson(session, all);
}

std::string SummaryJson(const Session& session, const std::vector<size_t>& launches) {
  const Device& device = session.device();
  const RunRecord& record = session.record();
  Json json;
  json["format"] = kFormat;
  json["version"] = Version();
  json["platform"] = device.platform().name;
  json["overrides"] = session.options().overrides;
  json["title"] = record.title;
  json["start"] = Name(device.options().start);
  json["timing_only"] = device.options().timing_only;
  json["elapsed_us"] = device.platform().Microseconds(Elapsed(device.launches()));
  json["launches"] = Json::array();
  const Reports* reports = session.reports();
  for (const size_t i : launches) {
    Json launch = LaunchJson(device.platform(), device.launches()[i],
                             reports ? reports->Explain(i) : nullptr);
    launch["explanation"] = reports ? Json::parse(reports->ExplanationJson(i)) : Json();
    json["launches"].push_back(std::move(launch));
  }
  Json& check = json["check"];
  if (record.check) {
    check["passed"] = record.check->passed;
    check["max_abs_error"] = record.check->max_abs_error;
    check["detail"] = record.check->detail;
  }
  json["findings"] = Json::array();
  const Verdict verdict = session.verdict();
  for (const models::Finding& finding : verdict.findings) {
    json["findings"].push_back(FindingJson(finding));
  }
  json["waived"] = Json::array();
  for (const auto& [finding, waiver] : verdict.waived) {
    json["waived"].emplace_back(FindingJson(finding))["waiver"] = waiver;
  }
  json["unused_waivers"] = verdict.unused_waivers;
  json["warnings_as_errors"] = session.options().findings.warnings_as_errors;
  json["cut_short_by"] = record.cut_short_by.empty() ? Json() : Json(record.cut_short_by);
  json["outputs"] = record.outputs;
  json["tilings"] = Json::array();
  for (const TilingRecord& tiling : record.tilings) {
    Json fields = Json::object();
    for (const auto& [name, text] : tiling.fields) {
      const Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
      fields[name] = value.is_discarded() ? Json(text) : value;
    }
    json["tilings"].push_back({{"operator", tiling.type},
                               {"key", tiling.key},
                               {"blocks", tiling.blocks},
                               {"workspace_bytes", tiling.workspace_bytes},
                               {"fields", fields}});
  }
  json["notes"] = record.notes;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace aicsim::sim
