// An oracle that shares no logic with the checker. A seeded program runs on several fillings of
// fresh memory: each output byte that differs must be reported, and few others may be.
#include <gtest/gtest.h>

#include <cstring>
#include <random>
#include <set>

#include "isa/cube/fixpipe.h"
#include "isa/cube/load_2d.h"
#include "isa/cube/load_3d.h"
#include "isa/cube/mmad.h"
#include "isa/errors.h"
#include "isa/transfer/data_copy.h"
#include "isa/transfer/fill.h"
#include "isa/transfer/nd2nz.h"
#include "isa/transfer/nd_dma.h"
#include "isa/vector/cast.h"
#include "isa/vector/compare_select.h"
#include "isa/vector/gather.h"
#include "isa/vector/modes.h"
#include "isa/vector/reduce.h"
#include "isa/vector/sort.h"
#include "isa/vector/transpose.h"
#include "isa/vector/two_results.h"
#include "sim/core_api.h"
#include "tests/support/test_device.h"

namespace aicsim::test {
namespace {

using namespace isa;
using namespace isa::vector;
using enum ElementType;
using Image = std::vector<uint8_t>;

constexpr uint32_t kArena = 4096;  // Of each memory. Offsets for gathers lie just above.
constexpr uint32_t kPlaces = 32;   // That offsets name. The first so many offsets all differ.
constexpr int kFillings = 8;

// Puts bytes in a memory without telling the checker, as an earlier kernel would have left them.
struct Leave {
  Pipe pipe;
  Operand at;
  const uint8_t* bytes;
  uint32_t count;

  void Describe(Description& description) const {
    description.name = "Leave";
    description.pipe = pipe;
  }
  void Execute(const Memories& memories) const { std::memcpy(memories.At(at), bytes, count); }
};

// Small floats of either width, so that sums and comparisons stay sensitive to their inputs.
Image Plausible(std::mt19937& random, size_t count) {
  Image bytes(count);
  for (size_t i = 0; i < count; ++i)
    bytes[i] = i % 2 == 0 ? random() : (0x3c + random() % 6) | (random() & 0x80);
  return bytes;
}

Image Garbage(int filling) {
  std::mt19937 random(filling);
  if (filling < 2) return Image(8 * kArena, filling == 0 ? 0 : 0xff);
  Image bytes = Plausible(random, 8 * kArena);
  if (filling % 2 == 0) std::ranges::generate(bytes, std::ref(random));
  return bytes;
}

class Program {
 public:
  Program(uint32_t seed, const Image& garbage, uint8_t* in, uint8_t* out, uint8_t* offsets)
      : random_(seed), garbage_(garbage), in_(Gm(in)), out_(Gm(out)), offsets_(Gm(offsets)) {}

  void OnVectorCore() {
    LeaveGarbage(Pipe::kVector, Memory::kUb, kArena);
    LeaveGarbage(Pipe::kVector, Memory::kSpr, kSprBytes);
    Run(DataCopy{.dst = kOffsets, .src = offsets_, .block_len = kArena / kBlockBytes});
    for (uint32_t block = 0; block < kArena / kBlockBytes; block += 8)
      Run(DataCopy{.dst = Ub() + block * kBlockBytes,
                   .src = in_ + block * kBlockBytes,
                   .block_len = Below(3) != 0 ? 8 : Below(8)});
    for (int done = 0; done < 6;) done += TryVector();
    Run(DataCopy{.dst = out_, .src = Ub(), .block_len = kArena / kBlockBytes - 16});
    while (!Try(DataCopyPad{.dst = out_ + 4 * Below(1000),
                            .src = InUb(),
                            .type = kU32,
                            .block_count = 1 + Below(3),
                            .block_bytes = 4 * Below(40),
                            .dst_gap = 4 * Below(9),
                            .store = AnyStore(kI32)})) {
    }
  }

