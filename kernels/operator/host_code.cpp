#include "kernels/operator/host_code.h"

#include <fmt/format.h>

#include <utility>

#include "isa/errors.h"
#include "kernels/operator/host/call_node.h"
#include "kernels/operator/host/chip_definition.h"
#include "kernels/operator/host/guarded_call.h"
#include "kernels/operator/host/host_library.h"
#include "kernels/operator/host/messages.h"
#include "kernels/operator/host/tiling_homes.h"
#include "platform/platform_infos_def.h"
#include "sim/io/log.h"
#include "sim/runtime/platform_scope.h"

namespace aicsim::op {
namespace {

// An operator's definition, and its functions in either style.
struct Written {
  ops::OpDef definition;
  Functions functions;
};

Written Read(const Registry& registry, const std::string& type) {
  const auto make = registry.definitions.find(type);
  if (make == registry.definitions.end()) {
    throw InputError(fmt::format("the host code has no OP_ADD({})", type));
  }
  std::optional<ops::OpDef> definition;
  CallGuarded("the definition of " + type, [&] {
    definition.emplace(make->second(type.c_str()));
    if (registry.configs.contains(type)) {
      for (const auto& [chip, make_config] : registry.configs.at(type)) {
        definition->said.core.said.configs.emplace(chip, make_config());
      }
    }
    return ge::GRAPH_SUCCESS;
  });

  Functions functions =
      registry.functions.contains(type) ? registry.functions.at(type) : Functions();
  const ops::OpDef::Said& said = definition->said;
  Offer(functions.infer_shape, said.infer_shape);
  Offer(functions.infer_shape_range, said.infer_shape_range);
  Offer(functions.infer_type, said.infer_type);
  Offer(functions.tiling, said.core.said.tiling);
  return {*definition, functions};
}

// Inference is written for graphs, where a node has even the outputs that nobody reads.
struct Inference {
  Inference(const Definition& definition, Call& call) : complete(call) {
    for (size_t i = 0; i < std::min(call.outputs.size(), definition.outputs.size()); ++i) {
      if (IsAbsent(definition.outputs[i], call.outputs[i])) {
        complete.outputs[i] = {{.has_shape = false}};
        outputs.push_back(&unread);
      }
      for (Tensor& tensor : call.outputs[i]) outputs.push_back(&tensor);
    }
  }

  Call complete;
  Tensor unread{.type = ge::DT_FLOAT};  // It lacks nothing, so nothing is inferred for it.
  std::vector<Tensor*> outputs;         // In the order of the indices that host code uses.
};

// Leaves alone an output that has a shape, and ignores a shape with an unknown length.
void OfferShape(Tensor& output, const gert::Shape& shape) {
  std::vector<int64_t> lengths;
  for (size_t i = 0; i < shape.GetDimNum(); ++i) {
    if (shape.GetDim(i) < 0) return;
    lengths.push_back(shape.GetDim(i));
  }
  if (output.has_shape) return;
  output.shape = lengths;
  output.has_shape = true;
}

void FollowShapes(const ops::OpDef& written, const Definition& definition, Call& call) {
  const auto place = [](const std::vector<Parameter>& parameters,
                        const std::string& name) -> size_t {
    return std::ranges::find(parameters, name, &Parameter::name) - parameters.begin();
  };
  for (const ops::OpParamDef& output : written.said.every_chip.said.outputs) {
    const size_t from = place(definition.inputs, output.said.shape_follows);
    if (from == definition.inputs.size()) continue;
    Tensors& tensors = call.outputs.at(place(definition.outputs, output.said.name));
    for (size_t i = 0; i < std::min(tensors.size(), call.inputs[from].size()); ++i) {
      if (!std::exchange(tensors[i].has_shape, true)) tensors[i].shape = call.inputs[from][i].shape;
    }
  }
}

// Some end by preparing a closed library of tuned tilings, which their tiling can do without.
void WarnOfFailedParse(const std::string& type) {
  std::string message =
      fmt::format("the TilingParse of {} failed, so its tiling has only what it had set", type);
  for (const std::string& error : TakeErrors()) message += "\n  " + error;
  sim::LogOnce(sim::LogLevel::kWarning, message);
}

Tiling ResultOf(const std::string& type, gert::TilingContext& context) {
  const gert::TilingData& data = *context.GetRawTilingData();
  if (data.GetDataSize() > data.GetCapacity()) {
    throw InputError(fmt::format("the tiling of {} has {} B of data, and there is room for {} B",
                                 type, data.GetDataSize(), data.GetCapacity()));
  }
  const auto* bytes = static_cast<const std::byte*>(data.GetData());
  Tiling tiling{.key = context.GetTilingKey(),
                .blocks = context.GetBlockDim(),
                .data = {bytes, bytes + data.GetDataSize()},
                .needs_atomic = context.NeedAtomic(),
                .schedule_mode = context.GetScheduleMode()};
  const size_t count = context.GetWorkspaceNum();
  for (size_t i = 0; i < count; ++i) tiling.workspace_bytes += context.GetWorkspaceSizes(count)[i];
  return tiling;
}

TilingStruct LayoutOf(DescribeTilingClass describe) {
  TilingStruct layout;
  describe(layout);
  return layout;
}

}  // namespace

struct HostCode::State {
  const Registry& registry;
};

HostCode::HostCode(const std::filesystem::path& library)
    : state_(new State{LoadHostLibrary(library)}) {}

HostCode::~HostCode() = default;

std::vector<std::string> HostCode::operators() const {
  std::vector<std::string> types;
  for (const auto& [type, make] : state_->registry.definitions) types.push_back(type);
  return types;
}

Definition HostCode::Define(const std::string& type, const models::Platform& platform) const {
  const Written written = Read(state_->registry, type);
  Definition definition = DefinitionFor(type, written.definition, platform);
  for (size_t i = 0; i < definition.inputs.size(); ++i) {
    definition.inputs[i].value_dependent |= written.functions.value_inputs.contains(i);
  }
  for (size_t i = 0; i < definition.outputs.size(); ++i) {
    definition.outputs[i].shape_from_kernel |=
        written.functions.outputs_shaped_by_kernel.contains(i);
  }
  return definition;
}

void HostCode::InferTypes(const Definition& definition, Call& call) const {
  Inference inference(definition, call);
  const std::vector<Tensor*>& outputs = inference.outputs;
  if (std::ranges::count(outputs, ge::DT_UNDEFINED, &Tensor::type) == 0) return;
  const Functions functions = Read(state_->registry, definition.type).functions;
  if (functions.infer_type == nullptr) return;

  CallNode node(definition, inference.complete, functions.private_attributes);
  gert::InferDataTypeContext context(node.info());
  CallGuarded("the type inference of " + definition.type,
              [&] { return functions.infer_type(&context); });
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i]->type == ge::DT_UNDEFINED) outputs[i]->type = context.GetOutputDataType(i);
  }
}

