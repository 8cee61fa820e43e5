// Each form of DataCopy and DataCopyPad, against the manual's addressing written out by element.
#include "kernels/api/ascendc/transfer/relay.h"
#include "tests/kernels/transfer/support.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum TPosition;
using Shorts = std::vector<int16_t>;
using Tensor = LocalTensor<int16_t>;

class Transfer : public testing::Test {
 protected:
  // What `call` writes to zeroed GM from a UB that counts from 1.
  Shorts Stored(size_t count, const std::function<void(GlobalTensor<int16_t>, Tensor)>& call) {
    int16_t* out = device.Upload(Shorts(count));
    device.RunVector([&] {
      DataCopy(ub, in, 4096);
      core::BarrierAll();
      call(Global<int16_t>(out), ub);
    });
    return device.Download(out, count);
  }

  void ExpectOnVector(const std::string& text, const std::function<void()>& body) {
    ExpectFinding(device, models::KernelType::kVector, text, body);
  }

  TestDevice device;
  const GlobalTensor<int16_t> in = Global<int16_t>(device.Upload(Counting<int16_t>(4096)));
  const Tensor ub = Local<int16_t>(VECIN);
};

TEST_F(Transfer, GapsRunFromEndToStartOnEveryPath) {
  Shorts expected(256);
  for (int block = 0; block < 3; ++block)
    std::iota(&expected[block * 80], &expected[block * 80 + 32], block * 48 + 1);
  const DataCopyParams params = {3, 2, 1, 3};
  for (const TPosition position : {VECIN, A1}) {
    EXPECT_EQ(LeftIn<int16_t>(device, position, 256, [&](auto& dst) { DataCopy(dst, in, params); }),
              expected);
  }
  EXPECT_EQ(Stored(256, [&](auto dst, auto src) { DataCopy(dst, src, params, {}); }), expected);
  EXPECT_EQ(LeftIn<int16_t>(device, VECIN, 256,
                            [&](auto& dst) {
                              DataCopy(dst[512], in, 256);
                              core::BarrierAll();
                              DataCopy(dst, dst[512], params);
                            }),
            expected);
  const sim::LaunchProfile& launch = device.launches().back();
  EXPECT_GT(launch.MeanBusy(isa::Pipe::kVector), 0);
  EXPECT_EQ(launch.Bytes(isa::Memory::kUb, isa::Memory::kUb), 192);
}

TEST_F(Transfer, ACountIsRoundedDownWithAWarning) {
  int16_t* out = device.Upload(Shorts(32));
  ExpectOnVector("warning parameter: DataCopy: count is 40 bytes", [&] {
    DataCopy(ub, in, 32);
    core::BarrierAll();
    DataCopy(Global<int16_t>(out), ub, 20);
  });
  Shorts expected = Counting<int16_t>(16);
  expected.resize(32);
  EXPECT_EQ(device.Download(out, 32), expected);
}

TEST_F(Transfer, ZeroLengthsMoveNothing) {
  EXPECT_EQ(LeftIn<int16_t>(device, VECIN, 16,
                            [&](auto& dst) {
                              DataCopy(dst, in, 0U);
                              DataCopy(dst, in, {0, 1, 0, 0});
                              DataCopyPad(dst, in, {1, 0, 0, 0, 0}, {true, 2, 2, 7});
                            }),
            Shorts(16));
}

TEST_F(Transfer, TheOtherKindOfCoreSkipsACopy) {
  EXPECT_EQ(device.RunCube([&] { DataCopy(ub, in, 16); }).Bytes(isa::Memory::kGm, isa::Memory::kUb),
            0);
  EXPECT_EQ(device.RunVector([&] { DataCopy(Local<int16_t>(A1), in, 16); })
                .Bytes(isa::Memory::kGm, isa::Memory::kL1),
            0);
}

