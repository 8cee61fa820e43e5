#include "tests/kernels/ascendc/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

constexpr uint32_t kTile = 2048;
constexpr uint32_t kCount = 16 * kTile;

class Queues : public Kernel {
 protected:
  // Runs `tile(offset)` over the input, and expects out = in * factor.
  template <class MakeTile>
  double Stream(float factor, MakeTile run_tiles) {
    out = device.Upload(std::vector<float>(kCount));
    const double cycles = device.RunVector(run_tiles).cycles;
    std::vector<float> expected = Ascending<float>(kCount);
    for (float& value : expected) value *= factor;
    EXPECT_EQ(device.Download(out, kCount), expected);
    return cycles;
  }

  double Double(uint8_t buffers) {
    return Stream(2, [&] {
      TPipe pipe;
      TQue<TPosition::VECIN, 1> inputs;
      TQue<TPosition::VECOUT, 1> outputs;
      pipe.InitBuffer(inputs, buffers, kTile * sizeof(float));
      pipe.InitBuffer(outputs, buffers, kTile * sizeof(float));
      for (uint32_t at = 0; at < kCount; at += kTile) {
        auto x = inputs.AllocTensor<float>();
        DataCopy(x, Global(in)[at], kTile);
        inputs.EnQue(x);
        x = inputs.DeQue<float>();
        auto y = outputs.AllocTensor<float>();
        Add(y, x, x, kTile);
        outputs.EnQue(y);
        inputs.FreeTensor(x);
        y = outputs.DeQue<float>();
        DataCopy(Global(out)[at], y, kTile);
        outputs.FreeTensor(y);
      }
    });
  }

  using Queue = TQue<TPosition::VECIN, 1>;
  std::string Misuse(const std::function<void(Queue&)>& use, uint8_t buffers = 2) {
    return Findings([&] {
      TPipe pipe;
      Queue queue;
      pipe.InitBuffer(queue, buffers, 64);
      use(queue);
    });
  }

  float* in = device.Upload(Ascending<float>(kCount));
  float* out = nullptr;
};

TEST_F(Queues, OrderTheStagesAndTwoBuffersOverlapThem) {
  Double(1);  // Brings the input into L2, for both runs alike.
  EXPECT_LT(Double(2), 0.9 * Double(1));
}

TEST_F(Queues, ABoundQueueTakesOneBufferInAndOut) {
  Stream(3, [&] {
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 2, kTile * sizeof(float));
    for (uint32_t at = 0; at < kCount; at += kTile) {
      auto x = queue.AllocTensor<float>();
      DataCopy(x, Global(in)[at], kTile);
      queue.EnQue<TPosition::GM, TPosition::VECIN>(x);
      x = queue.DeQue<TPosition::GM, TPosition::VECIN, float>();
      Muls(x, x, 3.0F, kTile);
      queue.EnQue<TPosition::VECOUT, TPosition::GM>(x);
      x = queue.DeQue<TPosition::VECOUT, TPosition::GM, float>();
      DataCopy(Global(out)[at], x, kTile);
      queue.FreeTensor(x);
    }
  });
}

TEST_F(Queues, FromVecinToVecoutOneCopyFeedsTheOther) {
  Stream(1, [&] {
    using enum TPosition;
    TPipe pipe;
    TQueBind<VECIN, VECOUT, 1> queue;
    pipe.InitBuffer(queue, 2, kTile * sizeof(float));
    for (uint32_t at = 0; at < kCount; at += kTile) {
      auto x = queue.AllocTensor<float>();
      DataCopy(x, Global(in)[at], kTile);
      queue.EnQue<VECIN, VECOUT>(x);
      x = queue.DeQue<VECIN, VECOUT, float>();
      DataCopy(Global(out)[at], x, kTile);
      queue.FreeTensor(x);
    }
  });
}

