// Why a launch took as long as it did, and what would shorten it.
#pragma once

#include <string>
#include <vector>

#include "models/observer.h"

namespace aicsim::timeline {
class Recording;
struct Launch;
}  // namespace aicsim::timeline

namespace aicsim::explain {

using models::Cycles;
using models::SiteId;

// Every list is in falling order of cycles. A site stands for its innermost source line.

struct PathPart {
  std::string unit;  // A pipe's name, "sync" or "launch".
  std::string what;  // Such as "DataCopy".
  SiteId site = models::kUnknownSite;
  Cycles cycles = 0;
};

struct Share {
  std::string name;
  Cycles cycles = 0;
};

// Means over the cores that used the pipe. Busy and idle cycles sum to the launch's.
struct PipeTime {
  isa::CoreKind core = isa::CoreKind::kVector;
  isa::Pipe pipe = isa::Pipe::kScalar;
  Cycles busy = 0;
  std::vector<Share> idle;  // By what it waited for.
};

// Cycles per core, averaged over the cores of the kind that ran the line.
struct Loss {
  std::string kind;  // A penalty's name, "needless_sync" or "imbalance".
  SiteId site = models::kUnknownSite;
  Cycles cycles = 0;
};

struct Change {
  std::string kind;  // docs/profiling.md lists them.
  std::string advice;
  std::vector<SiteId> sites;  // The costliest first.
  Cycles gain = 0;            // From this change alone.
};

// Cycles per core, as in Loss, but for `critical`.
struct LineTime {
  SiteId site = models::kUnknownSite;
  uint64_t events = 0;
  Cycles busy = 0;
  Cycles waiting = 0;
  Cycles lost = 0;
  Cycles critical = 0;
};

// A loop of a vector function, or with no turns what lies outside its loops. Per core, as in Loss.
struct VectorLoop {
  SiteId function = models::kUnknownSite;
  SiteId site = models::kUnknownSite;     // Its first call.
  SiteId culprit = models::kUnknownSite;  // The call that adds most to the bound.
  std::string bound;
  std::string advice;
  double turns = 0;
  Cycles cycles = 0;
  Cycles least_cycles = 0;  // What its busiest port alone would take.
};

struct Explanation {
  Cycles cycles = 0;
  std::vector<PathPart> critical_path;  // Sums to `cycles`.
  std::vector<Share> critical_units;    // The same, by unit.
  std::vector<PipeTime> pipes;          // In the order that data flows.
  std::vector<Loss> losses;
  std::vector<Change> changes;
  std::vector<LineTime> lines;
  std::vector<VectorLoop> vector_loops;
  std::vector<std::string> notes;
  std::vector<bool> on_critical_path;  // By event id.
};

// For a launch that completed.
Explanation Explain(const timeline::Recording& recording, const timeline::Launch& launch);

std::string AsText(const Explanation& explanation, double clock_mhz);
std::string AsJson(const Explanation& explanation);

}  // namespace aicsim::explain
