// The simulator's trace.json: one of all cores, with names for ids, and one per core, with numbers.
#include <fmt/core.h>

#include <map>
#include <memory>
#include <utility>

#include "sim/io/user_text.h"
#include "sim/msprof/msprof.h"
#include "sim/msprof/spelling.h"
#include "sim/timeline/trace_json.h"

namespace aicsim::msprof {

namespace {

using models::Cycles;
using models::EventKind;
using timeline::Quoted;
using timeline::Record;

// The fields that all events of one operation share.
std::string SharedFields(const timeline::Operation& operation) {
  std::vector<std::string> stack;
  for (const models::SourceLine& at : models::CallStack(operation.site)) {
    stack.push_back(fmt::format("{}:{}", at.file, at.line));
  }
  const char* color = LaneOf(operation).color;
  if (operation.kind == EventKind::kSetFlag) color = "black";
  if (operation.kind == EventKind::kWaitFlag) color = "yellow";
  return fmt::format(R"("name":{},"cname":"{}","args":{{"pc_addr":"{}","code":{},"detail":{}}})",
                     Quoted(InstructionName(operation)), color, kNotModelled,
                     Quoted(sim::Join(stack, "\n")), Quoted(Detail(operation)));
}

class Trace {
 public:
  Trace(const std::filesystem::path& path, const models::Platform& platform, int schema,
        const std::string& holds)
      : platform_(platform), out_(path) {
    out_ << fmt::format(R"({{"schemaVersion":{},"displayTimeUnit":"ns","profilingType":"op",)"
                        R"("otherData":{{"holds":{}}},"traceEvents":[)",
                        schema, Quoted(holds));
  }

  // `place` holds the fields pid and tid.
  void AddMetadata(const std::string& place, const char* name, const std::string& argument) {
    Open("M", place) << ",\"name\":\"" << name << "\",\"args\":{" << argument << "}}";
  }

  // A flag and its wait share `flag_id`.
  void AddEvent(const std::string& place, const std::string& fields, const Record& record,
                const std::string& flag_id) {
    auto [begin, end] = SpanOf(record);
    if (!flag_id.empty()) {
      AddPoint("B", place, fields, flag_id, begin);
      AddPoint("E", place, fields, flag_id, end);
      return;
    }
    if (timeline::IsBarrier(record.kind)) begin = std::max(begin, end - 1);
    timeline::WriteSpan(Open("X", place) << "," << fields, platform_, begin, end);
    out_ << "}";
  }

  void AddPoint(const char* phase, const std::string& place, const std::string& fields,
                const std::string& id, Cycles time) {
    Open(phase, place) << "," << fields << ",\"id\":\"" << id << "\",\"ts\":"
                       << timeline::Thousandths{timeline::Nanoseconds(platform_, time)} << "}";
  }

  void Commit() {
    out_ << "\n]}\n";
    out_.Commit();
  }

 private:
  timeline::TextStream& Open(const char* phase, const std::string& place) {
    return out_ << std::exchange(separator_, ",\n") << "{\"ph\":\"" << phase << "\"," << place;
  }

  const models::Platform& platform_;
  timeline::TextStream out_;
  const char* separator_ = "\n";
};

// A lane of one core. In the core's own trace, what overlaps goes to further threads.
struct Track {
  struct Thread {
    std::string place;
    Cycles free = 0;
  };

  std::string place;
  std::vector<Thread> threads;

  const std::string& ThreadFor(const Record& record, const Lane& lane, Trace& trace) {
    const auto [begin, end] = SpanOf(record);
    size_t index = 0;
    while (index < threads.size() && threads[index].free > begin) ++index;
    if (index == threads.size()) {
      threads.push_back({fmt::format(R"("pid":{},"tid":{})", lane.process, index)});
      const std::string& place = threads[index].place;
      if (index == 0)
        trace.AddMetadata(place, "process_name", fmt::format(R"("name":"{}")", lane.name));
      trace.AddMetadata(place, "thread_name", fmt::format(R"("name":"{}_{}")", lane.name, index));
    }
    threads[index].free = end;
    return threads[index].place;
  }
};

struct Core {
  std::string name;
  std::unique_ptr<Trace> trace;
  std::map<const Lane*, Track> tracks;
};

}  // namespace

void WriteTraces(const Job& job, const timeline::Selection& selection) {
  const models::Platform& platform = job.recording.platform();
  const timeline::OperationTable& operations = job.recording.operations();
  const std::filesystem::path folder = job.folder / "simulator";
  const std::string holds = selection.Text(platform);

  Trace all(folder / "trace.json", platform, 2, holds);
  std::vector<Core> cores(job.recording.core_count());
  for (const timeline::BlockStart& block : job.launch.first_blocks) {
    if (!selection.Shows(block.core)) continue;
    Core& core = cores[block.core];
    core.name = models::CoreName(block.core);
    core.trace = std::make_unique<Trace>(folder / core.name / "trace.json", platform, 1, holds);
    all.AddMetadata(fmt::format(R"("pid":"{}","tid":"NA")", core.name), "process_sort_index",
                    fmt::format(R"("sort_index":{})", block.core + 1));
  }

  std::vector<std::string> shared_fields(operations.size());
  job.recording.ForEach(job.launch, [&](models::EventId id, const Record& record) {
    Core& core = cores[record.core];
    const auto [begin, end] = SpanOf(record);
    if (!core.trace || record.kind == EventKind::kBlockEnd ||
        !selection.Overlaps(job.launch.begin + begin, job.launch.begin + end)) {
      return;
    }
    const timeline::Operation& operation = operations[record.operation];
    std::string& fields = shared_fields[record.operation];
    if (fields.empty()) fields = SharedFields(operation);
    const Lane& lane = LaneOf(operation);
    Track& track = core.tracks[&lane];
    if (track.place.empty()) {
      track.place = fmt::format(R"("pid":"{}","tid":"{}")", core.name, lane.name);
      all.AddMetadata(track.place, "thread_sort_index",
                      fmt::format(R"("sort_index":{})", lane.sort_index));
    }

    std::string flag_id;
    const bool is_set = record.kind == EventKind::kSetFlag;
    if (is_set || record.kind == EventKind::kWaitFlag) {
      flag_id =
          fmt::format("{}_{}", core.name, is_set ? id : timeline::Follow(record.after[0], id));
    }
    const auto add_to = [&](Trace& trace, const std::string& place) {
      trace.AddEvent(place, fields, record, flag_id);
      if (flag_id.empty()) return;
      trace.AddPoint(is_set ? "s" : "t", place,
                     fmt::format(R"("name":"flow","cat":"{}To{}")",
                                 LaneOf(operation.flag.from).name, LaneOf(operation.flag.to).name),
                     flag_id, SpanOf(record).second);
    };
    add_to(all, track.place);
    add_to(*core.trace, track.ThreadFor(record, lane, *core.trace));
  });

  all.Commit();
  for (const Core& core : cores) {
    if (core.trace) core.trace->Commit();
  }
}

}  // namespace aicsim::msprof