void HostCode::InferShapes(const Definition& definition, Call& call) const {
  Inference inference(definition, call);
  const std::vector<Tensor*>& outputs = inference.outputs;
  const auto is_done = [&] { return std::ranges::all_of(outputs, &Tensor::has_shape); };
  if (is_done()) return;
  const auto [written, functions] = Read(state_->registry, definition.type);
  const std::string what = "the shape inference of " + definition.type;
  CallNode node(definition, inference.complete, functions.private_attributes);

  if (functions.infer_shape != nullptr) {
    gert::InferShapeContext context(node.info());
    CallGuarded(what, [&] { return functions.infer_shape(&context); });
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (const gert::Shape* shape = context.InferredShape(i)) OfferShape(*outputs[i], *shape);
    }
  }
  FollowShapes(written, definition, call);
  if (is_done() || functions.infer_shape_range == nullptr) return;

  gert::InferShapeRangeContext context(node.info());
  CallGuarded(what, [&] { return functions.infer_shape_range(&context); });
  for (size_t i = 0; i < outputs.size(); ++i) {
    const gert::Shape* most = context.GetOutputShapeRange(i)->GetMax();
    if (most != nullptr && !most->IsScalar()) OfferShape(*outputs[i], *most);
  }
}

Tiling HostCode::Tile(const Definition& definition, const Call& call,
                      const models::Platform& platform) const {
  const Functions functions = Read(state_->registry, definition.type).functions;
  if (functions.tiling == nullptr) {
    throw InputError(
        fmt::format("{0} has no tiling function: its host files have neither SetTiling nor "
                    "IMPL_OP_OPTILING({0})",
                    definition.type));
  }
  CallNode node(definition, call, functions.private_attributes);
  fe::PlatFormInfos infos(platform);
  const sim::PlatformScope scope(platform);  // For code that does not ask its context.

  // It is left undeleted after a crash, which may have damaged it.
  void* compile_info = nullptr;
  if (functions.parse != nullptr) {
    CallGuarded("the TilingParse of " + definition.type, [&] {
      compile_info = functions.create_compile_info();
      gert::TilingParseContext context(node.info(), &infos, compile_info);
      if (functions.parse(&context) != ge::GRAPH_SUCCESS) WarnOfFailedParse(definition.type);
      return ge::GRAPH_SUCCESS;
    });
  }
  gert::TilingContext context(node.info(), &infos, compile_info);
  const TilingHomeScope homes;
  CallGuarded("the tiling of " + definition.type, [&] {
    const ge::graphStatus status = functions.tiling(&context);
    homes.WriteAll();
    if (compile_info != nullptr) functions.delete_compile_info(compile_info);
    return status;
  });
  return ResultOf(definition.type, context);
}

std::vector<TilingStruct> HostCode::TilingStructs() const {
  std::vector<TilingStruct> layouts;
  for (const auto& [type, describe] : state_->registry.tiling_classes) {
    TilingStruct layout = LayoutOf(describe);
    if (std::ranges::count(layouts, layout.name, &TilingStruct::name) == 0)
      layouts.push_back(std::move(layout));
  }
  return layouts;
}

std::optional<TilingStruct> HostCode::TilingStructOf(const std::string& type, uint64_t key) const {
  const auto& classes = state_->registry.tiling_classes;
  for (const std::string& name : {fmt::format("{}_{}", type, key), type}) {
    if (classes.contains(name)) return LayoutOf(classes.at(name));
  }
  return std::nullopt;
}

}  // namespace aicsim::op
