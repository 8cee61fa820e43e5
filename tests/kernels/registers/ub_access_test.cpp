// The loads and stores of registers against plain loops over bytes, and loops of them against the
// same steps taken one by one.
#include <gmock/gmock.h>

#include <cstring>
#include <random>

#include "isa/reg/function.h"
#include "isa/vector/arithmetic.h"
#include "sim/core_api.h"
#include "sim/vector_function.h"
#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace isa::reg;
using enum ElementType;
using enum Opcode;
using testing::HasSubstr;

constexpr uint32_t kTo = 0;
constexpr uint32_t kFrom = kAreaBytes;
constexpr uint32_t kIndices = 2 * kAreaBytes;
constexpr Area kAll = {0, kU8};

ElementType TypeOf(uint32_t width) {
  return width == 1 ? kU8 : width == 2 ? kU16 : width == 4 ? kU32 : kU64;
}
uint8_t Code(auto value) { return static_cast<uint8_t>(value); }

Value Make(const Operation& operation, Value* second = nullptr) {
  Value result;
  core::Record("Make", operation, &result, second);
  return result;
}
Value Load(uint64_t address) { return Make({.opcode = kLoad, .scalar = address}); }
Value LoadMask(uint64_t address) { return Make({.opcode = kLoadMask, .scalar = address}); }
Operation Under(Value mask, Operation operation) {
  operation.flags |= kMasked;
  operation.mask = mask;
  return operation;
}
void Store(uint64_t address, Value data) {
  core::Record("Store", {.opcode = kStore, .scalar = address, .sources = {data}});
}
Value Leading(uint32_t width, uint32_t count) {
  return Make({.opcode = kMaskLeading, .type = TypeOf(width), .scalar = count});
}
Value Add(Value a, Value b) {
  return Make({.opcode = kArithmetic,
               .type = kU32,
               .mode = Code(isa::vector::Arithmetic::kAdd),
               .sources = {a, b}});
}
void Barrier() {
  core::Record(
      "Barrier",
      {.opcode = kBarrier, .mode = Code(Traffic::kVectorAll), .part = Code(Traffic::kVectorAll)});
}

class UbAccess : public testing::Test {
 protected:
  UbAccess() {
    for (uint32_t area = 0; area < 3; ++area) bench_.Fill({area * kAreaBytes, kU8}, 0, 255);
  }

  uint8_t Byte(uint32_t address) const { return static_cast<uint8_t>(bench_.Get(kAll, address)); }
  bool Bit(uint32_t address, uint32_t bit) const { return Byte(address + bit / 8) >> bit % 8 & 1; }
  void ExpectBytes(uint32_t to, uint32_t count, const std::function<int(uint32_t)>& value) {
    for (uint32_t i = 0; i < count; ++i) bench_.Expect(kAll, to + i, value(i));
  }
  void ExpectCopy(uint32_t to, uint32_t from, uint32_t count) {
    ExpectBytes(to, count, [&](uint32_t i) { return Byte(from + i); });
  }
  void ExpectBits(uint32_t to, uint32_t bytes, const std::function<bool(uint32_t)>& bit) {
    ExpectBytes(to, bytes, [&](uint32_t i) {
      int byte = 0;
      for (uint32_t j = 0; j < 8; ++j) byte |= bit(8 * i + j) << j;
      return byte;
    });
  }
  static std::function<void()> InFunction(const std::function<void()>& body) {
    return [=] {
      core::BeginVectorFunction();
      body();
      core::EndVectorFunction();
    };
  }
  void Check(const std::function<void()>& body) { bench_.Check(kAll, InFunction(body)); }
  std::string Try(const std::function<void()>& body) { return bench_.Try(InFunction(body)); }

  // `source_of` gives the element that goes into each element of the results, or -1 for a zero.
  void CheckLoad(LoadForm form, uint32_t width, uint32_t offset, int (*source_of)(int, int)) {
    SCOPED_TRACE(testing::Message() << "form " << int{Code(form)} << ", width " << width);
    const bool has_two = form >= LoadForm::kDeInterleave;
    ExpectBytes(kTo, has_two ? 512 : 256, [&](uint32_t i) {
      const int element = source_of(static_cast<int>(i / width), static_cast<int>(32 / width));
      return element < 0 ? 0 : Byte(kFrom + offset + element * width + i % width);
    });
    Check([=] {
      Value second;
      Store(kTo, Make({.opcode = kLoad,
                       .type = TypeOf(width),
                       .mode = Code(form),
                       .scalar = kFrom + offset},
                      has_two ? &second : nullptr));
      if (has_two) Store(kTo + 256, second);
    });
  }

