// Host time per element of vector calls on data that stays in the UB, against Add in f16.
#include "kernel_operator.h"
#include "kernels/builtin/array.h"
#include "sim/session.h"
#include "tests/bench/measure.h"

namespace aicsim::bench {
namespace {

using namespace AscendC;

constexpr int32_t kCount = 4096;
constexpr int kCalls = 10'000;

struct Tensors {
  LocalTensor<half> a, b, out;
  LocalTensor<float> wide, wide_out;
  LocalTensor<uint32_t> offsets;
  LocalTensor<uint8_t> bits;
};

using Call = void (*)(const Tensors&);

template <class T>
LocalTensor<T> Reserve(TPipe& pipe, uint32_t count) {
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, count * sizeof(T));
  return buffer.Get<T>();
}

// The inputs are random and positive, and the offsets jump about.
Tensors Prepare(TPipe& pipe, const builtin::Array& random) {
  const Tensors t{Reserve<half>(pipe, kCount),       Reserve<half>(pipe, kCount),
                  Reserve<half>(pipe, kCount),       Reserve<float>(pipe, kCount),
                  Reserve<float>(pipe, 2 * kCount),  Reserve<uint32_t>(pipe, kCount),
                  Reserve<uint8_t>(pipe, kCount / 8)};
  GlobalTensor<half> values;
  values.SetGlobalBuffer(reinterpret_cast<half*>(random.data), 2 * kCount);
  DataCopy(t.a, values, kCount);
  DataCopy(t.b, values[kCount], kCount);
  for (int32_t i = 0; i < kCount; ++i) t.offsets.SetValue(i, i * 197 % kCount * sizeof(half));
  PipeBarrier<PIPE_ALL>();
  Abs(t.a, t.a, kCount);
  PipeBarrier<PIPE_V>();
  Cast(t.wide, t.a, RoundMode::CAST_NONE, kCount);
  Compare(t.bits, t.a, t.b, CMPMODE::LT, kCount);
  PipeBarrier<PIPE_V>();
  return t;
}

double SecondsOf(Call call) {
  sim::Session session({.device = {.threads = 1}, .quiet = true});
  builtin::Array random{isa::ElementType::kF16, {2 * kCount}};
  random.data = static_cast<uint8_t*>(session.device().Allocate(random.bytes()));
  builtin::FillRandom(random, 1);
  session.device().NoteHostWrite(random.data, random.bytes());
  const auto body = [&] {
    TPipe pipe;
    const Tensors tensors = Prepare(pipe, random);
    for (int i = 0; i < kCalls; ++i) {
      call(tensors);
      PipeBarrier<PIPE_V>();
    }
  };
  return Seconds([&] { session.device().Launch({.vector = {body}}, 1); });
}

void AddCall(const std::string& name, Call call) {
  AddCase("vector/" + name, 5, "x Add", [call] {
    static const double add = SecondsOf([](const Tensors& t) { Add(t.out, t.a, t.b, kCount); });
    const double seconds = SecondsOf(call);
    return Outcome{seconds, seconds / add};
  });
}

}  // namespace

void AddVectorOpCases() {
  using T = const Tensors&;
  AddCall("Div", [](T t) { Div(t.out, t.a, t.b, kCount); });
  AddCall("Max", [](T t) { Max(t.out, t.a, t.b, kCount); });
  AddCall("Muls", [](T t) { Muls(t.wide_out, t.wide, 3.0f, kCount); });
  AddCall("Exp", [](T t) { Exp(t.wide_out, t.wide, kCount); });
  AddCall("Ln", [](T t) { Ln(t.wide_out, t.wide, kCount); });
  AddCall("Rsqrt", [](T t) { Rsqrt(t.out, t.a, kCount); });
  AddCall("Cast", [](T t) { Cast(t.out, t.wide, RoundMode::CAST_RINT, kCount); });
  AddCall("Cast_floor", [](T t) { Cast(t.out, t.wide, RoundMode::CAST_FLOOR, kCount); });
  AddCall("Compare", [](T t) { Compare(t.bits, t.a, t.b, CMPMODE::LT, kCount); });
  AddCall("Select",
          [](T t) { Select(t.out, t.bits, t.a, t.b, SELMODE::VSEL_TENSOR_TENSOR_MODE, kCount); });
  AddCall("WholeReduceSum", [](T t) { WholeReduceSum(t.out, t.a, 128, kCount / 128, 1, 1, 8); });
  AddCall("BlockReduceMax", [](T t) { BlockReduceMax(t.out, t.a, kCount / 128, 128, 1, 1, 8); });
  AddCall("Gather", [](T t) { Gather(t.out, t.a, t.offsets, 0, kCount); });
  AddCall("Sort32", [](T t) { Sort32(t.wide_out, t.wide, t.offsets, kCount / 32); });
}

}  // namespace aicsim::bench
