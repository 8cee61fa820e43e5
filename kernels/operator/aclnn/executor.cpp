// The two phases of an aclnn call, and the executor that passes between them.
#include <algorithm>
#include <map>

#include "kernels/operator/aclnn/objects.h"
#include "kernels/operator/aclnn/staging.h"
#include "kernels/operator/operator.h"
#include "sim/runtime/acl_errors.h"

struct aclOpExecutor {
  static constexpr const char* kName = "the executor";

  aicsim::op::Operator* op;
  aicsim::aclnn::Binding binding;
  aicsim::op::Plan plan = {};
  size_t staged_bytes = 0;
  bool repeatable = false;

  uint64_t workspace_bytes() const { return staged_bytes + plan.tiling.workspace_bytes; }
};

namespace aicsim::aclnn {
namespace {

template <class Step>
auto FailingAs(aclnnStatus status, const Step& step) try {
  return step();
} catch (const InputError& error) {
  throw Failure(status, error.what());
}

void Note(const std::string& note) {
  const auto turn = sim::CurrentRuntime();
  std::vector<std::string>& notes = sim::Session::Current()->record().notes;
  if (!note.empty() && std::ranges::count(notes, note) == 0) notes.push_back(note);
}

// Never destroyed: launches that are still queued at the exit use its kernels.
op::Operator& OperatorOf(const Function& function) {
  static auto* loaded = new std::map<std::pair<std::string, std::string>, op::Operator>;
  return loaded
      ->try_emplace({function.folder, function.type}, function.folder, function.type,
                    sim::CurrentPlatform())
      .first->second;
}

// Visits the outputs whose shapes the kernel reports.
template <class Visit>
void ForEachReshaped(const aclOpExecutor& executor, const Visit& visit) {
  const Binding& binding = executor.binding;
  for (size_t i = 0; i < binding.outputs.size(); ++i) {
    if (!executor.op->definition().outputs[i].shape_from_kernel) continue;
    for (size_t k = 0; k < binding.outputs[i].size(); ++k)
      visit(binding.tensors[binding.outputs[i][k]], i, k);
  }
}

aclOpExecutor Prepare(const Function& function, std::span<const Argument> arguments) {
  op::Operator* op =
      FailingAs(ACLNN_ERR_INNER_FIND_KERNEL_ERROR, [&] { return &OperatorOf(function); });
  aclOpExecutor executor{op, Bind(op->definition(), function.variant, arguments)};
  const std::vector<Bound>& tensors = executor.binding.tensors;
  ForEachReshaped(executor, [](const Bound& bound, size_t, size_t) {
    if (!bound.view.IsContiguous())
      throw InputError(bound.name + " gets its shape from the kernel, so it must be contiguous");
  });
  executor.staged_bytes = StagedBytes(tensors);
  const op::Call call =
      CallOf(op->definition(), executor.binding, std::vector<void*>(tensors.size()));
  op->Check(call);
  executor.plan = FailingAs(ACLNN_ERR_INNER_TILING_ERROR, [&] { return op->Prepare(call); });
  Note(function.note);
  for (const Bound& tensor : tensors) {
    if (!tensor.view.IsContiguous())
      Note("tensors that are not contiguous were copied, which is not in the times");
  }
  return executor;
}

void CheckWorkspace(const aclOpExecutor& executor, void* workspace, uint64_t bytes) {
  const uint64_t needed = executor.workspace_bytes();
  if (needed == 0) return;
  if (bytes < needed)
    throw InputError(fmt::format("the workspace has {} B, and the call needs {} B", bytes, needed));
  const auto runtime = sim::CurrentRuntime();
  const sim::Device* holder = runtime->HolderOf(NotNull(workspace, "the workspace"));
  if (holder == nullptr || !holder->Holds(workspace, needed))
    throw InputError(
        fmt::format("the workspace is not {} B of an allocation on the device", needed));
}

void Launch(const aclOpExecutor& executor, void* workspace, const char* call, aclrtStream stream,
            sim::HostCaller caller) {
  if (sim::CurrentRuntime()->FindStream(stream) == nullptr)
    throw Failure(ACLNN_ERR_RUNTIME_ERROR, "the stream was never created, or is destroyed");
  const std::vector<Bound>& tensors = executor.binding.tensors;
  QueueCopies(Direction::kIn, tensors, workspace, call, stream, caller);
  // The operator's part comes last, so that a kernel that overruns it leaves the allocation.
  const std::vector<op::Tensors> outputs = executor.op->Launch(
      executor.plan,
      CallOf(executor.op->definition(), executor.binding, Addresses(tensors, workspace)),
      static_cast<std::byte*>(workspace) + executor.staged_bytes, stream);
  QueueCopies(Direction::kOut, tensors, workspace, call, stream, caller);
  ForEachReshaped(executor, [&](const Bound& bound, size_t output, size_t member) {
    View* view = Table<aclTensor>().Find(bound.handle);
    if (view == nullptr) return;
    view->shape = view->storage_shape = outputs[output][member].shape;
    view->strides = DenseStrides(view->shape);
  });
}

void Move(aclOpExecutor* executor, const aclTensor* handle, void* address) {
  View& view = Find(handle);
  bool found = false;
  for (Bound& tensor : Find(executor).binding.tensors) {
    if (tensor.handle != handle) continue;
    tensor.view.data = view.data = address;
    found = true;
  }
  if (!found) throw InputError("the executor was not made with this tensor");
}

aclnnStatus MoveTensor(const char* call, aclOpExecutor* executor, aclTensor* tensor,
                       void* address) {
  return StatusOf(call, [&] { Move(executor, tensor, address); });
}

aclnnStatus MoveMember(const char* call, aclOpExecutor* executor, size_t index, aclTensorList* list,
                       void* address) {
  return StatusOf(call, [&] {
    const aclTensorList& members = Find(list);
    if (index >= members.size())
      throw InputError(fmt::format("a list of {} has no tensor {}", members.size(), index));
    Move(executor, members[index], address);
  });
}

}  // namespace

aclnnStatus GetWorkspaceSize(const Function& function, std::initializer_list<Argument> arguments,
                             uint64_t* workspace_bytes, aclOpExecutor** executor) {
  return StatusOf(function.name, [&] {
    NotNull(workspace_bytes, "workspaceSize");
    NotNull(executor, "executor");
    *executor = Add(Prepare(function, arguments));
    *workspace_bytes = Find(*executor).workspace_bytes();
  });
}

aclnnStatus Run(const char* name, void* workspace, uint64_t workspace_bytes,
                aclOpExecutor* executor, aclrtStream stream, const void* caller) {
  return StatusOf(name, [&] {
    if (executor != nullptr && Table<aclOpExecutor>().Find(executor) == nullptr) {
      throw InputError(
          "the executor is used up or destroyed; aclSetAclOpExecutorRepeatable keeps one for more "
          "than one launch");
    }
    const aclOpExecutor& found = Find(executor);
    CheckWorkspace(found, workspace, workspace_bytes);
    Launch(found, workspace, name, stream, caller);
    if (!found.repeatable) Remove(executor);
  });
}

}  // namespace aicsim::aclnn

