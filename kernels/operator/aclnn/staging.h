// Dense copies in the workspace, for tensors that a kernel cannot use where they are: values from
// the host, and views that are not contiguous. Failures throw InputError.
#pragma once

#include "kernels/operator/aclnn/binding.h"
#include "sim/runtime/host_sites.h"

namespace aicsim::aclnn {

// What the copies take at the start of the workspace. Refuses a view that cannot be copied.
size_t StagedBytes(const std::vector<Bound>& tensors);

// Where the kernel finds each tensor.
std::vector<void*> Addresses(const std::vector<Bound>& tensors, void* workspace);

enum class Direction : uint8_t { kIn, kOut };

// Queues the copies that go before the launch, or after it. `call` must outlive them.
void QueueCopies(Direction direction, const std::vector<Bound>& tensors, void* workspace,
                 const char* call, aclrtStream stream, sim::HostCaller caller);

}  // namespace aicsim::aclnn
