#include "kernels/operator/package/launch.h"

#include <bit>
#include <numeric>
#include <span>

#include "acl/acl.h"
#include "isa/errors.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/operator/package/tiling_fields.h"
#include "sim/runtime/session.h"

namespace aicsim::op {
namespace {

// What a board's runtime keeps beside the arguments, for as long as the launch needs it.
class ArgumentMemory {
 public:
  explicit ArgumentMemory(const void* stream) : stream_(stream) {}
  ArgumentMemory(const ArgumentMemory&) = delete;

  ~ArgumentMemory() {
    const auto free = [&device = device_, blocks = blocks_] {
      for (void* block : blocks) device.Free(block);
    };
    const auto runtime = sim::CurrentRuntime();
    sim::Stream* stream = runtime->FindStream(stream_);
    if (!stream || stream->tasks.empty()) {
      free();
    } else {
      runtime->Enqueue(*stream, sim::MemoryTask{free, {}, "the operator's launch", nullptr});
    }
  }

  uint8_t* Add(std::span<const std::byte> bytes) {
    const auto turn = sim::CurrentRuntime();
    blocks_.push_back(device_.Allocate(bytes.size()));
    device_.CopyToDevice(blocks_.back(), bytes.data(), bytes.size());
    return static_cast<uint8_t*>(blocks_.back());
  }

 private:
  const void* stream_;
  sim::Device& device_ = sim::CurrentRuntime()->current_device();
  std::vector<void*> blocks_;
};

// As ListTensorDesc reads it: where the pointers start, each tensor's rank and shape, the pointers.
std::vector<uint64_t> Descriptor(const Tensors& list) {
  std::vector<uint64_t> words = {0};
  for (const Tensor& tensor : list) {
    words.push_back(tensor.shape.size() | list.size() << 32);
    words.insert(words.end(), tensor.shape.begin(), tensor.shape.end());
    if (tensor.shape.empty()) words.push_back(UINT32_MAX);
  }
  words.front() = words.size() * sizeof(uint64_t);
  for (const Tensor& tensor : list) words.push_back(reinterpret_cast<uintptr_t>(tensor.device));
  return words;
}

// What a kernel writes for an output whose shape depends on the data.
struct ReportedShape {
  uint32_t rank : 31;  // The next bit says that the lengths have 64 bits, as they always do here.
  std::array<int64_t, 8> lengths;
};

void Shrink(Tensor& tensor, const ReportedShape& reported, const std::string& name) {
  const int64_t room = ElementCount(tensor);
  const size_t rank = std::min<size_t>(reported.rank, reported.lengths.size());
  tensor.shape.assign(reported.lengths.begin(), reported.lengths.begin() + rank);
  if (rank != reported.rank || ElementCount(tensor) < 0 || ElementCount(tensor) > room)
    throw InputError("the kernel reports a shape for " + name + " that does not fit the tensor");
}

// In its low bytes.
uint64_t BitsOf(double value, ge::DataType type) {
  switch (type) {
    case ge::DT_FLOAT:
      return std::bit_cast<uint32_t>(static_cast<float>(value));
    case ge::DT_DOUBLE:
      return std::bit_cast<uint64_t>(value);
    case ge::DT_FLOAT16:
      return half(value).bits;
    case ge::DT_BF16:
      return bfloat16_t(value).bits;
    default:
      return static_cast<int64_t>(value);
  }
}

void Fill(const Tensor& tensor, double value, const void* stream) {
  const auto bytes = static_cast<size_t>(
      std::max<int64_t>(ge::GetSizeInBytes(ElementCount(tensor), tensor.type), 0));
  auto* handle = const_cast<void*>(stream);
  if (value == 0) {
    aclrtMemsetAsync(tensor.device, bytes, 0, bytes, handle);
    return;
  }
  const uint64_t bits = BitsOf(value, tensor.type);
  const auto width = static_cast<size_t>(ge::GetSizeInBytes(1, tensor.type));
  std::vector<uint8_t> data(bytes);
  for (size_t i = 0; i < bytes; ++i)
    data[i] = i % width < sizeof(bits) ? bits >> (i % width * 8) : 0;
  aclrtMemcpyAsync(tensor.device, bytes, data.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE, handle);
}

}  // namespace

int64_t ElementCount(const Tensor& tensor) {
  return std::reduce(tensor.shape.begin(), tensor.shape.end(), int64_t{1}, std::multiplies());
}

std::vector<Tensors> LaunchKernel(const CompiledKernel& kernel, const Definition& definition,
                                  const Call& call, const Plan& plan, void* workspace,
                                  const void* stream) {
  ArgumentMemory memory(stream);
  std::vector<uint8_t*> arguments;
  const auto add = [&](const Parameter& parameter, const Tensors& tensors) {
    if (tensors.empty()) {
      arguments.push_back(nullptr);
    } else if (parameter.presence == Presence::kList) {
      const std::vector<uint64_t> words = Descriptor(tensors);
      arguments.push_back(memory.Add(std::as_bytes(std::span(words))));
    } else {
      arguments.push_back(static_cast<uint8_t*>(tensors.front().device));
    }
  };
  for (size_t i = 0; i < definition.inputs.size(); ++i)
    add(definition.inputs[i], call.inputs.at(i));
  for (size_t i = 0; i < definition.outputs.size(); ++i) {
    add(definition.outputs[i], call.outputs.at(i));
    const std::vector<double>& values = definition.outputs[i].initial_values;
    if (values.empty()) continue;
    for (const Tensor& tensor : call.outputs[i]) Fill(tensor, values.at(plan.combination), stream);
  }
  std::vector<ReportedShape> shapes(
      std::ranges::count_if(definition.outputs, &Parameter::shape_from_kernel));
  uint8_t* reports = shapes.empty() ? nullptr : memory.Add(std::as_bytes(std::span(shapes)));
  if (reports) arguments.push_back(reports);
  arguments.push_back(static_cast<uint8_t*>(workspace));
  arguments.push_back(memory.Add(PaddedData(kernel, plan.tiling)));
  kernel.launch(plan.tiling.blocks, stream, arguments.data());

  std::vector<Tensors> outputs = call.outputs;
  if (!reports || aclrtSynchronizeStream(const_cast<void*>(stream)) != ACL_SUCCESS ||
      sim::Session::Current()->options().device.timing_only)
    return outputs;
  const size_t bytes = std::span(shapes).size_bytes();
  aclrtMemcpy(shapes.data(), bytes, reports, bytes, ACL_MEMCPY_DEVICE_TO_HOST);
  auto shape = shapes.begin();
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (!definition.outputs[i].shape_from_kernel) continue;
    for (Tensor& tensor : outputs[i]) Shrink(tensor, *shape, definition.outputs[i].name);
    ++shape;
  }
  return outputs;
}

}  // namespace aicsim::op
