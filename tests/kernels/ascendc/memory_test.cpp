// Tensors, and who hands out their memory.
#include "tests/kernels/ascendc/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

using Tensors = Kernel;
using Allocation = Kernel;

template <class T>
uint32_t OffsetOf(const LocalTensor<T>& tensor) {
  return static_cast<uint32_t>(tensor.GetPhyAddr());
}

TEST(NarrowTypes, ArithmeticRoundsToTheNarrowType) {
  static_assert(std::is_trivial_v<half> && sizeof(half) == 2 && sizeof(bfloat16_t) == 2);
  static_assert(std::is_same_v<decltype(half(1) * 2), half>);
  static_assert(std::is_same_v<decltype(half(1) * 2.0F), float>);
  EXPECT_EQ(half(1.5).bits, 0x3e00);
  EXPECT_EQ(bfloat16_t(-2).bits, 0xc000);
  EXPECT_EQ(float{half(2048) + half(1)}, 2048);  // A tie, to even.
  EXPECT_EQ(float{half(2048) + half(3)}, 2052);
  EXPECT_EQ(float{bfloat16_t(256) + 1}, 256);
  EXPECT_EQ(float{(half(7) - half(1)) / half(-4)}, -1.5);
  for (int value = -8; value < 8; ++value) EXPECT_EQ(int4b_t(value), value);
}

TEST_F(Tensors, ViewsMoveTheAddressAndShrinkTheSize) {
  LocalTensor<half> tensor(TPosition::A1, 1024, 256);
  EXPECT_EQ(OffsetOf(tensor[16]), 1024 + 32);
  EXPECT_EQ(tensor[16].GetSize(), 240);
  EXPECT_EQ(tensor[300].GetSize(), 0);
  EXPECT_EQ(tensor.ReinterpretCast<float>().GetSize(), 128);
  EXPECT_EQ(tensor.ReinterpretCast<int4b_t>()[64].GetSize(), 1024 - 64);
  EXPECT_EQ(tensor.GetPhyAddr(1), tensor[1].address_.bufferAddr);
  tensor.SetSize(8);
  EXPECT_EQ(ascendc::OperandOf(tensor).extent, 16);

  float data[64];
  auto global = Global(data, 64);
  global.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
  EXPECT_EQ(global[60].GetPhyAddr(), data + 60);
  EXPECT_EQ(ascendc::OperandOf(global[60]).extent, 16);
  EXPECT_TRUE(ascendc::OperandOf(global[60].ReinterpretCast<half>()).bypass_l2);
  EXPECT_EQ(ascendc::OperandOf(Global(data)[60]).extent, isa::kUnknownExtent);
}

TEST_F(Tensors, CarryAShape) {
  const uint32_t dims[] = {2, 3, 4};
  LocalTensor<float> tensor;
  tensor.SetShapeInfo(ShapeInfo(3, dims));
  EXPECT_EQ(GetShapeSize(tensor[8].GetShapeInfo()), 24);
  EXPECT_THAT(Findings([&] { ShapeInfo(9, dims); }), HasSubstr("9 dimensions"));
}

TEST_F(Tensors, ScalarAccessReachesUbAndGm) {
  int16_t* in = device.Upload(Ascending<int16_t>(32));
  int16_t* out = device.Upload(std::vector<int16_t>(32));
  device.RunVector([&] {
    const LocalTensor<int16_t> local(TPosition::VECCALC, 64, 32);
    for (uint32_t i = 0; i < 32; ++i) local.SetValue(31 - i, Global(in).GetValue(i));
    for (uint32_t i = 0; i < 32; ++i) Global(out).SetValue(i, local.GetValue(i));
    EXPECT_EQ(reinterpret_cast<uintptr_t>(&local(3)) & UINT32_MAX, local.GetPhyAddr(3));
    EXPECT_EQ(&Global(in)(3), in + 3);
  });
  for (int i = 0; i < 32; ++i) EXPECT_EQ(out[i], 31 - i);
}

