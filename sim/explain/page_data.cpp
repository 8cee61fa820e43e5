#include "sim/explain/page_data.h"

#include <nlohmann/json.hpp>

#include "isa/errors.h"
#include "models/diagnosis/source_places.h"
#include "models/timing/cost_laws.h"
#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"
#include "sim/timeline/gap.h"

namespace aicsim::explain {

namespace {

using Json = nlohmann::ordered_json;

constexpr size_t kMaxSourceBytes = 4 << 20;

std::string Dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json Stack(models::SiteId site) {
  Json stack = Json::array();
  for (const models::SourceLine& at : models::CallStack(site)) {
    stack.push_back({{"file", at.file}, {"line", at.line}, {"function", at.function}});
  }
  return stack;
}

// As the explanation gives lines.
Json Place(models::SiteId site) {
  const std::vector<models::SourceLine>& stack = models::CallStack(site);
  if (stack.empty()) return nullptr;
  Json place{{"file", stack[0].file}, {"line", stack[0].line}};
  if (const models::SourceLine* caller = models::LibraryCaller(site))
    place["caller"] = {{"file", caller->file}, {"line", caller->line}};
  return place;
}

// Null where the file is gone or too large: the page then lists its lines without their text.
Json SourceText(const std::string& name) {
  // aicsim's own kernels have relative names. An absolute one replaces the prefix.
  const std::filesystem::path file = sim::InstallPrefix() / "include" / "aicsim" / name;
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return nullptr;
  try {
    return sim::ReadFile(file, kMaxSourceBytes);
  } catch (const InputError&) {
    return nullptr;
  }
}

// Operations of the cube unit if the kernel used it, else of the vector unit, and the whole chip's
// peak per cycle for that mix.
Json Arithmetic(const models::Platform& platform, const sim::LaunchProfile& profile) {
  double multiply_adds = 0;
  double cycles_at_peak = 0;
  double elements = 0;
  for (const sim::CoreProfile& core : profile.cores) {
    elements += static_cast<double>(core.vector_elements);
    for (int type = 0; type < isa::kElementTypeCount; ++type) {
      const auto count = static_cast<double>(core.cube_multiply_adds[type]);
      if (count == 0) continue;
      multiply_adds += count;
      cycles_at_peak += count / PeakCubeRate(platform, static_cast<isa::ElementType>(type));
    }
  }
  if (multiply_adds > 0) {
    const auto cores = static_cast<double>(platform.cores(isa::CoreKind::kCube));
    return {{"unit", "cube"},
            {"operations", 2 * multiply_adds},
            {"peak", 2 * multiply_adds / cycles_at_peak * cores}};
  }
  constexpr double kHalvesPerRepeat = 128;
  const auto cores = static_cast<double>(platform.cores(isa::CoreKind::kVector));
  const models::Cycles repeat = platform.vector.ops[isa::Index(isa::VectorOp::kAdd)].narrow_cycles;
  return {
      {"unit", "vector"}, {"operations", elements}, {"peak", kHalvesPerRepeat / repeat * cores}};
}

}  // namespace

std::string RunData(const timeline::Recording& recording,
                    const std::vector<models::Finding>& findings) {
  const models::Platform& platform = recording.platform();
  Json json{{"clock_mhz", platform.clock_mhz},
            {"hbm_peak", PeakHbmRate(platform)},
            {"l2_peak", platform.BytesPerCycle(platform.l2.read_gb_per_s)},
            {"operations", Json::array()},
            {"sources", Json::object()}};
  for (int i = 0; i < isa::kPipeCount; ++i)
    json["pipes"].push_back(Name(static_cast<isa::Pipe>(i)));
  for (int i = 0; i < timeline::kWaitReasonCount; ++i)
    json["wait_reasons"].push_back(Name(static_cast<timeline::WaitReason>(i)));
  for (int i = 0; i < models::kPenaltyCount; ++i) {
    json["penalties"].push_back(Name(static_cast<models::Penalty>(i)));
  }
  const auto add_sources = [&](models::SiteId site) {
    for (const models::SourceLine& at : models::CallStack(site)) {
      if (!json["sources"].contains(at.file)) json["sources"][at.file] = SourceText(at.file);
    }
  };
  for (timeline::OperationId id = 0; id < recording.operations().size(); ++id) {
    const timeline::Operation& operation = recording.operations()[id];
    json["operations"].push_back({{"name", operation.name},
                                  {"detail", operation.Detail()},
                                  {"is_work", timeline::IsWork(operation.kind)},
                                  {"pipe", Name(operation.pipe)},
                                  {"place", Place(operation.site)},
                                  {"stack", Stack(operation.site)}});
    add_sources(operation.site);
  }
  for (const models::Finding& finding : findings) {
    for (const models::Location& location : finding.locations) add_sources(location.site);
  }
  return Dump(json);
}

std::string LaunchData(const models::Platform& platform, const timeline::Launch& launch,
                       const sim::LaunchProfile& profile) {
  Json json{{"begin", launch.begin},
            {"arithmetic", Arithmetic(platform, profile)},
            {"missed_bytes", launch.missed_bytes},
            {"buffers_left_out", launch.buffers_left_out},
            {"cores", Json::array()},
            {"memories", Json::array()}};
  for (const sim::CoreProfile& core : profile.cores) {
    Json busy;
    for (const sim::PipeProfile& pipe : core.pipes) busy.push_back(std::llround(pipe.busy));
    json["cores"].push_back({{"id", core.core},
                             {"name", models::CoreName(core.core)},
                             {"begin", core.begin},
                             {"end", core.end},
                             {"busy", busy}});
  }
  for (int index = 0; index < isa::kMemoryCount; ++index) {
    const auto memory = static_cast<isa::Memory>(index);
    Json buffers = Json::array();
    for (const models::Buffer& buffer : launch.buffers) {
      if (buffer.memory != memory) continue;
      buffers.push_back({{"address", buffer.address},
                         {"bytes", buffer.bytes},
                         {"holder", buffer.holder},
                         {"place", Place(buffer.site)}});
    }
    if (memory == isa::Memory::kSpr || (buffers.empty() && launch.highest_byte[index] == 0))
      continue;
    json["memories"].push_back({{"name", ManualName(memory)},
                                {"bytes", platform.memory_bytes[index]},
                                {"touched", launch.highest_byte[index]},
                                {"buffers", buffers}});
  }
  return Dump(json);
}

}  // namespace aicsim::explain
