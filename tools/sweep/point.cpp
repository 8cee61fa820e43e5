#include "tools/sweep/point.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "isa/errors.h"
#include "kernels/builtin/builtin.h"
#include "sim/profile/launch_metrics.h"
#include "sim/runtime/session_environment.h"

namespace aicsim::sweep {
namespace {

using Json = nlohmann::json;

constexpr int kFormat = 1;
constexpr const char* kStatusOfExit[] = {"ok", "wrong", "invalid", "fault"};

// Sums over the launches; rates and shares are means over their time.
std::vector<std::optional<double>> MetricsOf(const sim::Session& session) {
  const sim::Device& device = session.device();
  std::vector<double> sums(MetricNames().size() - 1);
  for (const sim::LaunchProfile& launch : device.launches()) {
    const sim::LaunchMetrics metrics = sim::Measure(device.platform(), launch);
    const double weight = launch.cycles / device.elapsed();
    std::vector<double> values = {launch.duration_us,
                                  std::round(launch.cycles),
                                  static_cast<double>(launch.instructions),
                                  weight * metrics.cube_tflops,
                                  weight * metrics.cube_share_of_peak,
                                  weight * metrics.gm_gb_per_s};
    for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
      values.push_back(launch.MeanBusy(static_cast<isa::Pipe>(pipe)) / device.elapsed());
    }
    std::ranges::transform(sums, values, sums.begin(), std::plus());
  }
  std::vector<std::optional<double>> metrics(sums.begin(), sums.end());
  const std::optional<sim::Check>& check = session.record().check;
  metrics.push_back(check ? std::optional(check->max_abs_error) : std::nullopt);
  return metrics;
}

std::string Dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

const std::vector<std::string>& MetricNames() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> list = {"duration_us",        "cycles",
                                     "instructions",       "cube_tflops",
                                     "cube_share_of_peak", "gm_gb_per_s"};
    for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
      list.push_back(Name(static_cast<isa::Pipe>(pipe)) + std::string("_utilisation"));
    }
    list.emplace_back("max_abs_error");
    return list;
  }();
  return names;
}

Result RunPoint(const Point& point) try {
  sim::Session session({.platform = point.platform,
                        .overrides = point.set,
                        .device = {.timing_only = !point.check, .threads = 1, .start = point.start},
                        .quiet = true});
  builtin::RunBuiltin(builtin::FindBuiltin(point.kernel), {point.keys}, session);
  Result result{point.id, kStatusOfExit[session.exit_status()]};
  if (session.exit_status() == sim::kExitFault) {
    const auto& findings = session.device().findings().all();
    result.message =
        std::ranges::find(findings, isa::Severity::kError, &models::Finding::severity)->message;
    return result;
  }
  if (session.exit_status() == sim::kExitWrong) result.message = session.record().check->detail;
  result.metrics = MetricsOf(session);
  return result;
} catch (const InputError& error) {
  return {point.id, kStatusOfExit[sim::kExitBadInput], error.what()};
}

std::string ToJson(const Point& point) {
  Json json;
  json["id"] = point.id;
  json["kernel"] = point.kernel;
  json["keys"] = point.keys;
  json["platform"] = point.platform;
  json["set"] = point.set;
  json["check"] = point.check;
  json["start"] = Name(point.start);
  return Dump(json);
}

std::string ToJson(const Result& result) {
  Json json;
  json["format"] = kFormat;
  json["id"] = result.id;
  json["status"] = result.status;
  json["message"] = result.message;
  for (size_t i = 0; i < result.metrics.size(); ++i) {
    if (result.metrics[i]) json["metrics"][MetricNames()[i]] = *result.metrics[i];
  }
  return Dump(json);
}

Point ParsePoint(std::string_view text) try {
  const Json json = Json::parse(text);
  return {json.at("id"),
          json.at("kernel"),
          json.at("keys"),
          json.at("platform"),
          json.at("set"),
          json.at("check"),
          sim::ParseStart("start", json.at("start").get<std::string>())};
} catch (const Json::exception& error) {
  throw InputError(std::string("not a point that --plan printed: ") + error.what());
}

std::optional<Result> ParseResult(std::string_view text) try {
  const Json json = Json::parse(text);
  Result result{json.at("id"), json.at("status"), json.value("message", "")};
  if (!json.contains("metrics")) return result;
  const Json& metrics = json["metrics"];
  for (const std::string& name : MetricNames()) {
    result.metrics.emplace_back();
    if (metrics.contains(name)) result.metrics.back() = metrics[name].get<double>();
  }
  return result;
} catch (const Json::exception&) {
  return std::nullopt;
}

}  // namespace aicsim::sweep
