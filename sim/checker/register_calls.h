// A vector function is one event, but each of its accesses has a call and a line of its own.
#pragma once

#include "isa/instruction.h"
#include "isa/reg/function.h"
#include "models/observer.h"

namespace aicsim::sim {

// Null for any other event.
inline const isa::reg::VectorFunction* FunctionOf(const models::Event& event) {
  return std::holds_alternative<isa::RegisterWork>(event.description->work)
             ? static_cast<const isa::reg::VectorFunction*>(event.instruction)
             : nullptr;
}

// `access` is one of the event's.
inline const isa::reg::FunctionFootprint::Source& SourceOf(const models::Event& function,
                                                           const isa::Access& access) {
  return FunctionOf(function)->footprint().sources[&access - function.description->accesses.data()];
}

inline isa::reg::Call CallOf(const models::Event& event, const isa::Access& access) {
  if (FunctionOf(event) == nullptr) [[likely]]
    return {event.description->name, event.site};
  return SourceOf(event, access).call;
}

// Where the register that the description calls `unset` is used.
inline models::SiteId SiteOfUnset(const models::Event& event) {
  const isa::reg::VectorFunction* function = FunctionOf(event);
  return function != nullptr ? function->function->plan.uses_unset->site : event.site;
}

}  // namespace aicsim::sim
