#include "kernels/api/intrinsics/vector/registers.h"

#include "isa/registers.h"
#include "isa/vector/compare_select.h"
#include "kernels/api/ascendc/vector/control.h"
#include "kernels/api/ascendc/vector/gather.h"
#include "kernels/api/ascendc/vector/issue.h"
#include "kernels/api/intrinsics/vector/issue.h"

namespace aicsim::intrinsics::vector {
namespace {

struct AddressRegisters {
  static constexpr size_t kCount = VA7 + 1;
  uint32_t addresses[kCount * kAddressesPerRegister] = {};
  bool is_set[kCount] = {};
};

}  // namespace

void SetCounterMode(bool on) { on ? AscendC::SetMaskCount() : AscendC::SetMaskNorm(); }
void SetMask(uint64_t high, uint64_t low) { ascendc::SetMaskBits(high, low); }
void SetDeqScale(uint64_t bits) { ascendc::vector::WriteDeqScale(bits); }

void SetAddresses(ub_addr8_t name, const uint64_t* addresses) {
  ascendc::vector::RequireRange("set_va_reg_sb", "the register", name, VA0, VA7);
  auto& registers = core::BlockState<AddressRegisters>();
  registers.is_set[name] = true;
  for (size_t i = 0; i < kAddressesPerRegister; ++i)
    registers.addresses[size_t{name} * kAddressesPerRegister + i] =
        static_cast<uint32_t>(addresses[i]);
}

void LoadAddresses(ub_addr8_t name, const void* list, vpart_t part) {
  if (!Begin("vld_va_reg")) return;
  uint64_t addresses[kAddressesPerRegister];
  // The chip's vector pipe reads the list, so whatever it can see must be visible here.
  ascendc::OrderPipes(AscendC::HardEvent::V_S);
  for (size_t i = 0; i < kAddressesPerRegister; ++i) {
    core::Load(UbAt(list) + (part * sizeof(addresses) + i * sizeof(uint64_t)), &addresses[i],
               sizeof(uint64_t));
  }
  SetAddresses(name, addresses);
}

const uint32_t* AddressList(const char* name, uint8_t first) {
  ascendc::vector::RequireRange(name, "the address register", first, VA0, VA6);
  const auto& registers = core::BlockState<AddressRegisters>();
  if (!registers.is_set[first] || !registers.is_set[first + 1]) {
    ascendc::Stop(isa::FaultKind::kState, "call set_va_reg_sb for both",
                  "{}: a list is VA{} and VA{}, but the kernel has not set both", name, first,
                  first + 1);
  }
  return registers.addresses + size_t{first} * kAddressesPerRegister;
}

void WriteCompareMask(const void* src) {
  constexpr const char* kName = "set_cmpmask";
  if (!Begin(kName)) return;
  Issue(isa::vector::MoveCompareMask{kName, isa::vector::kCompareMask, UbAt(src)});
}

void ReadCompareMask(void* dst) {
  constexpr const char* kName = "get_cmpmask";
  if (!Begin(kName)) return;
  Issue(isa::vector::MoveCompareMask{kName, UbAt(dst), isa::vector::kCompareMask});
}

int64_t Read(Result result) {
  using namespace isa::vector;
  constexpr isa::Operand kPlaces[] = {kAccumulator, kExtreme, kMergedCounts};
  if (result == Result::kKeptCount) return static_cast<int64_t>(ascendc::vector::ReadKeptCount());
  int64_t value = 0;
  if (ascendc::vector::OnCubeCore()) return value;
  core::Load(kPlaces[isa::Index(result)], &value,
             result == Result::kAccumulator ? sizeof(float) : sizeof(value));
  return value;
}

}  // namespace aicsim::intrinsics::vector
