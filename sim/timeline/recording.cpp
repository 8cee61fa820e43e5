#include "sim/timeline/recording.h"

#include <fmt/core.h>

#include "sim/timeline/recorder.h"
#include "sim/timeline/user_lines.h"

namespace aicsim::timeline {

Recording::Recording(const models::Platform& platform, const std::filesystem::path& spool_folder,
                     uint64_t max_events)
    : platform_(platform),
      spool_folder_(spool_folder),
      events_left_(static_cast<int64_t>(std::min<uint64_t>(max_events, INT64_MAX))),
      user_lines_(std::make_unique<UserLines>()) {}

Recording::~Recording() = default;

std::string Recording::NameOfCoreInRun(size_t core) const {
  const std::string name = models::CoreName(static_cast<CoreId>(core % core_count()));
  return device_count_ == 1 ? name : fmt::format("device{}.{}", core / core_count(), name);
}

Record Recording::At(const Launch& launch, EventId id) const {
  const uint64_t index = launch.first_record + id - 1;
  const Spool::Page page = launch.spool->PageAt(index);
  return page.records[index - page.first];
}

models::Observer* Recording::Begin() {
  if (events_left_ < 0) return nullptr;
  if (idle_.empty()) {
    recorders_.push_back(
        std::make_unique<Recorder>(platform_, spool_folder_, operations_, events_left_));
    return recorders_.back().get();
  }
  Recorder* recorder = idle_.back();
  idle_.pop_back();
  return recorder;
}

bool Recording::End(models::Observer& observer, const sim::LaunchPlace& place) {
  if (events_left_ < 0) return false;
  auto& recorder = static_cast<Recorder&>(observer);
  Launch& launch = launches_.emplace_back(recorder.Take());
  launch.device = place.device;
  launch.stream = place.stream;
  launch.begin = place.begin;
  NoteOverlapsOfLatest();
  device_count_ = std::max(device_count_, place.device + 1);
  idle_.push_back(&recorder);
  // A launch that still runs has shown only some of its calls.
  if (idle_.size() == recorders_.size()) user_lines_->Attribute(operations_);
  return true;
}

void Recording::NoteOverlapsOfLatest() {
  Launch& latest = launches_.back();
  for (auto other = launches_.rbegin() + 1; other != launches_.rend(); ++other) {
    if (other->device != latest.device) continue;
    const Cycles end = std::min(other->begin + other->duration, latest.begin + latest.duration);
    const Cycles overlap = end - std::max(other->begin, latest.begin);
    if (overlap <= 0) return;
    for (Launch* launch : {&*other, &latest})
      launch->longest_overlap = std::max(launch->longest_overlap, overlap);
  }
}

}  // namespace aicsim::timeline