  UbBench bench_{k3510};
};

TEST_F(UbAccess, LoadForms) {
  using enum LoadForm;
  for (const uint32_t width : {1, 2, 4}) {
    CheckLoad(kNormal, width, 32, [](int i, int) { return i; });
    CheckLoad(kBroadcast, width, 3 * width, [](int, int) { return 0; });
    CheckLoad(kBlock, width, 64, [](int i, int block) { return i % block; });
    CheckLoad(kElementToBlock, width, 8 * width, [](int i, int block) { return i / block; });
    CheckLoad(kUpsample, width, 32, [](int i, int) { return i / 2; });
    CheckLoad(kDownsample, width, 32, [](int i, int) { return 2 * i; });
    CheckLoad(kUnPack, width, 32, [](int i, int) { return i % 2 == 0 ? i / 2 : -1; });
    CheckLoad(LoadForm::kDeInterleave, width, 32,
              [](int i, int block) { return i % (8 * block) * 2 + i / (8 * block); });
    CheckLoad(kDeInterleaveBlocks, width, 32, [](int i, int block) {
      return (i / block % 8 * 2 + i / block / 8) * block + i % block;
    });
  }
  CheckLoad(kUnPack4, 1, 32, [](int i, int) { return i % 4 == 0 ? i / 4 : -1; });
}

TEST_F(UbAccess, StoresObeyTheLowestBitOfEachElement) {
  using enum StoreForm;
  for (const auto [form, width, kept] :
       std::initializer_list<std::tuple<StoreForm, int, int>>{{kNormal, 1, 1},
                                                              {kNormal, 2, 2},
                                                              {kNormal, 4, 4},
                                                              {kNormal, 8, 8},
                                                              {kPack, 2, 1},
                                                              {kPack, 4, 2},
                                                              {kPack, 8, 4},
                                                              {kPack4, 4, 1}}) {
    for (const bool is_from_data : {false, true}) {
      bench_.Fill({kFrom, kU8}, 0, 255);
      for (int lane = 0; lane < 256 / width; ++lane) {
        if (is_from_data ? Bit(kIndices, lane * width) : lane < 21)
          ExpectCopy(kTo + 32 + lane * kept, kFrom + lane * width, kept);
      }
      const Operation store = {kStore, TypeOf(width), TypeOf(width), Code(form), 0, 0, 0, kTo + 32};
      const uint32_t lane_bytes = width;
      Check([=] {
        Operation masked =
            Under(is_from_data ? LoadMask(kIndices) : Leading(lane_bytes, 21), store);
        masked.sources[0] = Load(kFrom);
        core::Record("Store", masked);
      });
    }
  }
}

TEST_F(UbAccess, FirstElementAndInterleavingIgnoreTheMask) {
  for (const uint32_t width : {1, 2, 4}) {
    ExpectCopy(kTo + 3 * width, kFrom, width);
    ExpectBytes(kTo + 64, 512, [&](uint32_t i) {
      return Byte(kFrom + i / width % 2 * 256 + i / width / 2 * width + i % width);
    });
    Check([=] {
      const auto store = [=](StoreForm form, uint64_t to, Value a, Value b) {
        core::Record("Store", Under(Leading(1, 0), {.opcode = kStore,
                                                    .type = TypeOf(width),
                                                    .mode = Code(form),
                                                    .scalar = to,
                                                    .sources = {a, b}}));
      };
      store(StoreForm::kFirstElement, kTo + 3 * width, Load(kFrom), {});
      store(StoreForm::kInterleave, kTo + 64, Load(kFrom), Load(kFrom + 256));
    });
  }
}

TEST_F(UbAccess, BlocksLoadWholeAndStoreByElement) {
  ExpectBytes(kTo, 256,
              [&](uint32_t i) { return i < 96 ? Byte(kFrom + i / 32 * 160 + i % 32) : 0; });
  for (uint32_t i = 0; i < 17; ++i)
    ExpectCopy(kTo + 512 + i / 8 * 96 + i % 8 * 4, kFrom + 4 * i, 4);
  Check([] {
    const Value mask = Leading(4, 17);
    Store(kTo,
          Make(Under(mask, {.opcode = kLoadBlocks, .type = kU32, .count = 5, .scalar = kFrom})));
    core::Record("Store", Under(mask, {.opcode = kStoreBlocks,
                                       .type = kU32,
                                       .count = 3,
                                       .scalar = kTo + 512,
                                       .sources = {Load(kFrom)}}));
  });
}

