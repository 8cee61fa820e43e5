#include "sim/timeline/trace_json.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "models/diagnosis/source_places.h"
#include "sim/timeline/slices.h"

namespace aicsim::timeline {

namespace {

// Viewers treat ids of 0 as the kernel's idle task, and want thread ids that differ across
// processes.
constexpr uint64_t kLaunchProcess = 1;
constexpr uint64_t ProcessOf(size_t core) { return 10 * (uint64_t{1} + core); }
constexpr uint64_t ThreadOf(size_t core, isa::Pipe pipe) {
  return ProcessOf(core) + 1 + isa::Index(pipe);
}

// A lane of the launches' process for each stream.
uint64_t ThreadOf(const Launch& launch) {
  constexpr uint64_t kBeyondCores = 1 << 20;
  return kLaunchProcess + kBeyondCores * launch.device +
         (launch.stream == 0 ? 0 : kBeyondCores / 2 + launch.stream);
}

uint64_t Whole(Cycles cycles) { return std::llround(cycles); }

// The text that all bars of one operation share.
struct Wording {
  std::string work;
  std::string scalar_work;
  std::string open_wait;
  std::string wait;
};

Wording Word(const Operation& operation) {
  const std::string place = models::ShortPlace(operation.site);
  const std::string detail = operation.Detail();
  const auto opening = [&](const char* name, const std::string& more) {
    return fmt::format(",\n{{\"ph\":\"X\",\"name\":{},\"args\":{{\"code\":{}{},\"cycles\":",
                       Quoted(name), Quoted(place), more);
  };
  const std::string wait =
      IsWork(operation.kind) ? "unit flag" : fmt::format("{} {} {}", operation.name, detail, place);
  const std::string details = ",\"detail\":" + Quoted(detail);
  return {opening(operation.name, details), opening("scalar code", ""),
          opening(fmt::format("{}: waits for ever", operation.name).c_str(), details),
          Quoted(wait)};
}

// The longest wait before a bar. That of a core's first bars for the launch comes last.
void WriteWait(TextStream& out, const Slice& slice, const std::vector<Wording>& wordings) {
  const auto longest = std::ranges::max_element(slice.waits, {}, [](const Wait& wait) {
    return std::pair(wait.cycles >= 0.5 && wait.reason != WaitReason::kLaunch, wait.cycles);
  });
  if (longest == slice.waits.end() || longest->cycles < 0.5) return;
  out << ",\"after\":";
  if (longest->at == kNoOperation || longest->reason == WaitingFor(isa::Pipe::kScalar) ||
      longest->reason > WaitReason::kOtherCore) {
    out << "\"" << Name(longest->reason) << "\"";
  } else {
    out << wordings[longest->at].wait;
  }
  out << ",\"waited\":" << Whole(longest->cycles);
}

void WriteName(TextStream& out, const char* scope, uint64_t process, uint64_t thread,
               std::string_view name) {
  const std::string opening =
      fmt::format(",\n{{\"ph\":\"M\",\"pid\":{},\"tid\":{},\"name\":\"{}", process, thread, scope);
  out << opening << "_name\",\"args\":{\"name\":" << Quoted(name) << "}}";
  out << opening << "_sort_index\",\"args\":{\"sort_index\":" << thread << "}}";
}

}  // namespace

void WriteSpan(TextStream& out, const models::Platform& platform, Cycles begin, Cycles end) {
  const uint64_t from = Nanoseconds(platform, begin);
  const uint64_t to = std::max(from, Nanoseconds(platform, end));
  out << ",\"ts\":" << Thousandths{from} << ",\"dur\":" << Thousandths{to - from};
}

SliceCount WriteTraceJson(const Recording& recording, const Selection& selection,
                          const std::filesystem::path& path) {
  const models::Platform& platform = recording.platform();
  std::vector<Wording> wordings;
  for (OperationId id = 0; id < recording.operations().size(); ++id) {
    wordings.push_back(Word(recording.operations()[id]));
  }

  TextStream out(path);
  out << R"({"displayTimeUnit":"ns","traceEvents":[)" << "\n"
      << R"({"ph":"M","name":"process_name","pid":)" << kLaunchProcess << R"(,"args":{"name":)"
      << Quoted(fmt::format("{}: {}", platform.name, selection.Text(platform))) << "}}";

  SliceCount count;
  std::vector<bool> named_cores(recording.device_count() * recording.core_count());
  std::set<uint64_t> named_streams;
  const bool one_stream = std::ranges::all_of(recording.launches(), [&](const Launch& launch) {
    return ThreadOf(launch) == ThreadOf(recording.launches().front());
  });
  std::vector<std::string> lane_texts(recording.device_count() * recording.lane_count());
  for (const Launch& launch : recording.launches()) {
    if (selection.Overlaps(launch.begin, launch.begin + launch.duration)) {
      if (named_streams.insert(ThreadOf(launch)).second) {
        WriteName(out, "thread", kLaunchProcess, ThreadOf(launch),
                  one_stream ? "launches"
                             : fmt::format("device {} stream {}", launch.device, launch.stream));
      }
      out << ",\n{\"ph\":\"X\",\"name\":" << Quoted(launch.kernel) << ",\"pid\":" << kLaunchProcess
          << ",\"tid\":" << ThreadOf(launch);
      WriteSpan(out, platform, launch.begin, launch.begin + launch.duration);
      out << ",\"args\":{\"completed\":" << (launch.completed ? "true" : "false")
          << fmt::format(R"(,"device":{},"stream":{})", launch.device, launch.stream) << "}}";
    }
    count.left_out += ForEachSlice(recording, launch, selection, [&](const Slice& slice) {
      if (slice.kind == Slice::Kind::kBlockEnd) return;
      const Record& record = slice.record;
      const size_t core = recording.CoreInRun(launch, record.core);
      std::string& lane = lane_texts[core * isa::kPipeCount + isa::Index(slice.pipe())];
      if (lane.empty()) {
        if (!named_cores[core]) {
          WriteName(out, "process", ProcessOf(core), ProcessOf(core),
                    recording.NameOfCoreInRun(core));
          named_cores[core] = true;
        }
        WriteName(out, "thread", ProcessOf(core), ThreadOf(core, slice.pipe()), Name(slice.pipe()));
        lane =
            fmt::format("}},\"pid\":{},\"tid\":{}", ProcessOf(core), ThreadOf(core, slice.pipe()));
      }

      const Wording& wording = wordings[record.operation];
      if (slice.kind == Slice::Kind::kScalarCode) {
        out << wording.scalar_work << Whole(slice.end - slice.begin);
      } else if (slice.kind == Slice::Kind::kOpenWait) {
        out << wording.open_wait << Whole(slice.end - slice.begin);
      } else {
        out << wording.work << Whole(record.duration());
        for (int i = 0; i < models::kPenaltyCount; ++i) {
          if (record.lost[i] < 0.5F) continue;
          out << ",\"" << Name(static_cast<models::Penalty>(i)) << "\":" << Whole(record.lost[i]);
        }
      }
      WriteWait(out, slice, wordings);
      out << lane;
      WriteSpan(out, platform, slice.begin, slice.end);
      out << "}";
      ++count.shown;
    });
  }
  out << "\n],\"otherData\":{\"platform\":" << Quoted(platform.name)
      << ",\"holds\":" << Quoted(selection.Text(platform)) << ",\"slices\":" << count.shown
      << ",\"slices_left_out\":" << count.left_out << "}}\n";
  out.Commit();
  return count;
}

}  // namespace aicsim::timeline
