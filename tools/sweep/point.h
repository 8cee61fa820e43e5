// One point of a sweep and its result. Each travels as one line of JSON.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/start.h"

namespace aicsim::sweep {

using Strings = std::vector<std::string>;

enum class Target : uint8_t { kBuiltin, kProgram, kOperator };

// What only a program or an operator has. Paths are relative to `folder`.
struct UserCode {
  std::string folder = {};
  Strings files = {};  // Sources, an executable, or the operator's folder.
  std::string op = {};
  Strings flags = {};  // As options of `aicsim run`.
  Strings arguments = {};
  Strings waive = {};
  std::string waivers = {};
  bool warnings_as_errors = false;
  double timeout_seconds = 600;
  std::string outputs_folder = {};  // Empty where no other point needs its outputs.
};

struct Point {
  std::string id = {};  // With a result's `inputs`, it covers all that could change the result.
  std::string kernel = {};
  Strings keys = {};  // "key=value", as is `set`.
  std::string platform = {};
  Strings set = {};
  bool check = false;
  models::Start start = models::Start::kProfiled;
  Target target = Target::kBuiltin;
  UserCode code = {};
};

// An operator's tensor, or all the bytes that a program copied back, or else wrote to files.
struct Output {
  std::string name = {};
  std::string type = {};  // Empty for a program's.
  std::vector<int64_t> shape = {};
  std::string digest = {};

  auto operator<=>(const Output&) const = default;
};

// A digest of each file, by absolute path.
using Inputs = std::map<std::string, std::string>;

// A status is "ok", "wrong", "invalid" or "fault", as the exit statuses 0 to 3 of `aicsim run`;
// "timeout"; "lost", where the worker died; or "disputed", as outputs.h decides.
struct Result {
  std::string id = {};
  std::string status = {};
  std::string message = {};
  std::vector<std::optional<double>> metrics = {};  // By MetricNames, or empty.
  Inputs inputs = {};
  std::vector<Output> outputs = {};
  double timeout_seconds = 0;  // The limit that it ran into.
};

const Strings& MetricNames();

// The `aicsim run` that does the same, for a shell in the current folder.
std::string RunCommand(const Point& point);

std::string ToJson(const Point& point);
std::string ToJson(const Result& result);
// Throws InputError.
Point ParsePoint(std::string_view json);
std::optional<Result> ParseResult(std::string_view json);

}  // namespace aicsim::sweep