TEST_F(UbAccess, InactiveBlocksMayLieOutsideUb) {
  const auto load = [](uint32_t lanes) {
    return [=] {
      Store(kTo,
            Make(Under(Leading(4, lanes),
                       {.opcode = kLoadBlocks, .type = kU32, .count = 30000, .scalar = kFrom})));
    };
  };
  EXPECT_EQ(Try(load(8)), "");
  EXPECT_THAT(Try(load(9)), HasSubstr("error out_of_bounds: Make: reads UB [0xf0600, 0xf0620)"));
}

TEST_F(UbAccess, GatherAndScatter) {
  for (const auto& [element, index_width] : std::initializer_list<std::pair<uint32_t, uint32_t>>{
           {1, 2}, {2, 2}, {4, 4}, {8, 4}, {8, 8}}) {
    const uint32_t lane_bytes = std::max(element, index_width);
    const Area indices = {kIndices, TypeOf(index_width)};
    const auto index_of = [](uint32_t lane) { return lane * 37 % 401; };
    for (uint32_t lane = 0; lane < 128; ++lane)
      bench_.Set(indices, lane, lane < 29 ? index_of(lane) : 65535);
    ExpectBytes(kTo, 256, [&, element = element](uint32_t i) {
      const uint32_t lane = i / lane_bytes;
      return lane < 29 && i % lane_bytes < element
                 ? Byte(kFrom + index_of(lane) * element + i % lane_bytes)
                 : 0;
    });
    for (uint32_t lane = 0; lane < 29; ++lane)
      ExpectCopy(kTo + 256 + index_of(lane) * element, kFrom + lane * lane_bytes, element);
    Check([=, element = element] {
      const Value mask = Leading(lane_bytes, 29);
      const Value chosen = Load(kIndices);
      Store(kTo, Make(Under(mask, {kGather,
                                   TypeOf(lane_bytes),
                                   indices.type,
                                   Code(element),
                                   0,
                                   0,
                                   0,
                                   kFrom,
                                   {chosen}})));
      core::Record("Scatter", Under(mask, {kScatter,
                                           TypeOf(element),
                                           indices.type,
                                           0,
                                           0,
                                           0,
                                           0,
                                           kTo + 256,
                                           {Load(kFrom), chosen}}));
    });
  }
}

TEST_F(UbAccess, GatherBlocksTakesAMaskBitForEachIndex) {
  const auto gather = [] {
    Store(kTo, Make(Under(Leading(4, 6),
                          {kGatherBlocks, kU16, kU32, 0, 0, 0, 0, kFrom, {Load(kIndices)}})));
  };
  for (uint32_t i = 0; i < 8; ++i) bench_.Set({kIndices, kU32}, i, (20 - 3 * i % 7) * 32);
  ExpectBytes(kTo, 256, [&](uint32_t i) {
    return i < 6 * 32 ? Byte(kFrom + (20 - 3 * (i / 32) % 7) * 32 + i % 32) : 0;
  });
  Check(gather);
  bench_.Set({kIndices, kU32}, 2, 48);
  EXPECT_THAT(Try(gather), HasSubstr("error misaligned: Make: index 2 is 48"));
  bench_.Set({kIndices, kU32}, 2, 1 << 20);
  EXPECT_THAT(Try(gather), HasSubstr("error out_of_bounds"));
}

TEST_F(UbAccess, Masks) {
  ExpectCopy(kTo, kFrom, 32);
  ExpectBits(kTo + 32, 32, [&](uint32_t i) { return Bit(kFrom + 16, i / 2); });
  ExpectBits(kTo + 64, 32, [&](uint32_t i) { return Bit(kFrom, 2 * i); });
  ExpectBits(kTo + 112, 16, [&](uint32_t i) { return Bit(kFrom, 2 * i); });
  ExpectBits(kTo + 136, 40, [&](uint32_t i) { return Bit(kFrom, 4 * i); });
  Check([] {
    using enum MaskForm;
    const auto move = [](MaskForm load, uint64_t from, MaskForm store, uint64_t to) {
      const Value mask = Make({.opcode = kLoadMask, .mode = Code(load), .scalar = from});
      core::Record("Store",
                   {.opcode = kStoreMask, .mode = Code(store), .scalar = to, .sources = {mask}});
    };
    move(kNormal, kFrom, kNormal, kTo);
    move(kUpsample, kFrom + 16, kNormal, kTo + 32);
    move(kDownsample, kFrom, kNormal, kTo + 64);
    move(kNormal, kFrom, kPack, kTo + 112);
    Value carry;
    for (uint32_t i = 0; i < 5; ++i) {
      carry = Make({.opcode = kStoreMaskUnAlign,
                    .type = kU32,
                    .scalar = kTo + 136 + 8 * i,
                    .sources = {LoadMask(kFrom + 32 * i), carry}});
    }
    core::Record("Post", {.opcode = kStoreUnAlignPost, .scalar = kTo + 176, .sources = {carry}});
  });
}

