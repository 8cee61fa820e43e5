#include "kernels/asctile/kernel.h"

#include "kernels/asctile/interpreter.h"

namespace aicsim::asctile {
namespace {

using isa::CoreKind;
using models::KernelType;

KernelType TypeOf(const Program& program, const Options& options) {
  const bool cube = HasWorkFor(program, CoreKind::kCube);
  const bool vector = HasWorkFor(program, CoreKind::kVector);
  if ((cube && options.cores == "vector") || (vector && options.cores == "cube")) {
    throw InputError("kernel_type allows only " + options.cores +
                     " cores, but the kernel has work for the other kind");
  }
  if ((cube && vector) || options.cores == "mix")
    return options.cv_ratio == 2 ? KernelType::kMix1To2 : KernelType::kMix1To1;
  bool syncs = false;
  ForEachNode(program.body(), [&](const Node& node) { syncs |= node.op == Op::kSyncAll; });
  if (cube || options.cores == "cube") return syncs ? KernelType::kMixCube : KernelType::kCube;
  return syncs ? KernelType::kMixVector : KernelType::kVector;
}

}  // namespace

CompiledKernel::CompiledKernel(Program& recorded, const models::Platform& platform,
                               const Options& chosen)
    : program(recorded), options(chosen) {
  RemoveUnused(recorded);
  PlaceTiles(recorded, platform.arch());
  type = TypeOf(program, options);
  if (type == KernelType::kMix1To2) SplitAmongVectorCores(recorded);
  Simplify(recorded);
  FoldTransposes(recorded, platform.arch());
  allocation = Allocate(program, platform, options.reuse);
  for (const CoreKind kind : {CoreKind::kCube, CoreKind::kVector})
    work[Index(kind)] = WorkOf(program, kind, CoresPerBlock(type, CoreKind::kVector) > 0);
}

models::Kernel CompiledKernel::Bind(const std::string& name,
                                    const std::vector<uint64_t>& arguments) const {
  const models::CoreProgram run{[this, arguments] { Interpret(*this, arguments); }};
  return {name, type, run, run, options.insert_sync};
}

}  // namespace aicsim::asctile