  void OnCubeCore() {
    LeaveGarbage(Pipe::kMte2, Memory::kL1, kArena);
    LeaveGarbage(Pipe::kMte1, Memory::kL0a, kArena);
    LeaveGarbage(Pipe::kMte1, Memory::kL0b, kArena);
    LeaveGarbage(Pipe::kMte1, Memory::kBt, 256);
    LeaveGarbage(Pipe::kCube, Memory::kL0c, kArena);
    LeaveGarbage(Pipe::kFixpipe, Memory::kFb, 512);
    const ElementType type =
        Pick({kF16, kF16, kF32, kI8, kI8, core::Target().has().cube.int4 ? kI4 : kBf16});
    const ElementType sum = IsFloat(type) ? kF32 : kI32;
    Run(DataCopy{.dst = {.memory = Memory::kL1}, .src = in_, .block_len = 64 + Below(64)});
    for (int done = 0; done < 2;) done += TryIntoL1(type == kI4 ? kI8 : type);
    Try(DataCopy{.dst = {.memory = Memory::kBt},
                 .src = In(Memory::kL1),
                 .type = Pick({sum, sum, kF16}),
                 .block_len = 2});
    Try(DataCopy{.dst = {.memory = Memory::kFb},
                 .src = In(Memory::kL1),
                 .type = kU64,
                 .block_len = 1 + Below(2)});
    for (const Memory memory : {Memory::kL0a, Memory::kL0b}) {
      Run(Load2d{.dst = {.memory = memory},
                 .src = {.memory = Memory::kL1},
                 .repeats = Small(5),
                 .src_stride = 1});
      for (int done = 0; done < 2;) done += TryIntoL0(type, In(memory, 2 * kFractalBytes));
    }
    const uint16_t m = 1 + Below(32), n = 1 + Below(32);
    for (int done = 0; done < 2;) {
      using enum Mmad::Initial;
      done += Try(Mmad{.c = {.memory = Memory::kL0c},
                       .a = {.memory = Memory::kL0a},
                       .b = {.memory = Memory::kL0b},
                       .c_type = sum,
                       .a_type = type,
                       .b_type = type,
                       .initial = done == 0 ? Pick({kZero, kZero, kZero, kBias, kC}) : kC,
                       .m = m,
                       .n = n,
                       .k = static_cast<uint16_t>(1 + Below(384 / Bits(type)))});
    }
    using enum Fixpipe::Scaling;
    for (int done = 0; done < 2;) {
      const ElementType to = Pick({sum, sum, kF16, kI8});
      done += Try(Fixpipe{.dst = out_ + kBlockBytes * Below(32),
                          .src = {.memory = Memory::kL0c},
                          .dst_type = to,
                          .src_type = sum,
                          .layout = static_cast<Fixpipe::Layout>(Below(3)),
                          .scaling = Pick({kNone, kOneWord, kPerColumn}),
                          .m = 1 + Below(m),
                          .n = 1 + Below(n),
                          .src_stride = (m + 15U) / 16 * 16,
                          .dst_stride = Pick({32U, 48U, 1024U}),
                          .quant_word = QuantWord(0.01f, 0, true),
                          .quant_table = {.memory = Memory::kFb},
                          .store = AnyStore(to)});
    }
  }

  std::set<std::string> names;  // Of the instructions that ran.

 private:
  static constexpr Operand kOffsets = {.address = kArena, .memory = Memory::kUb};

  static Operand Gm(const uint8_t* pointer) {
    return {.address = reinterpret_cast<uintptr_t>(pointer)};
  }
  static Operand Ub() { return {.memory = Memory::kUb}; }
  uint32_t Below(uint32_t end) { return random_() % end; }
  uint8_t Small(uint32_t end) { return Below(end); }
  template <class T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }
  Operand In(Memory memory, uint32_t step = kBlockBytes) {
    return {.address = Below(kArena / step) * step, .memory = memory};
  }
  Operand InUb() { return In(Memory::kUb); }
  uint64_t LeftInRegister() const { return garbage_[1] * 0x0100010001000100; }
  StoreMode AnyStore(ElementType type) {
    return {{Below(3) == 0 ? AtomicOp::kAdd : AtomicOp::kNone, type}};
  }

  Repeats AnyRepeats() {
    if (Below(3) == 0) return Repeats::Counted(1 + Below(400));
    if (Below(2) == 0) return Repeats::Leading(1 + Below(128), 1 + Below(3));
    const auto word = [&] { return uint64_t{random_()} << 32 | Below(UINT32_MAX); };
    return {{word(), word()}, 1 + Below(3)};
  }
  Stream AnyStream(ElementType type, ElementType widest) {
    if (Below(3) != 0) return Stream::Packed(InUb(), Bits(type), LanesOf(widest));
    return Stream::Strided(InUb(), Bits(type), 1 + Below(2), Pick({0U, 8U, 9U, 16U}));
  }
  Input AnyInput(ElementType type) {
    return Below(3) == 0 ? Input::Scalar(Pick({0U, 3U, 0x3c00U}))
                         : Input::Of(AnyStream(type, type));
  }