TEST_F(Tensors, FourBitValuesShareAByte) {
  device.RunVector([] {
    const LocalTensor<uint8_t> bytes(TPosition::VECCALC, 0, 32);
    const auto nibbles = bytes.ReinterpretCast<int4b_t>();
    bytes.SetValue(1, 0);
    nibbles.SetValue(2, 5);
    nibbles.SetValue(3, -2);
    EXPECT_EQ(bytes.GetValue(1), 0xe5);
    EXPECT_EQ(nibbles.GetValue(3), -2);
  });
}

TEST_F(Tensors, ScalarAccessOutsideTheTensorIsAFinding) {
  const LocalTensor<float> local(TPosition::VECCALC, 0, 8);
  EXPECT_EQ(Findings([&] { local.SetValue(7, 1); }), "");
  EXPECT_THAT(Findings([&] { local.SetValue(8, 1); }), HasSubstr("error out_of_bounds"));
  EXPECT_THAT(Findings([&] { local.GetValue(8); }), HasSubstr("error out_of_bounds"));
  float* data = device.Upload(std::vector<float>(64));
  EXPECT_THAT(Findings([&] { Global(data, 8).GetValue(40); }), HasSubstr("out_of_bounds"));
  EXPECT_THAT(Findings([] { LocalTensor<float>().GetValue(0); }), HasSubstr("no on-chip memory"));
  EXPECT_THAT(
      Findings([] { LocalTensor<half>(TPosition::A1, 0, 16).GetValue(0); }, KernelType::kCube),
      HasSubstr("cannot reach L1"));
}

TEST_F(Allocation, BuffersFollowEachOtherInWholeBlocks) {
  device.RunVector([] {
    TPipe pipe;
    EXPECT_EQ(GetTPipePtr(), &pipe);
    TBuf<> first;
    TBuf<TPosition::A1> in_l1;
    TQue<TPosition::VECIN, 2> queue;
    pipe.InitBuffer(first, 33);
    pipe.InitBuffer(in_l1, 512);
    pipe.InitBuffer(queue, 2, 100);
    EXPECT_EQ(first.Get<float>().GetSize(), 16);
    EXPECT_EQ(OffsetOf(first.GetWithOffset<float>(8, 32)), 32);
    EXPECT_EQ(OffsetOf(in_l1.Get<half>(16)), 0);
    for (const uint32_t address : {64, 192, 64}) {
      auto tensor = queue.AllocTensor<half>();
      EXPECT_EQ(OffsetOf(tensor), address);
      queue.FreeTensor(tensor);
    }
    LocalTensor<float> stack;
    PopStackBuffer<float, TPosition::LCM>(stack);
    EXPECT_EQ(OffsetOf(stack), 320);

    pipe.Reset();
    pipe.InitBuffer(queue, Std::tuple(4096, 64), Std::tuple(1024, 32));
    pipe.InitBuffer(first, 32);
    EXPECT_EQ(OffsetOf(first.Get<float>()), 0);
    auto placed = queue.AllocTensor<float>();
    EXPECT_EQ(OffsetOf(placed), 4096);
    queue.FreeTensor(placed);
  });
  device.RunVector([] { EXPECT_EQ(GetTPipePtr(), nullptr); });
}

TEST_F(Allocation, ACopyOfATPipeSharesItsMemoryAndEndsNothing) {
  device.RunCube([] {
    TPipe pipe;
    TBuf<TPosition::A1> buffer;
    TPipe(pipe).InitBuffer(buffer, 512);
    pipe.InitBuffer(buffer, 512);
    EXPECT_EQ(OffsetOf(buffer.Get<half>()), 512);
    EXPECT_EQ(GetTPipePtr(), &pipe);
  });
}

TEST_F(Allocation, OverflowListsWhoHoldsTheSpace) {
  const auto take = [](uint32_t last) {
    TPipe pipe;
    TQue<TPosition::VECIN, 2> queue;
    TBuf<> buffer;
    pipe.InitBuffer(queue, 2, 64 * 1024);
    pipe.InitBuffer(buffer, last);
  };
  EXPECT_EQ(Findings([&] { take(64 * 1024); }), "");
  EXPECT_THAT(Findings([&] { take(64 * 1024 + 1); }),
              AllOf(HasSubstr("error capacity: UB overflows by 32 B"),
                    HasSubstr("0..131072  TQue at VECIN, 2 x 65536 B")));
  EXPECT_THAT(Findings([&] { take(UINT32_MAX); }), HasSubstr("error capacity"));
}

