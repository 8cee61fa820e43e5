#include "tools/report/run_summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "isa/errors.h"
#include "sim/io/user_text.h"

namespace aicsim::report {

namespace {

using Json = nlohmann::ordered_json;

constexpr int kMaxDepth = 32;
constexpr int kNewestFormat = 1;

void Add(Figures& figures, const std::string& name, double value) {
  const auto known = std::ranges::find(figures, name, &Figures::value_type::first);
  if (known == figures.end()) return figures.push_back({name, value});
  known->second += value;
}

void AddLaunch(RunSummary& run, const Json& launch) {
  const std::string name = launch.at("kernel");
  auto kernel = std::ranges::find(run.kernels, name, &KernelSummary::name);
  if (kernel == run.kernels.end()) kernel = run.kernels.insert(kernel, {name});
  ++kernel->launches;
  kernel->completed &= launch.value("completed", true);
  kernel->duration_us += launch.at("duration_us").get<double>();
  kernel->instructions += launch.at("instructions").get<double>();
  for (const auto& [pipe, figures] : launch.at("pipes").items()) {
    Add(kernel->busy_us, pipe, figures.at("busy_us"));
  }
  for (const auto& [path, bytes] : launch.at("bytes").items()) Add(kernel->bytes, path, bytes);
}

std::string FindingText(const Json& finding) {
  std::string text = fmt::format("{}: {} [{}]\n", finding.value("severity", ""),
                                 finding.value("message", ""), finding.value("kind", ""));
  for (const Json& frame : finding.value("locations", Json::array())) {
    const std::string label = frame.value("label", "");
    const std::string note = frame.value("depth", 0) > 0 ? "called from here" : label;
    text += fmt::format("  {}:{}{}{}\n", frame.value("file", ""), frame.value("line", 0),
                        note.empty() ? "" : ": ", note);
  }
  const std::string hint = finding.value("hint", "");
  return hint.empty() ? text : text + "  hint: " + hint + "\n";
}

RunSummary Read(const Json& json) {
  if (json.at("format").get<int>() > kNewestFormat) {
    throw InputError(fmt::format("its format is {}, from a newer aicsim", json["format"].dump()));
  }
  RunSummary run{.platform = json.at("platform"),
                 .title = json.value("title", ""),
                 .outputs = json.value("outputs", std::vector<std::string>())};
  for (const std::string& setting : json.value("overrides", std::vector<std::string>())) {
    run.platform += " " + setting;
  }
  for (const Json& launch : json.at("launches")) AddLaunch(run, launch);
  if (const Json& check = json.at("check"); !check.is_null()) {
    run.check_passed = check.at("passed");
    run.check_detail = check.value("detail", "");
    // JSON writes an error that is not finite as null.
    run.max_abs_error =
        check.at("max_abs_error").is_null() ? NAN : check["max_abs_error"].get<double>();
  }
  for (const Json& finding : json.at("findings")) {
    (finding.at("severity") == "error" ? run.errors : run.warnings).push_back(FindingText(finding));
  }
  if (const Json cause = json.value("cut_short_by", Json()); !cause.is_null())
    run.cut_short_by = cause;
  return run;
}

}  // namespace

double RunSummary::duration_us() const {
  double sum = 0;
  for (const KernelSummary& kernel : kernels) sum += kernel.duration_us;
  return sum;
}

RunSummary ReadRunSummary(const std::filesystem::path& path) {
  std::error_code ignored;  // Reading reports it.
  const std::filesystem::path file = is_directory(path, ignored) ? path / "summary.json" : path;
  const std::string text = sim::ReadFile(file, kMaxSummaryBytes);
  const auto refuse = [&](const std::exception& error) {
    return InputError(fmt::format("cannot read {} as a summary: {}", file.string(), error.what()));
  };
  const auto keep = [](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kMaxDepth) throw InputError(fmt::format("it nests more than {} deep", kMaxDepth));
    return event != Json::parse_event_t::key || parsed != "explanation";
  };
  try {
    RunSummary run = Read(Json::parse(text, keep));
    run.folder = file.parent_path();
    // A summary that --summary wrote has no results beside it, or another run's.
    if (file.filename() != "summary.json") run.outputs.clear();
    return run;
  } catch (const Json::exception& error) {
    throw refuse(error);
  } catch (const InputError& error) {
    throw refuse(error);
  }
}

}  // namespace aicsim::report