TEST_F(Queues, DepthZeroWorksInPlace) {
  Stream(1, [&] {
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 0> queue;
    pipe.InitBuffer(queue, 2, kTile * sizeof(float));
    LocalTensor<float> x;
    for (uint32_t at = 0; at < kCount; at += kTile) {
      queue.AllocTensor(x);
      DataCopy(x, Global(in)[at], kTile);
      queue.EnQue(x);
      queue.DeQue(x);
      DataCopy(Global(out)[at], x, kTile);
      queue.FreeTensor(x);
    }
  });
}

TEST(QueueEvents, FollowThePathOfEachPosition) {
  using enum TPosition;
  const std::pair<TPosition, HardEvent> kExpected[] = {
      {VECIN, HardEvent::MTE2_V},      {VECOUT, HardEvent::V_MTE3}, {A1, HardEvent::MTE2_MTE1},
      {B1, HardEvent::MTE2_MTE1},      {C1, HardEvent::MTE2_MTE1},  {A2, HardEvent::MTE1_M},
      {B2, HardEvent::MTE1_M},         {C2, HardEvent::MTE1_M},     {CO1, HardEvent::M_FIX},
      {C2PIPE2GM, HardEvent::MTE1_FIX}};
  for (const auto& [position, event] : kExpected) {
    EXPECT_EQ(ascendc::ReadyEvent(ascendc::QueueSource(position), ascendc::QueueTarget(position)),
              event);
  }
}

TEST_F(Queues, AreFirstInFirstOutAndKnowTheirState) {
  device.RunVector([] {
    TPipe pipe;
    TQue<TPosition::VECIN, 3> queue;
    pipe.InitBuffer(queue, 3, 32);
    for (int tag = 0; tag < 3; ++tag) {
      EXPECT_TRUE(queue.VacantInQue() && queue.HasIdleBuffer());
      auto tensor = queue.AllocTensor<float>();
      tensor.SetUserTag(tag);
      queue.EnQue(tensor);
      EXPECT_EQ(queue.GetState(tensor), TBufState::ENQUE);
    }
    EXPECT_FALSE(queue.VacantInQue() || queue.HasIdleBuffer());
    for (int tag = 0; queue.HasTensorInQue(); ++tag) {
      EXPECT_EQ(queue.GetTensorCountInQue(), 3 - tag);
      auto tensor = queue.DeQue<float>();
      EXPECT_EQ(tensor.GetUserTag(), tag);
      queue.FreeTensor(tensor);
    }
    EXPECT_EQ(pipe.FetchEventID(HardEvent::V_MTE2), 3);
    queue.FreeAllEvent();
    EXPECT_EQ(pipe.FetchEventID(HardEvent::V_MTE2), 0);
  });
}

TEST_F(Queues, OneAtCo2IsAWarningUntilItIsUsed) {
  const std::string findings = Findings([] {
    TPipe pipe;
    TQue<TPosition::CO2, 1> queue;
    pipe.InitBuffer(queue, 1, 32);
    queue.AllocTensor<float>();
  });
  EXPECT_THAT(findings, HasSubstr("warning parameter: CO2 is in GM"));
  EXPECT_THAT(findings, HasSubstr("error queue: AllocTensor: this CO2 queue has no buffers"));
}

template <int kDepth>
void FreeWhileEnqueued(int times) {
  TPipe pipe;
  TQue<TPosition::VECOUT, kDepth> queue;
  pipe.InitBuffer(queue, 2, 32);
  for (int i = 0; i < times; ++i) {
    auto tensor = queue.template AllocTensor<float>();
    queue.EnQue(tensor);
    queue.FreeTensor(tensor);
  }
}

TEST_F(Queues, FreeingAnEnqueuedTensorLosesAnEventId) {
  const std::string few = Findings([] { FreeWhileEnqueued<1>(3); });
  EXPECT_THAT(few, HasSubstr("warning queue: FreeTensor: the tensor is still in the queue"));
  EXPECT_THAT(few, testing::Not(HasSubstr("error")));
  EXPECT_THAT(Findings([] { FreeWhileEnqueued<1>(9); }), HasSubstr("V_MTE3 are taken"));
  EXPECT_THAT(Findings([] { FreeWhileEnqueued<2>(1); }),
              HasSubstr("error queue: FreeTensor: the tensor is still in the queue"));
}

