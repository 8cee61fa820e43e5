#include "kernels/operator/aclnn/staging.h"

#include "kernels/operator/aclnn/handles.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/acl_memory.h"

namespace aicsim::aclnn {
namespace {

using sim::Touch;

// That of an allocation, so that a copy is read as fast as a tensor of its own.
constexpr size_t kAlignment = 512;

bool IsStaged(const Bound& tensor) { return !tensor.handle || !tensor.view.IsContiguous(); }

size_t Room(const Bound& tensor) {
  if (!IsStaged(tensor)) return 0;
  return (DenseBytes(tensor.view.shape, tensor.view.type) + kAlignment - 1) / kAlignment *
         kAlignment;
}

void CheckCanCopy(const Bound& tensor) {
  const View& view = tensor.view;
  const char* problem = nullptr;
  if (view.IsBlocked()) problem = "has a blocked format";
  if (ge::GetSizeByDataType(view.type) > ge::kDataTypeSizeBitOffset)
    problem = "has elements of less than a byte";
  if (tensor.is_written && view.RepeatsElements()) problem = "is an output with a stride of 0";
  if (problem) throw InputError(fmt::format("{} is not contiguous and {}", tensor.name, problem));
}

sim::MemoryTask CopyOfValues(sim::Runtime& runtime, const Bound& tensor, void* dense) {
  return {[&runtime, dense, values = tensor.values] {
            host::Copy(runtime, dense, values.data(), values.size());
          },
          {Touch::Of(dense, tensor.values.size(), Touch::Use::kWrite)}};
}

sim::MemoryTask CopyOfView(sim::Runtime& runtime, const Bound& tensor, void* dense, bool inward) {
  const View& view = tensor.view;
  const View::Span hull = view.Hull();
  const sim::Device* holder = runtime.HolderOf(hull.begin);
  if (holder == nullptr || !holder->Holds(hull.begin, hull.bytes))
    throw InputError(tensor.name + "'s strides reach outside any allocation on the device");
  const auto use = [](bool writes) { return writes ? Touch::Use::kWrite : Touch::Use::kRead; };
  sim::Footprint footprint = {Touch::Of(dense, DenseBytes(view.shape, view.type), use(inward))};
  // Evenly spaced runs share a touch. The hull would race with a view that lies between them.
  view.ForEachRun([&, first = true](View::Span run) mutable {
    const Touch touch = Touch::Of(run.begin, run.bytes, use(!inward));
    Touch& last = footprint.back();
    isa::Bursts& bursts = last.bursts;
    if (!std::exchange(first, false) && touch.address >= last.hull().end) {
      if (bursts.count == 1) bursts.stride = touch.address - last.address;
      if (touch.address == last.address + bursts.count * bursts.stride) return void(++bursts.count);
    }
    footprint.push_back(touch);
  });
  return {[&runtime, view, dense, inward] {
            auto* at = static_cast<std::byte*>(dense);
            view.ForEachRun([&](View::Span run) {
              host::Copy(runtime, inward ? at : run.begin, inward ? run.begin : at, run.bytes);
              at += run.bytes;
            });
          },
          std::move(footprint)};
}

}  // namespace

size_t StagedBytes(const std::vector<Bound>& tensors) {
  size_t bytes = 0;
  for (const Bound& tensor : tensors) {
    if (!tensor.view.IsContiguous()) CheckCanCopy(tensor);
    bytes += Room(tensor);
  }
  return bytes;
}

std::vector<void*> Addresses(const std::vector<Bound>& tensors, void* workspace) {
  std::vector<void*> addresses;
  auto* next = static_cast<std::byte*>(workspace);
  for (const Bound& tensor : tensors) {
    if (tensor.handle && ElementCount(tensor.view.shape) != 0)
      NotNull(tensor.view.data, "the address of " + tensor.name);
    addresses.push_back(IsStaged(tensor) ? next : tensor.view.FirstElement());
    next += Room(tensor);
  }
  return addresses;
}

void QueueCopies(Direction direction, const std::vector<Bound>& tensors, void* workspace,
                 const char* call, aclrtStream stream, sim::HostCaller caller) {
  const std::vector<void*> addresses = Addresses(tensors, workspace);
  const auto runtime = sim::CurrentRuntime();
  const bool inward = direction == Direction::kIn;
  for (size_t i = 0; i < tensors.size(); ++i) {
    const Bound& tensor = tensors[i];
    // An output is copied in too, so that what the kernel leaves alone stays as it is.
    if (Room(tensor) == 0 || !(inward || (tensor.is_written && tensor.handle))) continue;
    sim::MemoryTask task = tensor.handle ? CopyOfView(*runtime, tensor, addresses[i], inward)
                                         : CopyOfValues(*runtime, tensor, addresses[i]);
    task.call = call;
    task.caller = caller;
    host::Enqueue(call, stream, std::move(task));
  }
}

}  // namespace aicsim::aclnn
