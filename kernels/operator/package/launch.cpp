#include "kernels/operator/package/launch.h"

#include <numeric>
#include <span>

#include "acl/acl.h"
#include "kernels/operator/package/tiling_fields.h"
#include "sim/runtime/acl_errors.h"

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

void Initialise(const Parameter& output, const Tensor& tensor, const void* stream) { INITIALISE }

}  // namespace

void LaunchKernel(const CompiledKernel& kernel, const Definition& definition, const Call& call,
                  const Tiling& tiling, void* workspace, const void* stream) {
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
    for (const Tensor& tensor : call.outputs[i]) Initialise(definition.outputs[i], tensor, stream);
  }
  arguments.push_back(static_cast<uint8_t*>(workspace));
  arguments.push_back(memory.Add(PaddedData(kernel, tiling)));
  kernel.launch(tiling.blocks, stream, arguments.data());
}

}  // namespace aicsim::op
