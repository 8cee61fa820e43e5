// How the vendor's files spell pipes, instructions, spans and cells.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "sim/timeline/operation.h"

namespace aicsim::msprof {

inline constexpr const char* kNotModelled = "NA";

struct Lane {
  const char* name;
  int sort_index;
  int process;  // In a core's own trace.
  const char* color;
};

const Lane& LaneOf(isa::Pipe pipe);
const Lane& LaneOf(const timeline::Operation& operation);

// Such as "VADD" or "WAIT_FLAG". A transfer keeps its API's name.
std::string InstructionName(const timeline::Operation& operation);
std::string Detail(const timeline::Operation& operation);

// A set lasts one cycle, and a wait or barrier spans its stall.
std::pair<models::Cycles, models::Cycles> SpanOf(const timeline::Record& record);

// Bare, as the vendor writes cells, unless a reader would split it or run it as a formula.
std::string Cell(std::string_view text);

}  // namespace aicsim::msprof
