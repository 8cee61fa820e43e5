// Follows never-written data through the instructions of one launch.
//
// Padding is often garbage on purpose, so reading it is no fault in itself. Copies, elementwise
// operations and reductions carry it byte for byte. Any other instruction gives an undefined
// result only if a whole operand is undefined.
#pragma once

#include <array>
#include <vector>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "models/observer.h"
#include "sim/checker/undefined_gm.h"

namespace aicsim::sim {

class UndefinedFlow {
 public:
  UndefinedFlow(const models::GlobalMemory& gm, UndefinedGm& in_gm, models::Findings& findings)
      : gm_(gm), in_gm_(in_gm), findings_(findings) {}

  void BeginLaunch(size_t cores, const std::string& kernel);
  // On-chip memories carry nothing reliable from one block to the next.
  void Forget(models::CoreId core);

  void OnInstruction(const models::Event& event);
  void OnClobber(const models::Event& event);
  void OnScalarAccess(const models::Event& event, bool is_poll);

 private:
  using Gm = UndefinedGm::Contents;
  using Piece = UndefinedBytes::Piece;

  Gm& GmAt(uint64_t address) { return in_gm_.Of(*gm_.Find(address)); }
  UndefinedBytes& BytesOf(models::CoreId core, const isa::Access& access);
  bool MayBeUndefined(models::CoreId core, const isa::Access& access);
  template <class Visit>
  void ForEachUndefined(models::CoreId core, const isa::Access& access, isa::ByteRange burst,
                        Visit&& visit);
  void Define(models::CoreId core, const isa::Access& access);
  void Follow(const models::Event& event);
  void Trace(const models::Event& event, const char* operand, uint64_t result_bytes);
  void MarkResult(const models::Event& event);

  const models::GlobalMemory& gm_;
  UndefinedGm& in_gm_;
  models::Findings& findings_;
  std::string kernel_;
  std::vector<std::array<UndefinedBytes, isa::kMemoryCount>> on_chip_;
  std::vector<Piece> of_operand_;  // Offsets along an operand's bursts, laid end to end.
  std::vector<Piece> of_result_;
};

}  // namespace aicsim::sim