  void LeaveGarbage(Pipe pipe, Memory memory, uint32_t bytes) {
    Run(Leave{pipe, {.memory = memory}, &garbage_[Index(memory) * kArena / 2], bytes});
  }

  template <class Instruction>
  void Run(const Instruction& instruction) {
    core::Issue(instruction);
    core::BarrierAll();
  }

  // Runs it if it is legal and stays in the arena.
  template <class Instruction>
  bool Try(const Instruction& instruction) {
    Description description;
    description.Reset(core::Target());
    try {
      instruction.Describe(description);
    } catch (const KernelFault&) {
      return false;
    }
    const auto strays = [&](const Access& access) {
      if (access.at.memory == Memory::kGm)
        return access.end() > (access.writes() ? out_ : in_).address + kArena;
      return access.end() >
             (access.begin() == kOffsets.address && !access.writes() ? 2 * kArena : kArena);
    };
    if (description.accesses.empty() || !description.warnings.empty() ||
        std::ranges::any_of(description.accesses, strays))
      return false;
    names.insert(description.name);
    Run(instruction);
    return true;
  }

  bool TryElementwise(ElementType type) {
    const auto function = static_cast<Function>(Below(Index(Function::kCopy) + 1));
    const ElementType result = Below(6) == 0 ? Pick({kF16, kF32, kI8}) : type;
    const ElementType widest = Wider(type, result);
    const bool shifts = function >= Function::kShiftLeft && function < Function::kAbs;
    const Input second = function >= Function::kAbs ? Input{}
                         : function >= Function::kAdds
                             ? Input::Scalar(shifts ? Below(16) : Pick({0U, 3U, 0x3c00U}))
                             : Input::Of(AnyStream(type, widest));
    return Try(Elementwise{
        function,
        result,
        type,
        {},
        false,
        AnyRepeats(),
        AnyStream(result, widest),
        function == Function::kDuplicate ? Input::Scalar(7) : Input::Of(AnyStream(type, widest)),
        second});
  }