TEST_F(Transfer, PaddingRepeatsTheFirstElementOrTheValue) {
  const auto padded = [&](const std::function<void(const Tensor&)>& call) {
    return LeftIn<int16_t>(device, VECIN, 48, call);
  };
  Shorts expected(48);
  std::fill_n(&expected[0], 16, 1);
  std::fill_n(&expected[32], 16, 6);
  std::iota(&expected[0], &expected[3], 1);
  std::iota(&expected[32], &expected[35], 6);
  EXPECT_EQ(padded([&](auto& dst) { DataCopyPad(dst, in, {2, 6, 4, 1, 0}, {true, 0, 0, -9}); }),
            expected);

  std::fill_n(&expected[0], 16, -9);
  std::fill_n(&expected[32], 16, -9);
  std::iota(&expected[2], &expected[5], 1);
  std::iota(&expected[34], &expected[37], 6);
  EXPECT_EQ(padded([&](auto& dst) { DataCopyPad(dst, in, {2, 6, 4, 1}, {true, 2, 1, 0xfff7}); }),
            expected);
  std::replace(expected.begin(), expected.end(), -9, 77);
  EXPECT_EQ(padded([&](auto& dst) {
              SetPadValue<int16_t>(77);
              DataCopyPad(dst, in, {2, 6, 4, 1, 0}, {false, 2, 1, -9});
            }),
            expected);
}

TEST_F(Transfer, APaddedStoreWritesExactlyItsBytes) {
  const Shorts expected = {1, 2, 3, 0, 33, 34, 35, 0};
  EXPECT_EQ(Stored(8, [](auto dst, auto src) { DataCopyPad(dst, src, {2, 6, 1, 2, 0}); }),
            expected);
  EXPECT_EQ(Stored(8, [](auto dst, auto src) { DataCopyPad(dst, src, {2, 6, 1, 2}); }), expected);
}

TEST_F(Transfer, Nd2NzZeroesTheEndOfEachRow) {
  for (const uint16_t row_stride : {1, 2}) {
    Shorts expected(2048, -1);
    for (int matrix = 0; matrix < 2; ++matrix) {
      for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 48; ++column) {
          expected[matrix * 640 + (column / 16 * 11 + row * row_stride) * 16 + column % 16] =
              static_cast<int16_t>(column < 37 ? matrix * 300 + row * 41 + column + 1 : 0);
        }
      }
    }
    const auto ones = Global<int16_t>(device.Upload(Shorts(2048, -1)));
    for (const TPosition position : {A1, VECIN}) {
      EXPECT_EQ(LeftIn<int16_t>(device, position, 2048,
                                [&](auto& dst) {
                                  DataCopy(dst, ones, 2048);
                                  core::BarrierAll();
                                  DataCopy(dst, in, {2, 5, 37, 300, 41, 11, row_stride, 640});
                                }),
                expected);
    }
  }
}

TEST_F(Transfer, Nz2Nd) {
  Shorts expected(640);
  for (int matrix = 0; matrix < 2; ++matrix) {
    for (int row = 0; row < 4; ++row) {
      for (int column = 0; column < 32; ++column) {
        expected[matrix * 48 + row * 160 + column] =
            static_cast<int16_t>(matrix * 256 + column / 16 * 80 + row * 16 + column % 16 + 1);
      }
    }
  }
  EXPECT_EQ(Stored(640, [](auto dst, auto src) { DataCopy(dst, src, {2, 4, 32, 1, 5, 160, 48}); }),
            expected);
}

