#include "tools/sweep/point.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "isa/errors.h"
#include "sim/io/shell_command.h"
#include "sim/runtime/session_environment.h"

namespace aicsim::sweep {

NLOHMANN_JSON_SERIALIZE_ENUM(Target, {{Target::kBuiltin, "builtin"},
                                      {Target::kProgram, "program"},
                                      {Target::kOperator, "operator"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UserCode, folder, files, op, flags, arguments, waive, waivers,
                                   warnings_as_errors, timeout_seconds, outputs_folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Output, name, type, shape, digest)

namespace {

using Json = nlohmann::json;

constexpr int kFormat = 1;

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

std::string RunCommand(const Point& point) {
  const UserCode& code = point.code;
  Strings words = {"aicsim", "run"};
  const auto add = [&](const Strings& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add(point.target == Target::kBuiltin ? Strings{point.kernel} : code.files);
  if (point.target != Target::kProgram) add(point.keys);
  if (!code.op.empty()) add({"--op", code.op});
  add(code.flags);
  add({"--platform", point.platform});
  for (const std::string& setting : point.set) add({"--set", setting});
  if (point.start != models::Start::kProfiled) add({"--start", Name(point.start)});
  for (const std::string& waiver : code.waive) add({"--waive", waiver});
  if (!code.waivers.empty()) add({"--waivers", code.waivers});
  if (code.warnings_as_errors) add({"--warnings-as-errors"});
  if (!code.arguments.empty()) add({"--"});
  add(code.arguments);
  const std::string command = sim::ShellCommand(words);
  const bool is_here = code.folder.empty() || code.folder == std::filesystem::current_path();
  return is_here ? command : "(" + sim::ShellCommand({"cd", code.folder}) + " && " + command + ")";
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
  if (point.target != Target::kBuiltin) {
    json["target"] = point.target;
    json["code"] = point.code;
  }
  return Dump(json);
}

std::string ToJson(const Result& result) {
  Json json;
  json["format"] = kFormat;
  json["id"] = result.id;
  json["status"] = result.status;
  json["message"] = result.message;
  if (!result.inputs.empty()) json["inputs"] = result.inputs;
  if (!result.outputs.empty()) json["outputs"] = result.outputs;
  if (result.timeout_seconds > 0) json["timeout_seconds"] = result.timeout_seconds;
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
          sim::ParseStart("start", json.at("start").get<std::string>()),
          json.value("target", Target::kBuiltin),
          json.value("code", UserCode())};
} catch (const Json::exception& error) {
  throw InputError(std::string("not a point that --plan printed: ") + error.what());
}

std::optional<Result> ParseResult(std::string_view text) try {
  const Json json = Json::parse(text);
  Result result{json.at("id"), json.at("status"), json.value("message", "")};
  result.inputs = json.value("inputs", Inputs());
  result.outputs = json.value("outputs", std::vector<Output>());
  result.timeout_seconds = json.value("timeout_seconds", 0.0);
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
