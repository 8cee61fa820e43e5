// SystemC traces values as its time passes, so the slices are played again in order of time.
#include "sim/timeline/vcd.h"

#include <fmt/core.h>
#include <sysc/tracing/sc_tracing_ids.h>
#include <unistd.h>

#include <fstream>
#include <queue>
#include <systemc>

#include "isa/errors.h"
#include "models/simulation_context.h"
#include "sim/io/atomic_file.h"
#include "sim/timeline/slices.h"

namespace aicsim::timeline {

namespace {

constexpr uint64_t kBatchSlices = 4096;

struct Signals {
  bool traced = false;
  bool busy = false;
  unsigned line = 0;
  int running = 0;
};

struct Edge {
  uint64_t picoseconds;
  bool rises;
  uint32_t lane;
  uint32_t line;

  auto operator<=>(const Edge&) const = default;
};

class Player {
 public:
  Player(const Recording& recording, const Selection& selection)
      : recording_(recording),
        selection_(selection),
        lanes_(recording.device_count() * recording.lane_count()) {
    // Slices come only roughly in order. A first pass finds how early a later one may yet begin.
    uint64_t count = 0;
    ForEach([&](const Slice& slice, uint32_t lane) {
      lanes_[lane].traced = true;
      if (count++ % kBatchSlices == 0) earliest_from_batch_.push_back(slice.begin);
      earliest_from_batch_.back() = std::min(earliest_from_batch_.back(), slice.begin);
    });
    for (size_t i = earliest_from_batch_.size(); i-- > 1;) {
      earliest_from_batch_[i - 1] = std::min(earliest_from_batch_[i - 1], earliest_from_batch_[i]);
    }
  }

  void Declare(sc_core::sc_trace_file* file) {
    for (size_t lane = 0; lane < lanes_.size(); ++lane) {
      if (!lanes_[lane].traced) continue;
      const std::string name =
          fmt::format("{}.{}", recording_.NameOfCoreInRun(lane / isa::kPipeCount),
                      Name(static_cast<isa::Pipe>(lane % isa::kPipeCount)));
      sc_trace(file, lanes_[lane].busy, name + "_busy");
      sc_trace(file, lanes_[lane].line, name + "_line", 20);
    }
  }

  void Play() {
    uint64_t count = 0;
    ForEach([&](const Slice& slice, uint32_t lane) {
      if (count % kBatchSlices == 0)
        PlayBefore(Picoseconds(earliest_from_batch_[count / kBatchSlices]));
      ++count;
      const auto& stack = models::CallStack(recording_.operations()[slice.record.operation].site);
      edges_.push({Picoseconds(slice.begin), true, lane, stack.empty() ? 0 : stack[0].line});
      edges_.push({Picoseconds(slice.end), false, lane, 0});
    });
    PlayBefore(UINT64_MAX);
    AdvanceTo(now_ + 1);  // Values are written as time moves on from them.
  }

 private:
  uint64_t Picoseconds(Cycles time) const {
    return std::llround(1e6 * recording_.platform().Microseconds(time));
  }

  void ForEach(const std::function<void(const Slice&, uint32_t lane)>& visit) const {
    for (const Launch& launch : recording_.launches()) {
      ForEachSlice(recording_, launch, selection_, [&](const Slice& slice) {
        if (!slice.is_work()) return;
        visit(slice, recording_.CoreInRun(launch, slice.record.core) * isa::kPipeCount +
                         isa::Index(slice.pipe()));
      });
    }
  }

  void PlayBefore(uint64_t picoseconds) {
    for (; !edges_.empty() && edges_.top().picoseconds < picoseconds; edges_.pop()) {
      const Edge& edge = edges_.top();
      AdvanceTo(edge.picoseconds);
      Signals& lane = lanes_[edge.lane];
      lane.running += edge.rises ? 1 : -1;
      lane.busy = lane.running > 0;
      if (edge.rises || !lane.busy) lane.line = lane.busy ? edge.line : 0;
    }
  }

  void AdvanceTo(uint64_t picoseconds) {
    if (picoseconds > now_) sc_core::sc_start(sc_core::sc_time::from_value(picoseconds - now_));
    now_ = picoseconds;
  }

  const Recording& recording_;
  const Selection& selection_;
  std::vector<Signals> lanes_;
  std::vector<Cycles> earliest_from_batch_;
  std::priority_queue<Edge, std::vector<Edge>, std::greater<>> edges_;
  uint64_t now_ = 0;
};

}  // namespace

void WriteVcd(const Recording& recording, const Selection& selection,
              const std::filesystem::path& path) {
  Player player(recording, selection);
  // SystemC opens a file by name and reports no failed write. So it writes a draft, whose last
  // line shows that it is whole, and that is copied into place.
  sim::AtomicFile target(path);
  const std::string draft = path.parent_path() / fmt::format(".aicsim-{}", getpid());
  const std::string holds = "This file holds " + selection.Text(recording.platform()) + ".";
  {
    const models::SimulationContext context;  // Its time counts picoseconds.
    sc_core::sc_report_handler::set_actions(sc_core::SC_ID_TRACING_TIMESCALE_UNIT_,
                                            sc_core::SC_DO_NOTHING);
    const std::unique_ptr<sc_core::sc_trace_file, void (*)(sc_core::sc_trace_file*)> file(
        sc_core::sc_create_vcd_trace_file(draft.c_str()), sc_core::sc_close_vcd_trace_file);
    file->set_time_unit(1, sc_core::SC_PS);
    player.Declare(file.get());
    player.Play();
    sc_write_comment(file.get(), holds);
  }
  std::ifstream written(draft + ".vcd", std::ios::binary);
  unlink((draft + ".vcd").c_str());
  std::string piece(1 << 16, '\0');
  std::string tail;
  while (written.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    const std::string_view bytes(piece.data(), written.gcount());
    target.Write(bytes);
    tail = tail.substr(tail.size() - std::min(tail.size(), piece.size())).append(bytes);
  }
  if (tail.find(holds) == std::string::npos) {
    throw InputError(fmt::format("cannot write {}: is the disk full?", path.string()));
  }
  target.Commit();
}

}  // namespace aicsim::timeline