using namespace aicsim::aclnn;

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  return StatusOf(__func__, [&] { Find(executor).repeatable = true; });
}
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
  return StatusOf(__func__, [&] { Remove(executor); });
}

aclnnStatus aclSetTensorAddr(aclOpExecutor* executor, size_t /*index*/, aclTensor* tensor,
                             void* addr) {
  return MoveTensor(__func__, executor, tensor, addr);
}
aclnnStatus aclSetInputTensorAddr(aclOpExecutor* executor, size_t /*index*/, aclTensor* tensor,
                                  void* addr) {
  return MoveTensor(__func__, executor, tensor, addr);
}
aclnnStatus aclSetOutputTensorAddr(aclOpExecutor* executor, size_t /*index*/, aclTensor* tensor,
                                   void* addr) {
  return MoveTensor(__func__, executor, tensor, addr);
}
aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor* executor, size_t /*irIndex*/,
                                    size_t relativeIndex, aclTensorList* tensors, void* addr) {
  return MoveMember(__func__, executor, relativeIndex, tensors, addr);
}
aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor* executor, size_t /*irIndex*/,
                                         size_t relativeIndex, aclTensorList* tensors, void* addr) {
  return MoveMember(__func__, executor, relativeIndex, tensors, addr);
}
aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor* executor, size_t /*irIndex*/,
                                          size_t relativeIndex, aclTensorList* tensors,
                                          void* addr) {
  return MoveMember(__func__, executor, relativeIndex, tensors, addr);
}
