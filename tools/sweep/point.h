// One point of a sweep and its result. Each travels as one line of JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/start.h"

namespace aicsim::sweep {

struct Point {
  std::string id = {};  // Changes with anything that could change the result.
  std::string kernel = {};
  std::vector<std::string> keys = {};  // "key=value", as is `set`.
  std::string platform = {};
  std::vector<std::string> set = {};
  bool check = false;
  models::Start start = models::Start::kProfiled;
};

// A status is "ok", "wrong", "invalid" or "fault", as the exit statuses 0 to 3 of `aicsim run`;
// or "lost", where the worker died. A lost point runs again on resuming.
struct Result {
  std::string id = {};
  std::string status = {};
  std::string message = {};
  std::vector<std::optional<double>> metrics = {};  // By MetricNames, or empty.
};

const std::vector<std::string>& MetricNames();

// In this process, which must hold no Session. Bad input and faults are results, not exceptions.
Result RunPoint(const Point& point);

std::string ToJson(const Point& point);
std::string ToJson(const Result& result);
// Throws InputError.
Point ParsePoint(std::string_view json);
std::optional<Result> ParseResult(std::string_view json);

}  // namespace aicsim::sweep