TEST_F(Allocation, ACubeMemoryMayBeClaimedPastItsEndButNotUsedThere) {
  const auto findings = [&](uint32_t written, bool another) {
    return Findings(
        [=] {
          TPipe pipe;
          TBuf<TPosition::B2> buffers[2];
          pipe.InitBuffer(buffers[0], 128 * 1024);
          if (another) pipe.InitBuffer(buffers[1], 512);
          InitConstValue(buffers[0].GetWithOffset<half>(256, written), {1, 1, 0, half(0)});
        },
        KernelType::kCube);
  };
  EXPECT_THAT(findings(64 * 1024 - 512, false),
              AllOf(HasSubstr("warning capacity"), HasSubstr("passes the end of L0B by 65536 B"),
                    testing::Not(HasSubstr("error"))));
  EXPECT_THAT(findings(64 * 1024, false), HasSubstr("error out_of_bounds"));
  EXPECT_THAT(findings(0, true), HasSubstr("error capacity: L0B overflows by 512 B"));
}

TEST_F(Allocation, MisuseStopsTheKernel) {
  EXPECT_THAT(Findings([] { TBuf<>().Get<float>(); }), HasSubstr("error queue: Get"));
  EXPECT_THAT(Findings([] {
                TPipe pipe;
                TBuf<> buffer;
                pipe.InitBuffer(buffer, 64);
                buffer.Get<float>(64);
              }),
              HasSubstr("bytes 0..256 of a TBuf that has 64"));
  EXPECT_THAT(Findings([] {
                TPipe pipe;
                TBuf<> buffers[65];
                for (auto& buffer : buffers) pipe.InitBuffer(buffer, 32);
              }),
              HasSubstr("at most 64"));
}

TEST_F(Allocation, PoolsNestShareAndReset) {
  device.RunVector([] {
    TPipe pipe;
    TBuf<> buffer;
    TBufPool<TPosition::VECCALC> outer;
    TBufPool<TPosition::VECCALC> inner;
    TBufPool<TPosition::VECCALC> twin;
    pipe.InitBuffer(buffer, 256);
    pipe.InitBufPool(outer, 4096);
    outer.InitBuffer(buffer, 512);
    outer.InitBufPool(inner, 1024);
    outer.InitBufPool(twin, 1024, inner);
    for (int round = 0; round < 20; ++round) {
      auto& pool = round % 2 == 0 ? inner : twin;
      TQue<TPosition::VECIN, 1> queue;
      pool.InitBuffer(queue, 1, 1024);
      auto tensor = queue.AllocTensor<float>();
      EXPECT_EQ(OffsetOf(tensor), 768);
      queue.FreeTensor(tensor);
      pool.Reset();
    }
  });
  const auto use_pool = [](uint32_t pool_bytes, uint8_t count) {
    TPipe pipe;
    TBufPool<TPosition::VECCALC> pool;
    TQue<TPosition::VECIN, 1> queue;
    if (pool_bytes != 0) pipe.InitBufPool(pool, pool_bytes);
    pool.InitBuffer(queue, count, 64);
  };
  EXPECT_THAT(Findings([&] { use_pool(0, 1); }), HasSubstr("has no memory"));
  EXPECT_THAT(Findings([&] { use_pool(96, 2); }), HasSubstr("the TBufPool overflows by 32 B"));
  EXPECT_THAT(Findings([&] { use_pool(1024, 5); }), HasSubstr("at most 4"));
}

// Leaves a gap after each buffer.
struct SpacedPool {
  template <class Queue>
  void InitBuffer(Queue& queue, uint8_t count, uint32_t bytes) {
    const TBufHandle first = GetBufHandle(GetCurBufSize());
    queue.InitStartBufHandle(first, count, bytes);
    for (uint32_t i = 0; i < count; ++i) {
      queue.InitBufHandle(this, i, first, GetCurAddr(), bytes);
      SetCurAddr(GetCurAddr() + bytes + 32);
    }
    SetCurBufSize(GetCurBufSize() + count);
  }
  EXTERN_IMPL_BUFPOOL(SpacedPool, TPosition::VECCALC, 3);
};