TEST_F(UbAccess, UnalignedCopies) {
  for (const int32_t step : {1, 7, 32, 100, 256}) {
    for (const uint32_t start : {0, 5, 31}) {
      bench_.Fill({kFrom, kU8}, 0, 255);
      ExpectCopy(kTo + start, kFrom + 9, 40 * step);
      Check([=] {
        Value in = Make({.opcode = kLoadUnAlignPre, .scalar = kFrom + 9});
        Value out;
        for (uint32_t i = 0; i < 40; ++i) {
          const Value data = Make({.opcode = kLoadUnAlign,
                                   .count = step,
                                   .scalar = kFrom + 9 + i * step,
                                   .sources = {in}},
                                  &in);
          out = Make({.opcode = kStoreUnAlign,
                      .count = step,
                      .scalar = start + i * step,
                      .sources = {data, out}});
        }
        core::Record("Post",
                     {.opcode = kStoreUnAlignPost, .scalar = start + 40 * step, .sources = {out}});
      });
    }
  }
}

TEST_F(UbAccess, SqueezeAppendsAtArAcrossFunctions) {
  uint32_t bytes = 0;
  for (uint32_t lane = 0; lane < 6 * 128; ++lane) {
    if (Bit(kIndices, 2 * lane))
      ExpectCopy(kTo + 6 + std::exchange(bytes, bytes + 2), kFrom + 2 * lane, 2);
  }
  ExpectBytes(kTo + 4096, 4, [&](uint32_t i) { return bytes >> 8 * i & 255; });
  bench_.Check(kAll, [&] {
    for (uint32_t half = 0; half < 2; ++half) {
      InFunction([=] {
        if (half == 0) core::Record("Clear", {kClearAr});
        Value carry;
        for (uint32_t i = 3 * half; i < 3 * half + 3; ++i) {
          const Value kept =
              Make(Under(LoadMask(kIndices + 32 * i), {.opcode = kSqueeze,
                                                       .type = kU16,
                                                       .flags = kUsesAr,
                                                       .sources = {Load(kFrom + 256 * i)}}));
          carry = Make({.opcode = kStoreUnAlign,
                        .flags = kUsesAr,
                        .scalar = kTo + 6,
                        .sources = {kept, carry}});
        }
        core::Record(
            "Post",
            {.opcode = kStoreUnAlignPost, .flags = kUsesAr, .scalar = kTo + 6, .sources = {carry}});
        core::Record("StoreAr", {.opcode = kStoreAr, .scalar = kTo + 4096});
      })();
    }
    EXPECT_EQ(core::ReadAr(), bytes);
  });
}