  bool TryVector() {
    const ElementType type = Pick({kF16, kF16, kF32, kF32, kI16, kI32});
    switch (Below(19)) {
      case 0: {
        const ElementType to = Pick({kF16, kF32, kI32, kI8, kI4});
        const ElementType widest = Wider(type, to);
        return Try(Cast{to,
                        type,
                        Pick({Rounding::kNone, Rounding::kRint}),
                        {},
                        AnyRepeats(),
                        AnyStream(to, widest),
                        AnyStream(type, widest)});
      }
      case 1: {
        const bool is_set = Below(2) == 0;
        return Try(Dequantize{.deq_scale = is_set ? 0x1c00 : LeftInRegister(),
                              .repeats = AnyRepeats(),
                              .dst = AnyStream(kF16, kI32),
                              .src0 = AnyStream(kI32, kI32),
                              .scale_is_set = is_set});
      }
      case 2:
        return Try(Compare{type, static_cast<Comparison>(Below(6)), AnyRepeats(),
                           Below(3) == 0 ? kCompareMask : InUb(), Input::Of(AnyStream(type, type)),
                           AnyInput(type)});
      case 3:
        return Try(Select{type, Pick({Select::Bits::kConsecutive, Select::Bits::kSameEachRepeat}),
                          AnyRepeats(), Below(3) == 0 ? kCompareMask : InUb(),
                          AnyStream(type, type), Input::Of(AnyStream(type, type)), AnyInput(type)});
      case 4:
        return Try(Below(2) == 0 ? MoveCompareMask{"SetCmpMask", kCompareMask, InUb()}
                                 : MoveCompareMask{"GetCmpMask", InUb(), kCompareMask});
      case 5:
        return Try(Reduce{"Reduce", type, static_cast<Reduction>(Below(3)),
                          Pick({Group::kBlock, Group::kRepeat, Group::kPair}),
                          static_cast<ExtremeOrder>(Below(4)), false, AnyRepeats(), InUb(),
                          1 + Below(2), AnyStream(type, type)});
      case 6:
        return Try(Brcb{type, 1 + Below(3), AnyStream(type, type), InUb()});
      case 7: {
        Operand table = Ub() + kBlockBytes * Below(32);
        table.extent = kArena / 4;
        const auto form = static_cast<Gather::Form>(Below(3));
        const Repeats repeats =
            form == Gather::Form::kScatter ? Repeats::Counted(1 + Below(kPlaces)) : AnyRepeats();
        return Try(Gather{form, type, repeats,
                          Stream::Packed(Ub() + table.address + kBlockBytes * (kPlaces + Below(64)),
                                         Bits(type), LanesOf(type)),
                          table, kOffsets});
      }
      case 8: {
        // Only running it would show whether an overlap is legal, so there is none.
        const Operand dst = Ub() + kBlockBytes * Below(32);
        const auto above = [&] { return dst + kBlockBytes * (32 + Below(64)); };
        return Try(GatherMask{type, Small(8), 1 + Below(128), 1 + Below(2), dst,
                              Stream::Strided(above(), Bits(type), 1, 16),
                              Below(2) == 0 ? Stream{} : Stream::Strided(above(), 1, 1, Below(2))});
      }
      case 9:
        return Try(Sort32{type, 1 + Small(2), InUb(), InUb(), InUb()});
      case 10:
        return Try(MergeSort{type,
                             Below(2) == 0,
                             Pick<uint16_t>({3, 7}),
                             {Small(12), Small(12), Small(12)},
                             1,
                             InUb(),
                             {InUb(), InUb(), InUb()}});
      case 11:
        return Try(Transpose{.dst = InUb(), .src = InUb()});
      case 12: {
        TransDataTo5Hd transpose{.type = type, .repeat_times = 1};
        for (uint32_t i = 0, first = InUb().address; i < TransDataTo5Hd::kBlocks; ++i) {
          transpose.dst[i] = first + i * kBlockBytes;
          transpose.src[i] = InUb().address;
        }
        return Try(transpose);
      }
      case 13:
        return Try(TwoResults{static_cast<TwoResultForm>(Below(3)), type, 2 * Below(40), true,
                              InUb(), InUb(), InUb(), InUb()});
      case 14: {
        const bool is_set = Below(2) == 0;
        return Try(DataCopyPad{.dst = InUb(),
                               .src = in_ + 4 * Below(900),
                               .type = type,
                               .block_count = 1 + Below(3),
                               .block_bytes = 4 * Below(30),
                               .src_gap = 4 * Below(5),
                               .dst_gap = Below(2),
                               .left_padding = Below(2),
                               .right_padding = Below(2),
                               .pad_value = is_set ? 5 : LeftInRegister(),
                               .pad_value_is_set = is_set});
      }
      case 15:
        return Try(
            NdDma{InUb(),
                  in_ + 4 * Below(900),
                  type,
                  Below(2) == 0,
                  9,
                  {{1 + Below(3), 1, 1 + Below(9), Below(2), Below(2)}, {40, 16, 1 + Below(4)}}});
      default:
        return TryElementwise(type);
    }
  }

  bool TryIntoL1(ElementType type) {
    if (Below(3) == 0)
      return Try(Fill{In(Memory::kL1), kF16, 0, 1 + Below(8), 1 + Below(16), Below(3)});
    return Try(Nd2Nz{.dst = In(Memory::kL1),
                     .src = in_ + 4 * Below(900),
                     .type = type,
                     .column_major = Below(4) == 0,
                     .rows = 1 + Below(20),
                     .columns = 1 + Below(40),
                     .src_stride = 40,
                     .dst_piece_stride = 32,
                     .dst_row_stride = 1});
  }

  bool TryIntoL0(ElementType type, const Operand& dst) {
    const Operand src = In(Memory::kL1);
    switch (Below(4)) {
      case 0:
        return Try(Load2d{dst, src, type, Below(2) == 0, false, 0, Small(3), 1, Small(2)});
      case 1:
        return Try(Load2dV2{dst, src, type, Below(2) == 0, 0, 0, Small(3), Small(3), 2, 2});
      case 2:
        return Try(LoadTransposed{dst, src, type, 0, 1, 1});
      default: {
        const bool is_set = Below(4) != 0;
        const uint16_t c0 = 256 / Bits(type);
        return Try(Load3d{.dst = dst,
                          .src = src,
                          .type = type,
                          .channels = c0,
                          .m_extension = Small(20),
                          .k_extension = static_cast<uint16_t>(c0 * (1 + Below(2))),
                          .along_width = {Pick<uint16_t>({1, 2})},
                          .along_height = {Pick<uint16_t>({1, 2})},
                          .image = {4, 5, Small(2), Small(2), Small(2), 0},
                          .pad_value = is_set ? 0
                                              : static_cast<uint32_t>(
                                                    LeftInRegister() >> (Bits(type) == 4 ? 12 : 8) &
                                                    (Bits(type) == 4 ? 15 : UINT32_MAX)),
                          .pad_value_is_set = is_set});
      }
    }
  }