TEST_F(Allocation, AUsersPoolPlacesItsOwnBuffers) {
  const auto use = [](uint32_t pool_bytes) {
    TPipe pipe;
    SpacedPool pool;
    TBuf<> buffer;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBufPool(pool, pool_bytes);
    pool.InitBuffer(buffer, 1, 64);
    pool.InitBuffer(queue, 2, 64);
    EXPECT_EQ(buffer.Get<float>().GetSize(), 16);
    for (const uint32_t address : {96, 192}) {
      auto tensor = queue.AllocTensor<float>();
      EXPECT_EQ(OffsetOf(tensor), address);
      queue.FreeTensor(tensor);
    }
  };
  EXPECT_EQ(Findings([&] { use(288); }), "");
  EXPECT_THAT(Findings([&] { use(256); }), HasSubstr("overflows by 32 B"));
}

TEST_F(Allocation, ALibraryMayClaimEverySubBufferOfFb) {
  device.RunCube([] {
    TPipe pipe;
    TBuf<TPosition::C2PIPE2GM> buffer;
    pipe.InitBuffer(buffer, 7168);
    EXPECT_EQ(buffer.Get<uint64_t>().GetSize(), 896);
  });
}

TEST_F(Allocation, TscmBuffersComeFromTheEndOfL1) {
  device.Run(KernelType::kMix1To2, [] {
    TPipe pipe;
    TSCM<TPosition::GM> queue;
    pipe.InitBuffer(queue, 1, 1024);
    auto tensor = queue.AllocTensor<half>();
    EXPECT_EQ(OffsetOf(tensor), 512 * 1024 - (GetSubBlockNum() - GetSubBlockIdx()) * 1024);
    queue.FreeTensor(tensor);
  });
}

TEST_F(Allocation, StaticTensorsFollowEachOther) {
  device.RunCube([] {
    for (int round = 0; round < 3; ++round) {
      LocalMemAllocator<Hardware::L0A> l0a;
      EXPECT_EQ(OffsetOf((l0a.Alloc<half, 16384>())), 0);
      EXPECT_EQ(OffsetOf((l0a.Alloc<TPosition::A2, int4b_t>(65536))), 32768);
      EXPECT_EQ(l0a.GetCurAddr(), 65536);
    }
  });
  EXPECT_THAT(Findings([] {
                LocalMemAllocator<> ub;
                ub.Alloc<float>(32768);
                ub.Alloc<float>(32768);
              }),
              HasSubstr("LocalTensor at VECCALC, 1 x 131072 B"));
}

TEST_F(Allocation, BuffersMayTakeTheReservedEndOfUb) {
  const auto findings = [](uint32_t each, bool in_pool = false) {
    TestDevice device(k3510);
    return Summarize(device.FindingsOf(KernelType::kVector, [&] {
      TPipe pipe;
      TBufPool<TPosition::VECCALC> pool;
      TQue<TPosition::VECIN, 2> queue;
      if (in_pool) {
        pipe.InitBufPool(pool, 248 * 1024);
        pool.InitBuffer(queue, 2, each);
      } else {
        pipe.InitBuffer(queue, 2, each);
      }
    }));
  };
  EXPECT_EQ(findings(124 * 1024), "");
  EXPECT_THAT(findings(128 * 1024),
              AllOf(HasSubstr("warning capacity"), testing::Not(HasSubstr("error"))));
  EXPECT_THAT(findings(129 * 1024), HasSubstr("error capacity"));
  EXPECT_THAT(findings(125 * 1024, true), HasSubstr("the TBufPool overflows"));
}

TEST_F(Allocation, StaticTensorsMayTakeTheReservedEndOfUb) {
  const auto findings = [](uint32_t bytes) {
    TestDevice device(k3510);
    return Summarize(device.FindingsOf(KernelType::kVector,
                                       [&] { LocalMemAllocator<>().Alloc<uint8_t>(bytes); }));
  };
  EXPECT_EQ(findings(248 * 1024), "");
  EXPECT_THAT(findings(256 * 1024), HasSubstr("warning capacity"));
  EXPECT_THAT(findings(257 * 1024), HasSubstr("error capacity"));
}

