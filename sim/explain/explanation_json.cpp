#include <cmath>
#include <nlohmann/json.hpp>

#include "models/diagnosis/source_places.h"
#include "sim/explain/explanation.h"

namespace aicsim::explain {

namespace {

using Json = nlohmann::ordered_json;

double Rounded(Cycles cycles) { return std::round(cycles * 100) / 100; }

// An unknown site has an empty file and line 0.
Json At(SiteId site, Json fields = Json::object()) {
  const std::vector<models::SourceLine>& stack = models::CallStack(site);
  fields["file"] = stack.empty() ? "" : stack[0].file;
  fields["line"] = stack.empty() ? 0 : stack[0].line;
  if (const models::SourceLine* caller = models::LibraryCaller(site))
    fields["caller"] = {{"file", caller->file}, {"line", caller->line}};
  return fields;
}

Json Shares(const std::vector<Share>& shares) {
  Json object = Json::object();
  for (const Share& share : shares) object[share.name] = Rounded(share.cycles);
  return object;
}

}  // namespace

std::string AsJson(const Explanation& explanation) {
  Json json;
  for (const char* list :
       {"changes", "critical_path", "pipes", "losses", "lines", "vector_loops"}) {
    json[list] = Json::array();
  }
  for (const Change& change : explanation.changes) {
    Json locations = Json::array();
    for (const SiteId site : change.sites) locations.push_back(At(site));
    json["changes"].push_back({{"kind", change.kind},
                               {"advice", change.advice},
                               {"gain_cycles", Rounded(change.gain)},
                               {"locations", locations}});
  }
  for (const PathPart& part : explanation.critical_path) {
    json["critical_path"].push_back(At(
        part.site, {{"unit", part.unit}, {"what", part.what}, {"cycles", Rounded(part.cycles)}}));
  }
  for (const PipeTime& pipe : explanation.pipes) {
    json["pipes"].push_back({{"core", Name(pipe.core)},
                             {"pipe", Name(pipe.pipe)},
                             {"busy_cycles", Rounded(pipe.busy)},
                             {"idle_cycles", Shares(pipe.idle)}});
  }
  for (const Loss& loss : explanation.losses) {
    json["losses"].push_back(
        At(loss.site, {{"kind", loss.kind}, {"cycles", Rounded(loss.cycles)}}));
  }
  for (const LineTime& line : explanation.lines) {
    json["lines"].push_back(At(line.site, {{"events", line.events},
                                           {"critical_cycles", Rounded(line.critical)},
                                           {"busy_cycles", Rounded(line.busy)},
                                           {"waiting_cycles", Rounded(line.waiting)},
                                           {"lost_cycles", Rounded(line.lost)}}));
  }
  for (const VectorLoop& loop : explanation.vector_loops) {
    json["vector_loops"].push_back(At(loop.site, {{"bound", loop.bound},
                                                  {"advice", loop.advice},
                                                  {"cycles", Rounded(loop.cycles)},
                                                  {"least_cycles", Rounded(loop.least_cycles)},
                                                  {"turns", Rounded(loop.turns)},
                                                  {"function", At(loop.function)},
                                                  {"culprit", At(loop.culprit)}}));
  }
  json["critical_units"] = Shares(explanation.critical_units);
  json["notes"] = explanation.notes;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace aicsim::explain
