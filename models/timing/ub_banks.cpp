#include "models/timing/ub_banks.h"

#include <algorithm>
#include <array>
#include <bit>

namespace aicsim::models {
namespace {

using isa::VectorStream;

bool ReadsDestination(isa::VectorOp op) {
  return op == isa::VectorOp::kAxpy || op == isa::VectorOp::kMulAddDst ||
         op == isa::VectorOp::kFusedMulAdd || op == isa::VectorOp::kFusedMulAddRelu;
}

// The narrower side of a cast needs its banks only every other cycle.
bool ChangesWidth(const isa::VectorWork& work) {
  return IsAnyOf(work.op, isa::VectorOp::kCast, isa::VectorOp::kCastToHalf) &&
         work.dst.blocks != work.src0.blocks;
}

// Reads of one block in one cycle merge.
bool SameBlocks(const VectorStream& a, const VectorStream& b) {
  return a.address == b.address && a.block_stride == b.block_stride &&
         a.repeat_stride == b.repeat_stride && a.blocks == b.blocks;
}

// The accesses of one cycle, counted by the port that serves them.
class PortLoad {
 public:
  PortLoad(const UbBanks& banks, bool port_per_bank)
      : group_mask_(banks.groups - 1),
        bank_shift_(std::countr_zero<uint64_t>(banks.bank_stride_bytes / isa::kBlockBytes)),
        banks_per_group_(banks.banks_per_group),
        port_per_bank_(port_per_bank) {}

  void Add(const VectorStream& stream, uint32_t repeat) {
    uint32_t block = stream.address / isa::kBlockBytes + repeat * stream.repeat_stride;
    const int blocks = stream.block_stride == 0 ? std::min<int>(stream.blocks, 1) : stream.blocks;
    uint32_t stripe = 0;
    uint32_t first_bank = 0;
    for (int i = 0; i < blocks; ++i, block += stream.block_stride) {
      if (block >> bank_shift_ != stripe) {
        stripe = block >> bank_shift_;
        first_bank = stripe % banks_per_group_ * kMaxBankGroups;
      }
      const uint32_t group = block & group_mask_;
      banks_ |= uint64_t{1} << (first_bank + group);
      cycles_ = std::max(cycles_, ++load_[port_per_bank_ ? first_bank + group : group]);
    }
  }

  int cycles() const { return cycles_; }
  uint64_t banks() const { return banks_; }

 private:
  uint32_t group_mask_;
  int bank_shift_;
  uint32_t banks_per_group_;
  bool port_per_bank_;
  std::array<uint8_t, size_t{kMaxBankGroups} * kMaxBanksPerGroup> load_{};
  uint8_t cycles_ = 0;
  uint64_t banks_ = 0;
};

struct Sources {
  std::array<VectorStream, 3> streams;
  int count = 0;
  bool read_together = false;

  void Add(const VectorStream& stream) {
    const auto same = [&](const VectorStream& other) {
      return read_together && SameBlocks(stream, other);
    };
    if (stream.blocks != 0 && std::none_of(streams.begin(), streams.begin() + count, same)) {
      streams[count++] = stream;
    }
  }
};

Cycles RepeatTime(const UbBanks& banks, const Sources& sources, const isa::VectorWork& work,
                  uint32_t repeat) {
  int read_cycles = 0;
  uint64_t banks_read = 0;
  const int at_once = banks.parallel_sources ? sources.count : 1;
  for (int first = 0; first < sources.count; first += at_once) {
    PortLoad reads(banks, banks.parallel_banks);
    for (int i = first; i < first + at_once; ++i) reads.Add(sources.streams[i], repeat);
    read_cycles += reads.cycles();
    banks_read |= reads.banks();
  }
  // The write trails the read by one repeat, which is why work in place does not conflict.
  PortLoad write(banks, false);
  write.Add(work.dst, repeat - 1);
  const int cycles = std::max(read_cycles, write.cycles());
  // A repeat that is slow already has a spare cycle for the write.
  const bool meet = cycles == 1 && !ChangesWidth(work) && (banks_read & write.banks()) != 0;
  return cycles + (meet ? banks.read_write_cycles : 0);
}

}  // namespace

BankTime RepeatBankTime(const UbBanks& banks, const isa::VectorWork& work) {
  Sources sources{.streams = {}, .read_together = banks.parallel_sources};
  sources.Add(work.src0);
  sources.Add(work.src1);
  if (ReadsDestination(work.op)) sources.Add(work.dst);

  Cycles best = banks.parallel_sources ? 1 : std::max(sources.count, 1);
  // The pattern returns once every stream has walked a whole number of turns round the groups.
  const auto turn = static_cast<uint32_t>(banks.groups * (banks.parallel_banks ? 2 : 1));
  uint32_t strides = turn;
  for (const VectorStream* stream : {&work.dst, &work.src0, &work.src1}) {
    if (stream->blocks == 0) continue;
    strides |= stream->repeat_stride;
    if (stream->blocks > 1 && stream->block_stride > 1) best = std::max(best, banks.strided_cycles);
  }
  const uint32_t period = std::clamp(work.repeats, 1U, turn >> std::countr_zero(strides));

  // One period from the middle stands for all, should a stream cross into another bank.
  const uint32_t first = std::max((work.repeats - std::min(period, work.repeats)) / 2, 1U);
  Cycles sum = 0;
  for (uint32_t repeat = first; repeat < first + period; ++repeat) {
    sum += std::max(best, RepeatTime(banks, sources, work, repeat));
  }
  return {sum / period, best, banks.partial_write_cycles};
}

}  // namespace aicsim::models