  std::mt19937 random_;
  const Image& garbage_;
  Operand in_, out_, offsets_;
};

struct Tally {
  size_t differing = 0;
  size_t reported = 0;
  size_t missed = 0;
  std::set<std::string> names;
};

class Oracle {
 public:
  Oracle(const char* platform, models::KernelType type) : device_(platform), type_(type) {
    for (int filling = 0; filling < kFillings; ++filling) garbage_.push_back(Garbage(filling));
    std::vector<uint32_t> offsets(kArena / sizeof(uint32_t));
    for (size_t i = 0; i < offsets.size(); ++i)
      offsets[i] = (i * 13 + i / kPlaces) % kPlaces * kBlockBytes;
    offsets_ = reinterpret_cast<uint8_t*>(device_.Upload(offsets));
  }

  void Judge(uint32_t seed, Tally& tally) {
    std::vector<bool> differs(kArena), reported(kArena);
    Image first;
    std::string names;
    for (const Image& garbage : garbage_) {
      std::mt19937 random(seed);
      uint8_t* in = PartlyWritten(random, garbage);
      uint8_t* out = PartlyWritten(random, garbage);
      Program program(seed, garbage, in, out, offsets_);
      device_.Run(type_, [&] {
        type_ == models::KernelType::kCube ? program.OnCubeCore() : program.OnVectorCore();
      });
      if (first.empty()) {
        first = device_.Download(out, kArena);
        for (uint32_t i = 0; i < kArena; ++i) {
          device_.findings() = {};
          device_.NoteHostRead(out + i, 1);
          reported[i] = !device_.findings().all().empty();
        }
        for (const std::string& name : program.names) names += " " + name;
        tally.names.merge(program.names);
      }
      for (uint32_t i = 0; i < kArena; ++i) {
        if (out[i] != first[i]) differs[i] = true;
      }
      device_.Free(in);
      device_.Free(out);
    }
    size_t missed = 0;
    for (uint32_t i = 0; i < kArena; ++i) {
      tally.differing += differs[i];
      tally.reported += reported[i];
      if (differs[i] && !reported[i] && missed++ == 0)
        ADD_FAILURE() << "seed " << seed << ", byte " << i << ", after" << names;
    }
    tally.missed += missed;
  }

 private:
  // With a few holes, and a stretch of zeros.
  uint8_t* PartlyWritten(std::mt19937& random, const Image& garbage) {
    auto* memory = static_cast<uint8_t*>(device_.Allocate(kArena));
    std::memcpy(memory, &garbage[random() % 4 * kArena], kArena);
    Image values = Plausible(random, kArena);
    std::fill_n(&values[random() % (kArena - 512)], 512, 0);
    for (uint32_t at = 0; at < kArena; at += 4 * (random() % 8)) {
      const uint32_t bytes = std::min<uint32_t>(4 * (random() % 512), kArena - at);
      device_.CopyToDevice(memory + at, values.data() + at, bytes);
      at += bytes;
    }
    return memory;
  }

  TestDevice device_;
  models::KernelType type_;
  std::vector<Image> garbage_;
  uint8_t* offsets_ = nullptr;
};

// Some reported bytes are bound to stay the same, such as the top of an index, a saturated result
// or a comparison that no filling happens to turn.
void ExpectAgreement(const char* platform, models::KernelType type, size_t least_names) {
  Oracle oracle(platform, type);
  Tally tally;
  for (uint32_t seed = 0; seed < 200; ++seed) oracle.Judge(seed, tally);
  const size_t needless = tally.reported - (tally.differing - tally.missed);
  std::printf(
      "%s: %zu bytes differ, %zu are missed, %zu of %zu reported never differ, %zu instructions\n",
      platform, tally.differing, tally.missed, needless, tally.reported, tally.names.size());
  EXPECT_GE(tally.names.size(), least_names);
  EXPECT_GT(tally.differing, 40000);
  EXPECT_LT(needless, tally.reported / 5);
}

TEST(Fillings, VectorCore) {
  ExpectAgreement(k2201, models::KernelType::kVector, 40);
  ExpectAgreement(k3510, models::KernelType::kVector, 50);
}

TEST(Fillings, CubeCore) {
  ExpectAgreement(k2201, models::KernelType::kCube, 6);
  ExpectAgreement(k3510, models::KernelType::kCube, 6);
}

}  // namespace
}  // namespace aicsim::test
