// Operators that register their functions apart from their definitions.
#include <stdexcept>

#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

int DefinedNowhere(int);

namespace optiling {

struct Plain {
  uint32_t words[3];
};

BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF(uint32_t, depth)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF(uint8_t, mode);
TILING_DATA_FIELD_DEF_ARR(uint16_t, 2, sizes);
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
TILING_DATA_FIELD_DEF_STRUCT(Plain, plain);
TILING_DATA_FIELD_DEF(uint32_t, last);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(Probe, Outer)
REGISTER_TILING_DATA_CLASS(Probe_7, Inner);
REGISTER_TILING_DATA_CLASS(InnerOp, Inner);

struct Cores {
  int64_t count = 0;
};

static ge::graphStatus CountCores(gert::TilingParseContext* context) {
  context->GetCompiledInfo<Cores>()->count =
      platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
  return ge::GRAPH_SUCCESS;
}

static int64_t FirstLength(const gert::StorageShape* shape) {
  return shape != nullptr ? shape->GetOriginShape()[0] : -1;
}

static ge::graphStatus Save(TilingDef& tiling, gert::TilingData& raw, size_t capacity) {
  tiling.SaveToBuffer(raw.GetData(), capacity);
  raw.SetDataSize(tiling.GetDataSize());
  return ge::GRAPH_SUCCESS;
}

static void WriteThroughPointer(gert::TilingData& raw) {
  Outer tiling;
  tiling.SetDataPtr(raw.GetData());
  tiling.set_mode(1);
  tiling.get_sizes()[1] = 2;
  tiling.inner.set_depth(3);
  tiling.plain.words[2] = 4;
  tiling.set_last(*static_cast<const uint8_t*>(raw.GetData()) + 4);
  raw.SetDataSize(tiling.GetDataSize());
}

// Its first attribute says what to do. What it sees goes into the tiling data.
static ge::graphStatus TileProbe(gert::TilingContext* context) {
  const gert::RuntimeAttrs& attrs = *context->GetAttrs();
  const string task = attrs.GetStr(0);
  gert::TilingData& raw = *context->GetRawTilingData();
  if (task == "indices") {
    raw << FirstLength(context->GetInputShape(1)) << FirstLength(context->GetOptionalInputShape(1))
        << FirstLength(context->GetDynamicInputShape(2, 1))
        << FirstLength(context->GetDynamicInputShape(2, 2))
        << FirstLength(context->GetRequiredInputShape(3)) << FirstLength(context->GetInputShape(4));
  } else if (task == "attributes") {
    raw << int64_t{*attrs.GetAttrPointer<int32_t>(1)} << attrs.GetListInt(2)->GetData()[1]
        << static_cast<const int64_t*>(attrs.GetListListInt(3)->Get(1)->GetData())[0]
        << *attrs.GetInt(4) << int64_t{attrs.GetInt(5) == nullptr};
  } else if (task == "results") {
    context->SetBlockDim(context->GetCompileInfo<Cores>()->count);
    context->SetTilingKey(context->GetRequiredInputTensor(3)->GetData<int64_t>()[0]);
    context->GetWorkspaceSizes(2)[0] = 512;
    context->GetWorkspaceSizes(2)[1] = 1024;
  } else if (task == "manager") {
    context->SetBlockDim(platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAic());
  } else if (task == "pointer") {
    WriteThroughPointer(raw);
  } else if (task == "save") {
    Outer tiling;
    tiling.set_last(9);
    return Save(tiling, raw, *attrs.GetInt(1));
  } else if (task == "divide") {
    context->SetBlockDim(64 / *attrs.GetInt(1));
  } else if (task == "null") {
    context->SetBlockDim(context->GetOptionalInputShape(1)->GetStorageShape().GetDimNum());
  } else if (task == "missing") {
    context->SetBlockDim(DefinedNowhere(1));
  } else if (task == "throw") {
    throw std::out_of_range("no such row");
  } else {
    OP_LOGE(context->GetNodeName(), "cannot %s", task.c_str());
    return ge::GRAPH_FAILED;
  }
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Probe)
    .Tiling(TileProbe)
    .TilingParse<Cores>(CountCores)
    .TilingInputsDataDependency({3})
    .PrivateAttr("hidden", int64_t{77});

}  // namespace optiling

namespace ops {

// The first output is a scalar, the second depends on the values, and the third is left out.
static ge::graphStatus InferProbe(gert::InferShapeContext* context) {
  context->GetOutputShape(0)->SetScalar();
  *context->GetOutputShape(1) = {ge::UNKNOWN_DIM};
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus BoundProbe(gert::InferShapeRangeContext* context) {
  *context->GetOutputShapeRange(1)->GetMax() = {
      context->GetInputShapeRange(0)->GetMax()->GetShapeSize()};
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(Probe)
    .InferShape(InferProbe)
    .InferShapeRange(BoundProbe)
    .InferOutDataTypeSameWithFirstInput();

struct Probe : OpDef {
  explicit Probe(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT});
    Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT});
    Input("parts").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});
    Input("key").DataType({ge::DT_INT64});
    for (const char* output : {"sum", "picked", "spare"}) Output(output).DataType({ge::DT_FLOAT});
    Output("sum").ParamType(OPTIONAL);
    Attr("task").String();
    Attr("number").AttrType(OPTIONAL).Int(0);
    Attr("list").AttrType(OPTIONAL).ListInt({5, 6});
    Attr("lists").AttrType(OPTIONAL).ListListInt({{1}, {8, 9}});
    AICore().AddConfig("ascend910b");
  }
};
OP_ADD(Probe);

struct LSTMCast : OpDef {
  explicit LSTMCast(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).FormatList({ge::FORMAT_NCHW});
    Input("index").DataTypeList({ge::DT_INT32, ge::DT_INT64}).ValueDepend(REQUIRED);
    Output("y").Follow("x").InitValue({ScalarType::FLOAT32, 1.5});
    AICore().AddConfig("ascend910b");

    OpAICoreConfig other;
    other.Input("x").DataType({ge::DT_BF16});
    other.Input("extra").ParamType(OPTIONAL).Scalar().To("x");
    other.ExtendCfgInfo("opFile.value", "cast_apt");
    AICore().AddConfig("ascend950", other);
    AICore().AddConfig("ascend910_93", other.ExtendCfgInfo("opInterface.value", "cast_a3"));
  }
};
OP_ADD(LSTMCast);

struct Uneven : OpDef {
  explicit Uneven(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").DataType({ge::DT_FLOAT});
    AICore().AddConfig("ascend910b");
  }
};
OP_ADD(Uneven);

struct SumOverChips : OpDef {
  explicit SumOverChips(const char* name) : OpDef(name) { MC2().HcclGroup("group"); }
};
OP_ADD(SumOverChips);

}  // namespace ops
