#include "tools/sweep/outcome.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace aicsim::sweep {
namespace {

using Json = nlohmann::json;

// Sums over the launches; rates and shares are means over their time. Where launches overlap, the
// time counts once.
std::vector<std::optional<double>> MetricsOf(const Json& summary) {
  double total_us = 0;
  for (const Json& launch : summary.at("launches"))
    total_us += launch.at("duration_us").get<double>();
  const double time_us = std::min(total_us, summary.at("elapsed_us").get<double>());
  std::vector<double> sums(MetricNames().size() - 1);
  for (const Json& launch : summary.at("launches")) {
    const double weight = launch.at("duration_us").get<double>() / time_us;
    std::vector<double> values = {0, launch.at("cycles"), launch.at("instructions")};
    for (const char* rate : {"cube_tflops", "cube_share_of_peak", "gm_gb_per_s"})
      values.push_back(weight * launch.at(rate).get<double>());
    for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
      const Json& times = launch.at("pipes").at(Name(static_cast<isa::Pipe>(pipe)));
      values.push_back(weight * times.at("utilisation").get<double>());
    }
    std::ranges::transform(sums, values, sums.begin(), std::plus());
  }
  sums.front() = time_us;
  std::vector<std::optional<double>> metrics(sums.begin(), sums.end());
  const Json& check = summary.at("check");
  metrics.emplace_back();
  if (!check.is_null()) metrics.back() = check.at("max_abs_error").get<double>();
  return metrics;
}

std::string FirstFinding(const Json& summary, const char* severity) {
  for (const Json& finding : summary.at("findings")) {
    if (finding.at("severity") == severity)
      return fmt::format("{} [{}]", finding.value("message", ""), finding.value("kind", ""));
  }
  return "";
}

}  // namespace

const char* StatusOf(sim::ExitStatus status) {
  constexpr std::array kNames = {"ok", "wrong", "invalid", "fault"};
  return kNames[status];
}

Result ResultOf(const Point& point, sim::ExitStatus status, const std::string& summary_json) {
  const Json summary = Json::parse(summary_json);
  Result result{point.id, StatusOf(status)};
  if (status == sim::kExitFault) result.message = FirstFinding(summary, "error");
  if (status == sim::kExitFault || status == sim::kExitBadInput) return result;
  if (status == sim::kExitWrong && !summary.at("check").is_null())
    result.message = summary.at("check").value("detail", "");
  const Json& cut_short_by = summary.at("cut_short_by");
  if (summary.at("launches").empty() || !cut_short_by.is_null()) {
    if (status != sim::kExitFine) return result;
    return {point.id, StatusOf(sim::kExitWrong),
            cut_short_by.is_null() ? "it launched no kernel"
                                   : "it was cut short by " + cut_short_by.get<std::string>()};
  }
  if (status == sim::kExitFine && point.target != Target::kBuiltin)
    result.message = FirstFinding(summary, "warning");
  result.metrics = MetricsOf(summary);
  return result;
}

}  // namespace aicsim::sweep