TEST_F(Transfer, Slices) {
  // Two runs of 16, 5 apart, from rows 1 and 3 of a matrix that is 50 wide.
  const SliceInfo sparse[] = {{3, 39, 5, 1, 50}, {1, 3, 1, 1, 4}};
  const SliceInfo dense[] = {{0, 31, 0, 1, 32}, {0, 1, 0, 1, 2}};
  Shorts gathered;
  Shorts scattered(200);
  for (const int start : {53, 74, 153, 174}) {
    for (int i = 0; i < 16; ++i) {
      gathered.push_back(static_cast<int16_t>(start + i + 1));
      scattered[start + i] = static_cast<int16_t>(gathered.size());
    }
  }
  EXPECT_EQ(
      LeftIn<int16_t>(device, VECIN, 64, [&](auto& dst) { DataCopy(dst, in, dense, sparse, 2); }),
      gathered);
  EXPECT_EQ(Stored(200, [&](auto dst, auto src) { DataCopy(dst, src, sparse, dense, 2); }),
            scattered);
}

template <class T>
void ExpectAtomics(TestDevice& device) {
  constexpr int kCount = 288;
  std::vector<T> held;
  std::vector<T> sent;
  for (int i = 0; i < kCount; ++i) {
    held.push_back(static_cast<T>(static_cast<float>(i % 23 - 11)));
    sent.push_back(static_cast<T>(static_cast<float>(i % 7 * 3 - 9)));
  }
  T* in = device.Upload(sent);
  T* out[] = {device.Upload(held), device.Upload(held), device.Upload(held)};
  device.RunVector(
      [&] {
        const auto ub = Local<T>(VECIN);
        DataCopy(ub, Global<T>(in), kCount);
        core::BarrierAll();
        SetAtomicAdd<T>();
        DataCopy(Global<T>(out[0]), ub, kCount);
        SetAtomicMax<T>();
        DataCopyPad(Global<T>(out[1]), ub, {1, kCount * sizeof(T), 0, 0, 0});
        SetAtomicMin<int8_t>();
        SetAtomicType<T>();
        DataCopy(Global<T>(out[2]), ub, kCount);
        SetAtomicNone();
      },
      3);
  for (int i = 0; i < kCount; ++i) {
    const auto a = static_cast<float>(held[i]);
    const auto b = static_cast<float>(sent[i]);
    ASSERT_EQ(static_cast<float>(out[0][i]), a + 3 * b);
    ASSERT_EQ(static_cast<float>(out[1][i]), std::max(a, b));
    ASSERT_EQ(static_cast<float>(out[2][i]), std::min(a, b));
  }
}

TEST_F(Transfer, AtomicsFromSeveralCores) {
  ExpectAtomics<float>(device);
  ExpectAtomics<half>(device);
  ExpectAtomics<bfloat16_t>(device);
  ExpectAtomics<int32_t>(device);
  ExpectAtomics<int16_t>(device);
  ExpectAtomics<int8_t>(device);
}

TEST_F(Transfer, AtomicsLeaveOnChipTargetsAlone) {
  EXPECT_EQ(LeftIn<int16_t>(device, VECIN, 16,
                            [&](auto& dst) {
                              SetAtomicMin<int16_t>();
                              DataCopy(dst, in, 16);
                              DisableDmaAtomic();
                            }),
            Counting<int16_t>(16));
}

// Keeps what it is sent, for a later launch to issue on a cube core.
struct DeferringRelay final : ascendc::L1Relay {
  explicit DeferringRelay(TestDevice& device)
      : staging(device.Upload(std::vector<uint8_t>(1024))) {}

  uint8_t* Stage(uint64_t) override { return staging; }
  void Send(const isa::DataCopy& copy) override {
    issue = [=] { core::Issue(copy); };
  }
  void Send(const isa::Nd2Nz& copy) override {
    issue = [=] { core::Issue(copy); };
  }

  uint8_t* staging;
  std::function<void()> issue;
};

