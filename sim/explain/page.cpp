#include "sim/explain/page.h"

#include <fmt/core.h>

#include <utility>

#include "sim/explain/page_data.h"
#include "sim/explain/page_launches.h"
#include "sim/explain/page_selection.h"
#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"
#include "sim/timeline/slices.h"
#include "sim/timeline/text_stream.h"

namespace aicsim::explain {

namespace {

using timeline::Launch;
using timeline::Slice;
using timeline::TextStream;

std::string Asset(std::string_view name) {
  constexpr size_t kMaxAssetBytes = 4 << 20;
  return sim::ReadFile(sim::ShareDirectory() / "report" / name, kMaxAssetBytes);
}

// In JSON a "<" stands only inside strings. Without one, no text can end the script element.
void WriteInert(TextStream& out, std::string_view json) {
  for (size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    out << json.substr(0, at) << "\\u003c";
    json.remove_prefix(at + 1);
  }
  out << json;
}

// The numbers of a slice in the order of FIELDS in slices.js, and then those of each of its waits.
// Times are tenths of a cycle.
void WriteSlice(TextStream& out, const Launch& launch, const Slice& slice, bool critical) {
  const auto tenths = [](double cycles) -> uint64_t {
    return __builtin_llround(10 * std::max(cycles, 0.0));
  };
  const timeline::Record& record = slice.record;
  const bool is_instruction = slice.kind == Slice::Kind::kInstruction;
  const uint64_t begin = tenths(slice.begin - launch.begin);
  const auto penalty = std::ranges::max_element(record.lost);
  const auto data = [&](size_t i) -> uint64_t {
    return is_instruction && (record.certain_data >> i & 1) != 0 ? record.data[i] : 0;
  };
  const uint64_t fields[] = {slice.lane(),
                             slice.id,
                             begin,
                             std::max(begin, tenths(slice.end - launch.begin)) - begin,
                             tenths(is_instruction ? record.duration() : slice.end - slice.begin),
                             record.operation,
                             static_cast<uint64_t>(slice.kind),
                             critical ? 1U : 0U,
                             static_cast<uint64_t>(penalty - record.lost.begin()),
                             is_instruction ? tenths(*penalty) : 0,
                             data(0),
                             data(1),
                             data(2),
                             slice.waits.size()};
  const char* separator = "";
  for (const uint64_t field : fields) out << std::exchange(separator, ",") << field;
  for (const timeline::Wait& wait : slice.waits) {
    const uint64_t parts[] = {static_cast<uint64_t>(wait.reason), tenths(wait.cycles),
                              wait.at == timeline::kNoOperation ? 0 : wait.at + uint64_t{1},
                              timeline::LinkTo(wait.until, slice.id)};
    for (const uint64_t part : parts) out << "," << part;
  }
}

// The AI Core that the page opens on: that of the launch's gravest finding, or the last to end.
int FirstGroup(const PageInput& input, size_t launch) {
  const std::vector<sim::CoreProfile>& cores = input.profiles[launch].cores;
  for (const isa::Severity severity : {isa::Severity::kError, isa::Severity::kWarning}) {
    for (const models::Finding& finding : input.findings) {
      if (finding.launch != launch || finding.severity != severity) continue;
      for (const sim::CoreProfile& core : cores) {
        if (models::CoreName(core.core) == finding.core) return models::GroupOf(core.core);
      }
    }
  }
  const auto last = std::ranges::max_element(cores, {}, &sim::CoreProfile::end);
  return last != cores.end() ? models::GroupOf(last->core) : 0;
}

class DataWriter {
 public:
  DataWriter(const PageInput& input, TextStream& out) : input_(input), out_(out) {}