TEST_F(Queues, WrongStatesStopTheKernel) {
  EXPECT_THAT(Findings([] { Queue().AllocTensor<float>(); }),
              HasSubstr("error queue: AllocTensor: this VECIN queue has no buffers"));
  EXPECT_THAT(Misuse([](Queue& queue) { queue.DeQue<float>(); }), HasSubstr("is empty"));
  EXPECT_THAT(Misuse([](Queue& queue) {
                queue.EnQue(queue.AllocTensor<float>());
                queue.EnQue(queue.AllocTensor<float>());
              }),
              HasSubstr("full at its depth of 1"));
  EXPECT_THAT(Misuse([](Queue& queue) {
                auto tensor = queue.AllocTensor<float>();
                queue.FreeTensor(tensor);
                queue.FreeTensor(tensor);
              }),
              HasSubstr("error queue: FreeTensor: the tensor is already freed"));
  EXPECT_THAT(Misuse([](Queue& queue) {
                Queue other;
                GetTPipePtr()->InitBuffer(other, 1, 64);
                queue.EnQue(other.AllocTensor<float>());
              }),
              HasSubstr("does not belong"));
  EXPECT_THAT(Misuse([](Queue& queue) {
                queue.EnQue(queue.AllocTensor<float>());
                queue.DeQue<TPosition::VECOUT, TPosition::GM, float>();
              }),
              HasSubstr("DeQue waits for V_MTE3, but EnQue has set MTE2_V"));
}

TEST_F(Queues, AllocatingWithNoFreeBufferIsADeadlock) {
  EXPECT_THAT(Misuse([](Queue& queue) {
                for (int i = 0; i < 3; ++i) queue.AllocTensor<float>();
              }),
              HasSubstr("error deadlock: AllocTensor"));
}

TEST_F(Queues, LeaksAndUseAfterFreeAreWarnings) {
  EXPECT_EQ(Misuse([](Queue& queue) { queue.AllocTensor<float>(); }),
            "warning queue: a tensor was allocated and never freed\n");
  EXPECT_THAT(Misuse([](Queue& queue) {
                auto tensor = queue.AllocTensor<float>();
                queue.FreeTensor(tensor);
                Duplicate(tensor[8], 1.0F, 8);
              }),
              HasSubstr("warning queue: a tensor is used after FreeTensor"));
}

TEST_F(Queues, EachFreedBufferHoldsOneOfEightEventIds) {
  const auto cycle = [](Queue& queue) {
    for (int i = 0; i < 30; ++i) queue.FreeTensor(queue.AllocTensor<float>());
  };
  EXPECT_EQ(Misuse(cycle, 8), "");
  EXPECT_THAT(Misuse(cycle, 9), HasSubstr("error flag: all 8 ids of the event V_MTE2 are taken"));
}

TEST_F(Queues, EventIdsAreTakenLowestFirst) {
  device.RunVector([] {
    TPipe pipe;
    EXPECT_EQ(pipe.AllocEventID<HardEvent::V_S>(), 0);
    EXPECT_EQ(pipe.AllocEventID<HardEvent::V_S>(), 1);
    EXPECT_EQ(pipe.FetchEventID<HardEvent::S_V>(), 0);
    pipe.ReleaseEventID<HardEvent::V_S>(0);
    EXPECT_EQ(pipe.FetchEventID<HardEvent::V_S>(), 0);
  });
  device.RunCube([] {
    TPipe pipe;
    EXPECT_EQ(pipe.FetchEventID<HardEvent::M_MTE1>(), 3);
    pipe.Reset();
    EXPECT_EQ(pipe.FetchEventID<HardEvent::M_MTE1>(), 3);
  });
}

}  // namespace
}  // namespace aicsim::test