TEST_F(Transfer, UbToL1GoesThroughARelay) {
  const auto relayed = [&](const std::function<void(Tensor)>& call) {
    DeferringRelay relay(device);
    device.RunVector([&] {
      DataCopy(ub, in, 4096);
      core::BarrierAll();
      ascendc::SetL1Relay(&relay);
      call(Local<int16_t>(TPosition::TSCM));
    });
    return LeftIn<int16_t>(device, A1, 64, [&](auto&) { relay.issue(); });
  };
  // Each block of the result counts up from its number here, or is zero.
  const auto blocks = [](std::initializer_list<int16_t> starts) {
    Shorts values;
    for (const int16_t start : starts)
      std::ranges::copy(start ? Counting(16, start) : Shorts(16), std::back_inserter(values));
    return values;
  };
  EXPECT_EQ(relayed([&](Tensor l1) { DataCopy(l1, ub, 32); }), blocks({1, 17, 0, 0}));
  EXPECT_EQ(relayed([&](Tensor l1) { DataCopy(l1, ub, {2, 1, 2, 1}); }), blocks({1, 0, 49, 0}));
  EXPECT_EQ(relayed([&](Tensor l1) { DataCopy(l1, ub, Nd2NzParams(1, 2, 32, 0, 48, 2, 1, 0)); }),
            blocks({1, 49, 17, 65}));
  EXPECT_EQ(relayed([&](Tensor l1) {
              DataCopyPad(l1, ub, {2, 64, 2, 0, 0}, Nd2NzParams(1, 2, 32, 0, 32, 2, 1, 0));
            }),
            blocks({1, 65, 17, 81}));
}

TEST_F(Transfer, AnAllocationOf2201HasASpareBlock) {
  ExpectOnVector("warning out_of_bounds", [&] { DataCopy(ub, in[4081], 16); });
  ExpectOnVector("warning out_of_bounds", [&] { DataCopy(ub, in[4096], 16); });
  ExpectOnVector("error out_of_bounds", [&] { DataCopy(ub, in[4097], 16); });
}

TEST_F(Transfer, InterleavedRowsRaceOnlyWhereTheyMeet) {
  const auto copy_rows = [&](std::initializer_list<uint32_t> first_blocks) {
    for (const uint32_t block : first_blocks) DataCopy(ub[16 * block], in, {4, 1, 0, 7});
  };
  device.RunVector([&] { copy_rows({3, 0, 1, 7, 2, 12}); });
  ExpectOnVector("error race", [&] { copy_rows({3, 0, 1, 11}); });
  ExpectOnVector("error race", [&] { copy_rows({9, 10, 11, 1}); });
}

TEST_F(Transfer, BadCallsAreNamed) {
  ExpectOnVector("error parameter: DataCopy: blockCount is 4096",
                 [&] { DataCopy(ub, in, {4096, 1, 0, 0}); });
  ExpectOnVector("error misaligned: DataCopy: dst", [&] { DataCopy(ub[1], in, 16); });
  ExpectOnVector("error out_of_bounds", [&] { DataCopy(ub, in, 8192); });
  ExpectOnVector("blockLen is 3, which is not a multiple of 2",
                 [&] { DataCopyPad(ub, in, {1, 3, 0, 0, 0}, {}); });
  ExpectOnVector("leftPadding is 17",
                 [&] { DataCopyPad(ub, in, {1, 2, 0, 0, 0}, {true, 17, 0, 0}); });
  ExpectOnVector("from UB to L1 goes through GM and the server of a Matmul object",
                 [&] { DataCopy(Local<int16_t>(A1), ub, 16); });
  ExpectOnVector("2201 does not support PaddingMode::Compact",
                 [&] { DataCopyPad<int16_t, PaddingMode::Compact>(ub, in, {1, 2, 0, 0, 0}, {}); });
  ExpectOnVector("SetLoopModePara", [] { SetLoopModePara({}, DataCopyMVType::OUT_TO_UB); });
  ExpectFinding(device, models::KernelType::kCube, "2201 does not support DN2NZ",
                [&] { DataCopy(Local<int16_t>(A1), in, Dn2NzParams(1, 1, 1, 0, 1, 1, 1, 0)); });
}

}  // namespace
}  // namespace aicsim::test