TEST_F(Allocation, TheApiScratchSpaceWarnsWhereBuffersReachIt) {
  const auto scratch_after = [](uint32_t bytes) {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, bytes);
    EXPECT_EQ(ascendc::ApiScratch().address, TMP_UB_OFFSET);
  };
  EXPECT_EQ(Findings([&] { scratch_after(184 * 1024); }), "");
  EXPECT_THAT(Findings([&] { scratch_after(185 * 1024); }), HasSubstr("warning capacity"));
}

TEST_F(Allocation, OnlyOneTPipeMayBeLive) {
  const auto second_pipe = [](bool destroy) {
    TPipe first;
    if (destroy) first.Destroy();
    const TPipe second;
  };
  EXPECT_EQ(Findings([&] { second_pipe(true); }), "");
  EXPECT_THAT(Findings([&] { second_pipe(false); }), HasSubstr("warning state: a second TPipe"));
  EXPECT_THAT(Findings([] { TPipe().Init(); }), HasSubstr("warning state: Init"));
}

TEST_F(Allocation, TwoTPipesAreAnErrorOnceBothHandOutAMemory) {
  const auto findings = [&](bool first_too) {
    return Findings([&] {
      TPipe first;
      TPipe second;
      TBuf<> a;
      TBuf<> b;
      if (first_too) first.InitBuffer(a, 64);
      second.InitBuffer(b, 64);
    });
  };
  EXPECT_THAT(findings(false), testing::Not(HasSubstr("error")));
  EXPECT_THAT(findings(true), HasSubstr("error state: two TPipes"));
}

TEST_F(Allocation, OnlyOneOwnerMayHandOutAMemory) {
  const auto allocate = [] { LocalMemAllocator<>().Alloc<float>(8); };
  const auto beside_allocator = [&](auto other) {
    return Findings([&] {
      LocalMemAllocator<> ub;
      ub.Alloc<float>(8);
      other();
    });
  };
  EXPECT_THAT(beside_allocator(allocate), HasSubstr("error state: a second LocalMemAllocator"));
  EXPECT_EQ(beside_allocator([] { LocalMemAllocator<Hardware::L1>().Alloc<float>(8); }), "");
  EXPECT_EQ(beside_allocator([] { const TPipe without_buffers; }), "");
  EXPECT_THAT(beside_allocator([] {
                TBuf<> buffer;
                TPipe().InitBuffer(buffer, 32);
              }),
              HasSubstr("warning state: a TPipe and a LocalMemAllocator"));
}

TEST_F(Allocation, AStackBufferLastsUntilTheNextIsPopped) {
  const auto use = [&](int which) {
    return Findings([&] {
      LocalTensor<float> stacks[2];
      for (auto& stack : stacks) PopStackBuffer<float, TPosition::LCM>(stack);
      stacks[which].SetValue(0, 1.0F);
    });
  };
  EXPECT_THAT(use(0), HasSubstr("warning state: a stack buffer is used after"));
  EXPECT_EQ(use(1), "");
}

TEST_F(Allocation, AQueueGetsTheBuffersOfItsConfig) {
  static constexpr TQueConfig kConfig = {.bufferLen = 64, .bufferNumber = 2};
  const auto init = [&](uint8_t count, uint32_t bytes) {
    return Findings([&] {
      TQue<TPosition::VECIN, 1, &kConfig> queue;
      TPipe().InitBuffer(queue, count, bytes);
    });
  };
  EXPECT_EQ(init(2, 64), "");
  EXPECT_THAT(init(1, 64), HasSubstr("bufferNumber of 2, not 1"));
  EXPECT_THAT(init(2, 32), HasSubstr("bufferLen of 64, not 32"));
}

