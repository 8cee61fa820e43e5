// The accuracy report for scripts.
#include <nlohmann/json.hpp>

#include "tools/validate/validate.h"

namespace aicsim::validate {
namespace {

using Json = nlohmann::ordered_json;

Json CaseJson(const Result& result) {
  const Case& entry = result.entry;
  Json figures = Json::array();
  for (const Comparison& comparison : result.figures) {
    figures.push_back({{"name", comparison.figure->name},
                       {"measured", comparison.measured},
                       {"simulated", comparison.simulated},
                       {"scored_pipe", result.IsScoredPipe(comparison)}});
  }
  return {{"id", entry.id},
          {"family", entry.family},
          {"platform", entry.platform},
          {"architecture", result.architecture},
          {"condition", Name(entry.condition)},
          {"source", entry.source},
          {"note", entry.note},
          {"fitted", entry.fitted},
          {"set_aside", entry.set_aside},
          {"scored", entry.scored},
          {"figures", figures}};
}

Json ErrorsJson(const Errors& errors) {
  return {{"name", errors.name},   {"architecture", errors.architecture},
          {"cases", errors.cases}, {"mean", errors.mean},
          {"worst", errors.worst}, {"worst_case", errors.worst_case},
          {"pipes", errors.pipes}, {"pipe_mean", errors.pipe_mean}};
}

Json PairJson(const Pair& pair) {
  return {{"faster", pair.faster}, {"slower", pair.slower}, {"right", pair.right}};
}

Json LeftOutJson(const Case& entry) { return {{"id", entry.id}, {"reason", entry.left_out}}; }

template <class T>
Json Each(const std::vector<T>& items, Json (*convert)(const T&)) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(convert(item));
  return list;
}

}  // namespace

std::string AsJson(const Accuracy& accuracy) {
  const Json report = {{"format", 1},
                       {"groups", Each(accuracy.groups, ErrorsJson)},
                       {"pipes", Each(accuracy.by_pipe, ErrorsJson)},
                       {"cases", Each(accuracy.results, CaseJson)},
                       {"left_out", Each(accuracy.left_out, LeftOutJson)},
                       {"families", Each(accuracy.by_family, ErrorsJson)},
                       {"architectures", Each(accuracy.by_architecture, ErrorsJson)},
                       {"pairs", Each(accuracy.pairs, PairJson)}};
  return report.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace aicsim::validate
