#include "sim/msprof/spelling.h"

#include <fmt/core.h>

#include <cctype>

namespace aicsim::msprof {

using models::EventKind;

const Lane& LaneOf(isa::Pipe pipe) {
  static constexpr Lane kLanes[isa::kPipeCount] = {{"SCALAR", 1, 10, "startup"},
                                                   {"MTE2", 6, 60, "thread_state_iowait"},
                                                   {"MTE1", 3, 50, "thread_state_running"},
                                                   {"CUBE", 4, 40, "background_memory_dump"},
                                                   {"FIXP", 5, 80, "thread_state_unknown"},
                                                   {"VECTOR", 7, 30, "cq_build_failed"},
                                                   {"MTE3", 8, 70, "rail_response"}};
  return kLanes[isa::Index(pipe)];
}

const Lane& LaneOf(const timeline::Operation& operation) {
  static constexpr Lane kLoadsAndStores{"SCALARLDST", 10, 20, "startup"};
  static constexpr Lane kAll{"ALL", 11, 100, "startup"};
  if (operation.kind == EventKind::kBarrierAll) return kAll;
  const bool is_access =
      operation.kind != EventKind::kInstruction && timeline::IsWork(operation.kind);
  return is_access ? kLoadsAndStores : LaneOf(operation.pipe);
}

std::string InstructionName(const timeline::Operation& operation) {
  if (operation.kind == EventKind::kSetFlag) return "SET_FLAG";
  if (operation.kind == EventKind::kWaitFlag) return "WAIT_FLAG";
  if (timeline::IsBarrier(operation.kind)) return "BAR";
  if (std::holds_alternative<isa::CubeWork>(operation.work)) return "MMAD";
  if (operation.function != nullptr) return "VF";
  const auto* vector = std::get_if<isa::VectorWork>(&operation.work);
  if (vector == nullptr) return operation.name;
  std::string name = Name(vector->op);
  name = name.substr(0, name.find('_'));  // The forms of an instruction share its name.
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  return name;
}

std::string Detail(const timeline::Operation& operation) {
  if (operation.kind != EventKind::kSetFlag && operation.kind != EventKind::kWaitFlag) {
    return operation.Detail();
  }
  const auto name = [](isa::Pipe pipe) {
    return pipe == isa::Pipe::kVector ? "VEC" : LaneOf(pipe).name;
  };
  return fmt::format("PIPE:{},TRIGGERPIPE:{},FLAGID:{},", name(operation.flag.from),
                     name(operation.flag.to), operation.flag.id);
}

std::pair<models::Cycles, models::Cycles> SpanOf(const timeline::Record& record) {
  if (timeline::IsWork(record.kind)) return {record.start, record.end()};
  if (timeline::IsSignal(record.kind)) return {record.start, record.start + 1};
  return {record.ready(), record.end()};
}

std::string Cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return cell.append(text);
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return '"' + cell + '"';
}

}  // namespace aicsim::msprof