TEST_F(Tensors, LayoutsMapCoordinatesToOffsets) {
  constexpr auto kRows = MakeLayout(MakeShape(4, 6), MakeStride(8, 1));
  static_assert(kRows(MakeCoord(2, 3)) == 19 && kRows.GetSize() == 32 && kRows(5) == 9);
  // zN of a 32 x 48 matrix of halves.
  constexpr auto kFractals = MakeLayout(MakeShape(MakeShape(16, 2), MakeShape(16, 3)),
                                        MakeStride(MakeStride(16, 256), MakeStride(1, 512)));
  for (int row = 0; row < 32; ++row) {
    for (int column = 0; column < 48; ++column) {
      EXPECT_EQ(Crd2Idx(MakeCoord(row, column), kFractals),
                column / 16 * 512 + row * 16 + column % 16);
    }
  }
  device.RunVector([&] {
    using Fixed = Layout<Shape<Std::Int<2>, Std::Int<8>>, Stride<Std::Int<8>, Std::Int<1>>>;
    LocalMemAllocator<> ub;
    EXPECT_EQ((ub.Alloc<TensorTrait<float, TPosition::VECIN, Fixed>>().GetSize()), 16);
    const auto tensor = ub.Alloc<decltype(MakeTensorTrait<half, TPosition::VECIN>(kRows))>(kRows);
    EXPECT_EQ(OffsetOf(tensor), 64);
    EXPECT_EQ(tensor.GetShape(), MakeShape(4, 6));
  });
}

TEST_F(Tensors, ListsGiveEachShapeAndPointer) {
  float* first = device.Upload(Ascending<float>(6));
  float* second = device.Upload(Ascending<float>(20));
  const auto word = [](float* pointer) { return reinterpret_cast<uint64_t>(pointer); };
  // The count stands in the first header, or follows from the last one's index.
  for (const uint64_t count : {2, 0}) {
    uint64_t* packed = device.Upload<uint64_t>(
        {56, count << 32 | 2, 2, 3, uint64_t{1} << 32 | 2, 4, 5, word(first), word(second)});
    device.RunVector([&] {
      const ListTensorDesc list(packed);
      uint64_t shape[2];
      TensorDesc<float> desc;
      desc.SetShapeAddr(shape);
      list.GetDesc(desc, 1);
      EXPECT_EQ(list.GetSize(), 2);
      EXPECT_EQ(list.GetDataPtr<float>(0), first);
      EXPECT_EQ(desc.GetShape(1), 5);
      EXPECT_EQ(desc.GetDataObj().GetValue(19), 19);
    });
    EXPECT_THAT(Findings([&] { ListTensorDesc(packed).GetDataPtr<float>(2); }),
                HasSubstr("tensor 2 of a list of 2"));
  }
}

TEST_F(Tensors, TilingDataIsCopiedFromGm) {
  struct Tiling {
    uint32_t rows;
    float scale;
  };
  Tiling* argument = device.Upload<Tiling>({{7, 0.5}});
  device.RunVector([&] {
    REGISTER_TILING_DEFAULT(Tiling);
    GET_TILING_DATA(tiling, argument);
    GET_TILING_DATA_MEMBER(Tiling, scale, scale, argument);
    EXPECT_EQ(tiling.rows, 7);
    EXPECT_EQ(scale, 0.5);
  });
}

TEST_F(Tensors, PartsOfTilingDataAreCopiedFromGm) {
  struct Inner {
    int64_t rows;
  };
  struct Tiling {
    int16_t counts[3];
    Inner inner;
  };
  Tiling* argument = device.Upload<Tiling>({{{4, 5, 6}, {7}}});
  device.RunVector([&] {
    REGISTER_NONE_TILING;
    REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR == 1", Tiling);
    GET_TILING_DATA_PTR_WITH_STRUCT(Tiling, tiling, argument);
    COPY_TILING_WITH_ARRAY(int16_t, 3, tiling->counts, counts);
    COPY_TILING_WITH_STRUCT(Inner, tiling->inner, by_member);
    COPY_TILING_WITH_STRUCT(Inner, &tiling->inner, by_pointer);
    EXPECT_THAT(*counts, testing::ElementsAre(4, 5, 6));
    EXPECT_EQ(by_member->rows, 7);
    EXPECT_EQ(by_pointer->rows, 7);
    EXPECT_NE(by_pointer, &tiling->inner);
  });
}

}  // namespace
}  // namespace aicsim::test
