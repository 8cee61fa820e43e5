// The simulator's tables of cycles by instruction and by source line, for each core.
#include <fmt/core.h>

#include <cmath>
#include <deque>
#include <map>
#include <set>

#include "sim/io/atomic_file.h"
#include "sim/msprof/msprof.h"
#include "sim/msprof/spelling.h"

namespace aicsim::msprof {

namespace {

using models::Cycles;

class Tally {
 public:
  void Add(Cycles begin, Cycles end) {
    ++calls_;
    cycles_ += end - begin;
    // Keeps the union as disjoint spans in order. Most land at the back.
    auto after = open_.end();
    while (after != open_.begin() && std::prev(after)->first > end) --after;
    auto first = after;
    while (first != open_.begin() && std::prev(first)->second >= begin) {
      --first;
      begin = std::min(begin, first->first);
      end = std::max(end, first->second);
    }
    open_.insert(open_.erase(first, after), {begin, end});
    if (open_.size() > kOpenSpans) {
      closed_ += open_.front().second - open_.front().first;
      open_.pop_front();
    }
  }

  Cycles cycles() const { return cycles_; }

  // call_count,cycles,running_time(us)
  std::string Text(const models::Platform& platform) const {
    Cycles running = closed_;
    for (const auto& [begin, end] : open_) running += end - begin;
    return fmt::format("{},{},{:.2f}", calls_, std::llround(cycles_),
                       platform.Microseconds(running));
  }

 private:
  // A core's queues are too short for its pipes to drift further apart than this.
  static constexpr size_t kOpenSpans = 512;

  uint64_t calls_ = 0;
  Cycles cycles_ = 0;
  Cycles closed_ = 0;
  std::deque<std::pair<Cycles, Cycles>> open_;
};

struct CoreTallies {
  struct Instruction {
    Tally own;
    std::vector<Tally*> lines;  // Every line of its call stack.
  };

  std::map<timeline::OperationId, Instruction> instructions;
  std::map<std::string, Tally> lines;
};

void WriteByFallingCycles(const std::filesystem::path& path, std::string text,
                          std::vector<std::pair<Cycles, std::string>> rows) {
  std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.first; });
  for (const auto& [cycles, row] : rows) text += row;
  sim::WriteFileAtomically(path, text);
}

}  // namespace

void WriteExecutionTables(const Job& job) {
  const models::Platform& platform = job.recording.platform();
  const timeline::OperationTable& operations = job.recording.operations();
  std::vector<CoreTallies> cores(job.recording.core_count());
  job.recording.ForEach(job.launch, [&](models::EventId, const timeline::Record& record) {
    if (record.kind == models::EventKind::kBlockEnd) return;
    CoreTallies& core = cores[record.core];
    const auto [entry, is_new] = core.instructions.try_emplace(record.operation);
    CoreTallies::Instruction& instruction = entry->second;
    if (is_new) {
      std::set<std::string> stack;
      for (const models::SourceLine& at : models::CallStack(operations[record.operation].site)) {
        stack.insert(fmt::format("{}:{}", at.file, at.line));
      }
      for (const std::string& line : stack) instruction.lines.push_back(&core.lines[line]);
    }
    const auto [begin, end] = SpanOf(record);
    instruction.own.Add(begin, end);
    for (Tally* line : instruction.lines) line->Add(begin, end);
  });

  for (const timeline::BlockStart& block : job.launch.first_blocks) {
    const std::string name = models::CoreName(block.core);
    const std::filesystem::path folder = job.folder / "simulator" / name;
    std::vector<std::pair<Cycles, std::string>> instructions;
    for (const auto& [id, instruction] : cores[block.core].instructions) {
      const timeline::Operation& operation = operations[id];
      instructions.emplace_back(
          instruction.own.cycles(),
          fmt::format("{},{},{},{},{}\n", InstructionName(operation), kNotModelled,
                      LaneOf(operation).name, instruction.own.Text(platform),
                      Cell(Detail(operation))));
    }
    WriteByFallingCycles(folder / (name + "_instr_exe.csv"),
                         "instr,addr,pipe,call_count,cycles,running_time(us),detail\n",
                         std::move(instructions));
    std::vector<std::pair<Cycles, std::string>> lines;
    for (const auto& [line, tally] : cores[block.core].lines) {
      lines.emplace_back(tally.cycles(), fmt::format("{},{}\n", Cell(line), tally.Text(platform)));
    }
    WriteByFallingCycles(folder / (name + "_code_exe.csv"),
                         "code,call_count,cycles,running_time(us)\n", std::move(lines));
  }
}

}  // namespace aicsim::msprof
