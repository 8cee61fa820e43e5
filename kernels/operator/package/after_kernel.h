// Comes after an operator's kernel source, and wraps AICSIM_KERNEL, which has AICSIM_TENSORS
// arguments ahead of the workspace.
#pragma once

#pragma pop_macro("__global__")

// Never called. It lets template arguments follow the name of a plain function.
template <class Never>
void AICSIM_KERNEL(typename Never::never);

namespace aicsim_wrapper {

// ASCENDC_TPL_SEL numbers the kernel types in its own way. -1 for one that says nothing here.
constexpr int SelectedKernelType() {
  const int type = aicsim::op::tpl::kSelection<TILING_KEY_VAR>.kernel_type;
  return type <= 1 ? type : type >= 4 && type <= 7 ? type - 2 : -1;
}

template <class... Tensors>
__aicore__ inline void Enter(Tensors... arguments) {
  AICSIM_TPL_CALL(::AICSIM_KERNEL, TILING_KEY_VAR, arguments...);
}

template <class... Tensors>
__global__ __aicore__ void AICSIM_KERNEL(__kfc_workspace__ uint8_t* workspace, uint8_t* tiling,
                                         Tensors... tensors) {
  if constexpr (constexpr int kType = SelectedKernelType(); kType >= 0)
    aicsim_declare_keyed_type(kType, true);
  Enter(tensors..., workspace, tiling);
}

template <size_t... kIndex>
void Launch(uint32_t blocks, const void* stream, uint8_t* const* arguments,
            std::index_sequence<kIndex...>) {
  aicsim::program::Configure(blocks, {}, stream);
  AICSIM_KERNEL(arguments[AICSIM_TENSORS], arguments[AICSIM_TENSORS + 1], arguments[kIndex]...);
  aicsim::program::Submit();
}

}  // namespace aicsim_wrapper

extern "C" aicsim::op::CompiledKernel aicsim_compiled_kernel() {
  return {[](uint32_t blocks, const void* stream, uint8_t* const* arguments) {
            aicsim_wrapper::Launch(blocks, stream, arguments,
                                   std::make_index_sequence<AICSIM_TENSORS>());
          },
          aicsim::op::tiling_types};
}