// The host runs the rounds of a loop side by side where it can, which must never show.
TEST_F(UbAccess, RandomLoopsGiveWhatProgramOrderGives) {
  constexpr uint32_t kWords = kAreaBytes / 4;
  constexpr const char* kNames[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
  struct Statement {
    uint32_t kind, target, a, b, start, stride;
  };
  std::mt19937 random(18);
  for (int trial = 0; trial < 60; ++trial) {
    SCOPED_TRACE(trial);
    const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
    std::vector<Statement> body(2 + below(8));
    for (Statement& statement : body)
      statement = {below(4),    below(4), below(4), below(4), 8 * below(trial % 2 ? 40 : 400),
                   8 * below(9)};
    const uint32_t rounds = 1 + below(40);

    const Area words = {kTo, kU32};
    bench_.Fill(words, 0, 1 << 20);
    std::vector<uint32_t> ub(kWords);
    for (uint32_t i = 0; i < kWords; ++i) ub[i] = static_cast<uint32_t>(bench_.Get(words, i));
    std::array<uint32_t, 64> registers[4];
    for (uint32_t i = 0; i < 4; ++i) std::copy_n(&ub[64 * i], 64, registers[i].begin());
    for (uint32_t round = 0; round < rounds; ++round) {
      for (const auto& [kind, target, a, b, start, stride] : body) {
        for (uint32_t lane = 0; lane < 64; ++lane) {
          uint32_t& word = ub[start + round * stride + lane];
          if (kind == 0) registers[target][lane] = word;
          if (kind == 1) registers[target][lane] = registers[a][lane] + registers[b][lane];
          if (kind == 2)
            registers[target][lane] =
                lane < 80 - round ? registers[a][lane] ^ registers[b][lane] : 0;
          if (kind == 3 && lane < 70 - round) word = registers[a][lane];
        }
      }
    }
    for (uint32_t i = 0; i < 256; ++i) ub[kWords - 256 + i] = registers[i / 64][i % 64];
    for (uint32_t i = 0; i < kWords; ++i) bench_.Expect(words, i, ub[i]);

    bench_.Check(
        words, InFunction([&] {
          Value values[4];
          for (uint64_t i = 0; i < 4; ++i) values[i] = Load(256 * i);
          for (uint32_t round = 0; round < rounds; ++round) {
            for (size_t i = 0; const auto& [kind, target, a, b, start, stride] : body) {
              const uint64_t address = uint64_t{4} * (start + round * stride);
              Operation operation = {.opcode = kLoad, .scalar = address};
              if (kind == 1)
                operation = {
                    .opcode = kArithmetic, .type = kU32, .sources = {values[a], values[b]}};
              if (kind == 2)
                operation =
                    Under(Leading(4, std::min(64U, 80 - round)),
                          {.opcode = kXor, .type = kU32, .sources = {values[a], values[b]}});
              if (kind == 3)
                operation = Under(
                    Leading(4, std::min(64U, 70 - round)),
                    {.opcode = kStore, .type = kU32, .scalar = address, .sources = {values[a]}});
              Barrier();
              core::Record(kNames[i++], operation, kind == 3 ? nullptr : &values[target]);
            }
          }
          for (uint32_t i = 0; i < 4; ++i) Store(kAreaBytes - 1024 + 256 * i, values[i]);
        }));
  }
}

TEST_F(UbAccess, CallsThatDifferInScalarsShareAPlan) {
  constexpr uint32_t kRounds = 4;
  const auto plans_so_far = [] { return PlannedFunction({}, {}, false).number; };
  // In the second call the rounds differ too.
  const auto addend = [](uint32_t call, uint32_t round) { return call * 9 + call % 2 * round; };
  ExpectBytes(kTo, kRounds * 256, [&](uint32_t i) {
    return (Byte(kTo + i) + addend(0, i / 256) + addend(1, i / 256) + addend(2, i / 256)) % 256;
  });
  const uint64_t before = plans_so_far();
  bench_.Check(kAll, [&] {
    for (uint32_t call = 0; call < 3; ++call) {
      InFunction([&] {
        for (uint32_t round = 0; round < kRounds; ++round) {
          const uint64_t address = kTo + round * 256;
          Store(address, Make({.opcode = kArithmetic,
                               .mode = Code(isa::vector::Arithmetic::kAdd),
                               .flags = kScalarB,
                               .scalar = addend(call, round),
                               .sources = {Load(address)}}));
        }
      })();
    }
  });
  EXPECT_EQ(plans_so_far() - before, 2);  // With the one that counts.
}

TEST_F(UbAccess, AddressesAreChecked) {
  EXPECT_THAT(Try([] { Load(16); }),
              HasSubstr("error misaligned: Make: the UB address 0x10 is not"));
  EXPECT_THAT(Try([] { Load(256 * 1024 - 128); }),
              HasSubstr("error out_of_bounds: Make: reads UB"));
  EXPECT_THAT(Try([] { Load(isa::kGmBase); }), HasSubstr("is in GM but must be in UB"));
  EXPECT_THAT(Try([] { Store(-uint64_t{32}, Add(Load(0), Load(0))); }),
              HasSubstr("error out_of_bounds: Store: writes 32 bytes before the start of UB"));
}

TEST_F(UbAccess, AnEndlessLoopIsStopped) {
  EXPECT_THAT(Try([] {
                for (;;) Barrier();
              }),
              HasSubstr("error capacity: Barrier: one call of a vector function runs more than"));
  Check([] {});
}

}  // namespace
}  // namespace aicsim::test
