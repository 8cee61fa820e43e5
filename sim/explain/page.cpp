#include "sim/explain/page.h"

#include <fmt/core.h>

#include <utility>

#include "sim/explain/page_data.h"
#include "sim/explain/page_selection.h"
#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"
#include "sim/timeline/slices.h"
#include "sim/timeline/text_stream.h"

namespace aicsim::explain {

namespace {

using timeline::Launch;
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

// The longest launches that the selection touches, those with the fewest events first.
std::vector<size_t> ChooseLaunches(const PageInput& input, size_t& wanted) {
  const std::vector<Launch>& launches = input.recording.launches();
  std::vector<size_t> chosen;
  for (size_t i = 0; i < launches.size(); ++i) {
    const Launch& launch = launches[i];
    if (launches.size() <= kPageLaunches ||
        input.selection.Overlaps(launch.begin, launch.begin + launch.duration)) {
      chosen.push_back(i);
    }
  }
  wanted = chosen.size();
  std::ranges::sort(chosen, std::greater(), [&](size_t i) {
    return std::pair(!launches[i].completed, launches[i].duration);
  });
  chosen.resize(std::min(chosen.size(), kPageLaunches));
  std::ranges::sort(chosen, {}, [&](size_t i) { return launches[i].events; });
  return chosen;
}

// One row of numbers per slice, in the order of FIELDS in slices.js. Times are tenths of a cycle.
void WriteSlice(TextStream& out, const Launch& launch, const timeline::Slice& slice,
                bool critical) {
  const auto tenths = [](double cycles) -> uint64_t {
    return __builtin_llround(10 * std::max(cycles, 0.0));
  };
  const timeline::Record& record = slice.record;
  const bool is_work = !slice.scalar_work;
  const uint64_t begin = tenths(slice.begin - launch.begin);
  const auto penalty = std::ranges::max_element(record.lost);
  const uint64_t fields[] = {uint64_t{record.core} * isa::kPipeCount + isa::Index(slice.pipe()),
                             slice.id,
                             begin,
                             std::max(begin, tenths(slice.end - launch.begin)) - begin,
                             tenths(is_work ? record.duration() : record.scalar),
                             record.operation,
                             (critical ? 1U : 0U) | (is_work ? 0U : 2U),
                             static_cast<uint64_t>(penalty - record.lost.begin()),
                             is_work ? tenths(*penalty) : 0,
                             slice.waited > 0 ? slice.wait : 0,
                             tenths(slice.waited),
                             timeline::LinkTo(slice.waited_for, slice.id),
                             is_work ? record.data[0] : 0,
                             is_work ? record.data[1] : 0,
                             is_work ? record.data[2] : 0};
  const char* separator = "";
  for (const uint64_t field : fields) out << std::exchange(separator, ",") << field;
}

class DataWriter {
 public:
  DataWriter(const PageInput& input, TextStream& out) : input_(input), out_(out) {}

  std::string Write() {
    out_ << "{\"summary\":";
    WriteInert(out_, input_.summary_json);
    out_ << ",\"run\":";
    WriteInert(out_, RunData(input_.recording));
    out_ << ",\"launches\":[";
    size_t wanted = 0;
    const std::vector<size_t> chosen = ChooseLaunches(input_, wanted);
    std::vector<std::string> limits;
    if (chosen.size() < wanted) {
      limits.push_back(fmt::format("the {} longest of {} launches", chosen.size(), wanted));
    }
    size_t narrowed = 0;
    std::string holds;
    // What the small launches leave of their share goes to the large ones.
    for (size_t i = 0; i < chosen.size(); ++i) {
      if (i > 0) out_ << ",";
      const uint64_t left = kPageSlices - std::min(kPageSlices, written_);
      const std::string text = WriteLaunch(chosen[i], left / (chosen.size() - i));
      if (text != input_.selection.Text(input_.recording.platform())) {
        ++narrowed;
        holds = text;
      }
    }
    out_ << "]}";
    if (narrowed > 0) {
      limits.push_back(chosen.size() == 1 ? "the timeline of " + holds
                                          : fmt::format("only part of {} timelines", narrowed));
    }
    return sim::Join(limits, ", and ");
  }

 private:
  // Returns what its timeline holds.
  std::string WriteLaunch(size_t index, uint64_t most_slices) {
    const timeline::Recording& recording = input_.recording;
    const Launch& launch = recording.launches()[index];
    const sim::LaunchProfile& profile = input_.profiles[index];
    const auto last = std::ranges::max_element(profile.cores, {}, &sim::CoreProfile::end);
    const int last_group = last != profile.cores.end() ? models::GroupOf(last->core) : 0;
    const timeline::Selection selection =
        FitSelection(recording, launch, input_.selection, last_group, most_slices);
    std::string holds = selection.Text(recording.platform());
    const Explanation* explanation = input_.explanation(index);

    out_ << "{\"index\":" << index << ",\"last_group\":" << last_group << ",\"figures\":";
    WriteInert(out_, LaunchData(recording.platform(), launch, profile));
    out_ << ",\"holds\":" << timeline::Quoted(holds) << ",\"slices\":[";
    const char* separator = "";
    const uint64_t left_out =
        ForEachSlice(recording, launch, selection, [&](const timeline::Slice& slice) {
          const bool critical =
              explanation != nullptr && explanation->on_critical_path[slice.id] &&
              (!slice.scalar_work || slice.record.reason == models::Cause::kIssue);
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
