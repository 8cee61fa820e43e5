#include "models/timing/vf/ub_access.h"

#include <algorithm>
#include <cmath>

namespace aicsim::models::vf {
namespace {

using isa::reg::LoadForm;
using isa::reg::Opcode;
using isa::reg::Step;
using isa::reg::StoreForm;

constexpr uint32_t kBlocks = isa::reg::kRegisterBytes / isa::kBlockBytes;

uint32_t BlocksOf(LoadForm form) {
  using enum LoadForm;
  if (isa::IsAnyOf(form, kBroadcast, kBlock, kElementToBlock)) return 1;
  if (isa::IsAnyOf(form, kUpsample, kUnPack)) return kBlocks / 2;
  if (form == kUnPack4) return kBlocks / 4;
  return form == kNormal ? kBlocks : 2 * kBlocks;
}

uint32_t BlocksOf(StoreForm form) {
  using enum StoreForm;
  if (form == kFirstElement) return 1;
  if (form == kPack) return kBlocks / 2;
  if (form == kPack4) return kBlocks / 4;
  return form == kNormal ? kBlocks : 2 * kBlocks;
}

uint32_t BlocksOf(const Step& step) {
  if (step.Has(isa::reg::kUsesAr)) return 0;
  switch (step.opcode) {
    case Opcode::kLoad:
      return BlocksOf(static_cast<LoadForm>(step.mode));
    case Opcode::kStore:
      return BlocksOf(static_cast<StoreForm>(step.mode));
    case Opcode::kLoadBlocks:
    case Opcode::kStoreBlocks:
      return step.count == 0 ? 1 : kBlocks;
    case Opcode::kLoadUnAlign:
      return kBlocks;
    case Opcode::kStoreUnAlign:
      return std::min(static_cast<uint32_t>(step.count) / isa::kBlockBytes, kBlocks);
    case Opcode::kGather:
    case Opcode::kGatherBlocks:
    case Opcode::kScatter:
      return 0;
    default:
      return 1;
  }
}

}  // namespace

void NoteAccess(const UbBanks& banks, const Step& step, Instruction& instruction) {
  const bool loads = ReadsUb(step.opcode);
  const bool is_strided = isa::IsAnyOf(step.opcode, Opcode::kLoadBlocks, Opcode::kStoreBlocks);
  const uint32_t blocks = BlocksOf(step);
  // A group reads from each of its banks at once, but writes to only one.
  std::array<uint8_t, size_t{kMaxBankGroups} * kMaxBanksPerGroup> rows{};
  const auto stripe = static_cast<uint32_t>(banks.bank_stride_bytes / isa::kBlockBytes);
  auto block = static_cast<uint32_t>(step.scalar / isa::kBlockBytes);
  for (uint32_t i = 0; i < blocks; ++i, block += is_strided ? step.count : 1) {
    const auto group = static_cast<uint32_t>(block & (banks.groups - 1));
    const uint32_t bank =
        block / stripe % static_cast<uint32_t>(banks.banks_per_group) * kMaxBankGroups + group;
    instruction.banks |= uint64_t{1} << bank;
    instruction.rows = std::max(instruction.rows, ++rows[loads ? bank : group]);
  }

  if (is_strided) {
    const double cycles = std::min<double>(std::ceil(banks.strided_cycles), UINT16_MAX);
    instruction.cycles = std::max(instruction.cycles, static_cast<uint16_t>(cycles));
  }
  if (blocks > kBlocks && loads) instruction.flags |= Instruction::kWide;
  if (blocks > kBlocks && !loads) instruction.cycles *= 2;
  if (loads && (is_strided || instruction.op == RegisterOp::kGather))
    instruction.flags |= Instruction::kAlone;
}

}  // namespace aicsim::models::vf