  std::string Write() {
    auto [chosen, limit] = ChooseLaunches(input_.profiles, input_.findings, input_.selection);
    std::ranges::sort(chosen, {}, [&](const LaunchGroup& group) {
      return input_.recording.launches()[group.launch].events;
    });
    std::vector<size_t> indices;
    for (const LaunchGroup& group : chosen) indices.push_back(group.launch);
    out_ << "{\"summary\":";
    WriteInert(out_, input_.summary_json(indices));
    out_ << ",\"run\":";
    WriteInert(out_, RunData(input_.recording, input_.findings));
    out_ << ",\"launch_count\":" << input_.profiles.size()
         << ",\"limit\":" << timeline::Quoted(limit) << ",\"launches\":[";
    std::vector<std::string> limits;
    if (!limit.empty()) limits.push_back(limit);
    size_t narrowed = 0;
    std::string holds;
    // What the small launches leave of their share goes to the large ones.
    for (size_t i = 0; i < chosen.size(); ++i) {
      if (i > 0) out_ << ",";
      const uint64_t left = kPageSlices - std::min(kPageSlices, written_);
      const std::string text = WriteLaunch(chosen[i], left / (chosen.size() - i));
      if (text != input_.selection.Text(input_.recording.platform())) {
        ++narrowed;
        holds =
            chosen.size() == 1 ? text : fmt::format("{} in launch {}", text, chosen[i].launch + 1);
      }
    }
    out_ << "]}";
    if (narrowed == 1) limits.push_back("the timeline of " + holds);
    if (narrowed > 1) limits.push_back(fmt::format("only part of {} timelines", narrowed));
    return sim::Join(limits, ", and ");
  }

 private:
  // Returns what its timeline holds.
  std::string WriteLaunch(const LaunchGroup& group, uint64_t most_slices) {
    const size_t index = group.launch;
    const timeline::Recording& recording = input_.recording;
    const Launch& launch = recording.launches()[index];
    const sim::LaunchProfile& profile = input_.profiles[index];
    const int first_group = FirstGroup(input_, index);
    const timeline::Selection selection =
        FitSelection(recording, launch, input_.selection, first_group, most_slices);
    std::string holds = selection.Text(recording.platform());
    const Explanation* explanation = input_.explanation(index);

    out_ << "{\"index\":" << index << ",\"first_group\":" << first_group
         << fmt::format(R"(,"count":{},"total":{:.0f},"shortest":{:.0f},"figures":)", group.count,
                        group.total, group.shortest);
    WriteInert(out_, LaunchData(recording.platform(), launch, profile));
    out_ << ",\"holds\":" << timeline::Quoted(holds) << ",\"slices\":[";
    const char* separator = "";
    const uint64_t left_out = ForEachSlice(recording, launch, selection, [&](const Slice& slice) {
      const bool critical =
          explanation != nullptr && explanation->on_critical_path[slice.id] &&
          (slice.kind != Slice::Kind::kScalarCode || slice.record.reason == models::Cause::kIssue);
      WriteSlice(out_ << std::exchange(separator, ","), launch, slice, critical);
      ++written_;
    });
    out_ << "],\"left_out\":" << left_out << "}";
    return holds;
  }

  const PageInput& input_;
  TextStream& out_;
  uint64_t written_ = 0;
};

}  // namespace

// The page names what to put in it as "/*{name}*/": an asset, or the data.
std::string WritePage(const PageInput& input, const std::filesystem::path& path) {
  constexpr std::string_view kOpen = "/*{";
  constexpr std::string_view kClose = "}*/";
  const std::string page = Asset("page.html");
  std::string_view rest = page;
  std::string limits;
  TextStream out(path);
  for (size_t at = rest.find(kOpen); at != std::string_view::npos; at = rest.find(kOpen)) {
    out << rest.substr(0, at);
    rest.remove_prefix(at + kOpen.size());
    const std::string_view name = rest.substr(0, rest.find(kClose));
    rest.remove_prefix(name.size() + kClose.size());
    if (name == "data") {
      limits = DataWriter(input, out).Write();
    } else {
      out << Asset(name);
    }
  }
  out << rest;
  out.Commit();
  return limits;
}

}  // namespace aicsim::explain
