// A test's call of its operator's tiling.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "isa/errors.h"
#include "kernels/operator/operator.h"
#include "kernels/operator/unit_test/include/tiling_case_executor.h"
#include "kernels/operator/unit_test/scratch.h"
#include "sim/runtime/session.h"

namespace aicsim::op {
namespace {

using Description = gert::TilingContextPara;

std::vector<Tensors> ByParameter(const Description::Tensors& tensors, Description::Counts counts,
                                 size_t parameters) {
  if (counts.empty()) counts.assign(tensors.size(), 1);
  if (counts.size() > parameters) {
    throw InputError(fmt::format("{} parameters are given where the definition has {}",
                                 counts.size(), parameters));
  }
  std::vector<Tensors> grouped(parameters);
  auto next = tensors.begin();
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > tensors.end() - next) throw InputError("fewer tensors are given than counted");
    grouped[i].assign(next, next + counts[i]);
    next += counts[i];
  }
  return grouped;
}

Tiling Tile(const Description& description) {
  static auto* loaded = new std::map<std::string, Operator>;
  const Operator& op = loaded
                           ->try_emplace(description.type, TestScratch::TestedFolder(),
                                         description.type, sim::CurrentPlatform())
                           .first->second;
  Call call{
      ByParameter(description.inputs, description.input_counts, op.definition().inputs.size()),
      ByParameter(description.outputs, description.output_counts, op.definition().outputs.size())};
  for (const Description::OpAttr& attribute : description.attributes)
    call.attributes.push_back(attribute.value);
  return op.Tile(call);
}

}  // namespace
}  // namespace aicsim::op

bool ExecuteTiling(const gert::TilingContextPara& tilingContextPara, TilingInfo& tilingInfo) try {
  const aicsim::op::Tiling tiling = aicsim::op::Tile(tilingContextPara);
  tilingInfo = {.tilingKey = static_cast<int64_t>(tiling.key),
                .workspaceSizes = {static_cast<int64_t>(tiling.workspace_bytes)},
                .tilingData = std::make_unique<uint8_t[]>(tiling.data.size()),
                .tilingDataSize = tiling.data.size(),
                .blockNum = tiling.blocks};
  std::ranges::copy(tiling.data, reinterpret_cast<std::byte*>(tilingInfo.tilingData.get()));
  return true;
} catch (const aicsim::InputError& error) {
  fmt::print(stderr, "aicsim: ExecuteTiling: {}\n", error.what());
  return false;
}
