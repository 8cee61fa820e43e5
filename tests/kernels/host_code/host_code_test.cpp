#include "kernels/operator/host_code.h"

#include <gmock/gmock.h>

#include <cstring>

#include "graph/utils/type_utils.h"
#include "isa/errors.h"
#include "sim/io/platform_file.h"

namespace aicsim::op {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

HostCode Load(const std::string& name) { return HostCode(HOST_CODE_FOLDER "/" + name + ".so"); }

template <class Action>
std::string ErrorOf(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

template <class Word>
std::vector<Word> WordsOf(const Tiling& tiling) {
  std::vector<Word> words(tiling.data.size() / sizeof(Word));
  std::memcpy(words.data(), tiling.data.data(), tiling.data.size());
  return words;
}

Tensor Floats(int64_t length) { return {ge::DT_FLOAT, {length}}; }
const Tensor kUnknown{.has_shape = false};

class HostCodeTest : public testing::Test {
 protected:
  Tiling Probe(const std::string& task, int64_t number = 0) {
    call.attributes = {task, number};
    return code.Tile(probe, call, platform);
  }
  std::string ProbeError(const std::string& task, int64_t number = 0) {
    return ErrorOf([&] { Probe(task, number); });
  }

  const models::Platform platform = sim::LoadPlatform("Ascend910B4");
  const HostCode code = Load("library_style");
  Definition probe = code.Define("Probe", platform);
  const int64_t key = 7;
  Call call{.inputs = {{Floats(10)},
                       {},
                       {Floats(30), Floats(31)},
                       {{.type = ge::DT_INT64, .shape = {1}, .values = &key}}},
            .outputs = {{kUnknown}, {kUnknown}, {kUnknown}},
            .attributes = {std::string()}};
};

TEST_F(HostCodeTest, FunctionsOnTheDefinitionInferAndTile) {
  const HostCode scale = Load("generator_style");
  const Definition definition = scale.Define("ScaleV2", platform);
  EXPECT_EQ(definition.kernel_function, "scale_v2");
  Call use{.inputs = {{{ge::DT_FLOAT16, {3, 5}}}}, .outputs = {{kUnknown}}};
  scale.InferTypes(definition, use);
  scale.InferShapes(definition, use);
  EXPECT_EQ(use.outputs[0][0].type, ge::DT_FLOAT16);
  EXPECT_THAT(use.outputs[0][0].shape, ElementsAre(3, 5));
  const Tiling tiling = scale.Tile(definition, use, platform);
  EXPECT_EQ(WordsOf<uint32_t>(tiling)[0], 15);
  EXPECT_EQ(WordsOf<float>(tiling)[1], 2);
}

TEST_F(HostCodeTest, TwoVersionsOfAnOperatorStayApart) {
  const auto blocks = [&](const std::string& library) {
    const HostCode scale = Load(library);
    EXPECT_THAT(scale.operators(), ElementsAre("ScaleV2"));
    return scale.Tile(scale.Define("ScaleV2", platform), {{{Floats(1)}}, {{Floats(1)}}}, platform)
        .blocks;
  };
  EXPECT_EQ(blocks("generator_style"), 8);
  EXPECT_EQ(blocks("generator_style_edited"), 4);
  EXPECT_EQ(blocks("generator_style"), 8);
}

TEST_F(HostCodeTest, ListsMultiplyTheCombinationsAndFollowCopies) {
  const Definition cast = code.Define("LSTMCast", platform);
  EXPECT_EQ(cast.kernel_file, "lstm_cast");
  EXPECT_THAT(cast.inputs[0].types,
              ElementsAre(ge::DT_FLOAT16, ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_FLOAT));
  EXPECT_THAT(cast.inputs[1].types,
              ElementsAre(ge::DT_INT32, ge::DT_INT64, ge::DT_INT32, ge::DT_INT64));
  EXPECT_TRUE(cast.inputs[1].value_dependent);
  EXPECT_EQ(cast.outputs[0].types, cast.inputs[0].types);
  EXPECT_EQ(cast.outputs[0].formats, std::vector(4, ge::FORMAT_NCHW));
  EXPECT_EQ(cast.outputs[0].initial_values, std::vector(4, 1.5));

  Call use{.inputs = {{Floats(6)}, {Floats(1)}}, .outputs = {{kUnknown}}};
  code.InferShapes(cast, use);
  EXPECT_THAT(use.outputs[0][0].shape, ElementsAre(6));
}

TEST_F(HostCodeTest, AChipsConfigOverridesAndAddsParameters) {
  const Definition cast = code.Define("LSTMCast", sim::LoadPlatform("Ascend950PR_9589"));
  EXPECT_EQ(cast.kernel_file, "cast_apt");
  EXPECT_EQ(cast.kernel_function, "lstm_cast");
  ASSERT_THAT(cast.inputs, SizeIs(3));
  EXPECT_EQ(cast.inputs[0].formats, std::vector(2, ge::FORMAT_NCHW));
  EXPECT_EQ(cast.inputs[2].types, std::vector(2, ge::DT_BF16));
  EXPECT_EQ(cast.inputs[2].presence, Presence::kOptional);
  EXPECT_TRUE(cast.inputs[2].scalar);

  const models::Platform sibling = sim::LoadPlatform("Ascend910_9392");
  EXPECT_EQ(code.Define("LSTMCast", sibling).kernel_function, "cast_a3");
  EXPECT_THAT(code.Define("Probe", sibling).inputs, SizeIs(4));
}

TEST_F(HostCodeTest, ADefinitionIsRefusedWithItsCause) {
  const auto error = [&](const std::string& type, const std::string& chip = "Ascend910B4") {
    return ErrorOf([&] { code.Define(type, sim::LoadPlatform(chip)); });
  };
  EXPECT_THAT(error("SumOverChips"), HasSubstr("no HCCL"));
  EXPECT_THAT(error("Uneven"), HasSubstr("'x' has 2 and 'y' has 1"));
  EXPECT_THAT(error("Probe", "Ascend950PR_9589"), HasSubstr("for ascend910b, not for ascend950"));
  EXPECT_THAT(error("Other"), HasSubstr("no OP_ADD(Other)"));
  EXPECT_THAT(ErrorOf([] { Load("absent"); }), HasSubstr("absent.so"));
}

TEST_F(HostCodeTest, AnIndexCountsTensorsAndAnIrIndexParameters) {
  EXPECT_THAT(WordsOf<int64_t>(Probe("indices")), ElementsAre(-1, -1, 31, -1, 1, 1));
  probe.skips_absent_tensors = true;
  EXPECT_THAT(WordsOf<int64_t>(Probe("indices")), ElementsAre(30, -1, 31, -1, 1, -1));
  call.inputs[1] = {Floats(20)};
  EXPECT_THAT(WordsOf<int64_t>(Probe("indices")), ElementsAre(20, 20, 31, -1, 1, 1));
}

TEST_F(HostCodeTest, AFractalTensorHasItsMatrixAsOriginShape) {
  call.inputs[1] = {
      {.type = ge::DT_FLOAT, .shape = {5, 3, 16, 8}, .format = ge::FORMAT_FRACTAL_NZ}};
  EXPECT_EQ(WordsOf<int64_t>(Probe("indices"))[1], 3 * 16);
}

TEST_F(HostCodeTest, DefaultsAndThenPrivateAttributesFollowTheCalls) {
  EXPECT_THAT(WordsOf<int64_t>(Probe("attributes", -3)), ElementsAre(-3, 6, 8, 77, 1));
  const auto tile = [&] { code.Tile(probe, call, platform); };
  call.attributes = {};
  EXPECT_THAT(ErrorOf(tile), HasSubstr("needs the attribute 'task'"));
  call.attributes = {1.5F};
  EXPECT_THAT(ErrorOf(tile), HasSubstr("'task' of Probe has another type"));
}

TEST_F(HostCodeTest, ATilingSeesItsPlatformAndItsInputsValues) {
  EXPECT_TRUE(probe.inputs[3].value_dependent);
  const Tiling tiling = Probe("results");
  EXPECT_EQ(tiling.blocks, platform.cores(isa::CoreKind::kVector));
  EXPECT_EQ(tiling.key, 7);
  EXPECT_EQ(tiling.workspace_bytes, 1536);
  EXPECT_EQ(Probe("manager").blocks, platform.cube_cores);
}

TEST_F(HostCodeTest, InferenceFillsOnlyWhatItKnowsAndTheCallLacks) {
  call.outputs[2][0].type = ge::DT_INT8;
  code.InferTypes(probe, call);
  code.InferShapes(probe, call);
  EXPECT_EQ(call.outputs[0][0].type, ge::DT_FLOAT);
  EXPECT_TRUE(call.outputs[0][0].has_shape);
  EXPECT_THAT(call.outputs[0][0].shape, IsEmpty());
  EXPECT_THAT(call.outputs[1][0].shape, ElementsAre(10));
  EXPECT_EQ(call.outputs[2][0].type, ge::DT_INT8);
  EXPECT_FALSE(call.outputs[2][0].has_shape);
}

TEST_F(HostCodeTest, InferenceAlsoSeesAnOutputThatIsLeftOut) {
  probe.skips_absent_tensors = true;
  call.outputs[0] = {};
  code.InferShapes(probe, call);
  EXPECT_THAT(call.outputs[0], IsEmpty());
  EXPECT_THAT(call.outputs[1][0].shape, ElementsAre(10));
}

TEST_F(HostCodeTest, AFailureCarriesItsCauseAndTheNextCallWorks) {
  EXPECT_THAT(ProbeError("fly"), HasSubstr("the tiling of Probe failed:\n  cannot fly"));
  EXPECT_THAT(ProbeError("null"), HasSubstr("used a null pointer"));
  EXPECT_THAT(ProbeError("throw"), HasSubstr("threw an exception: no such row"));
  EXPECT_THAT(ProbeError("missing"), HasSubstr("called DefinedNowhere(int)"));
  EXPECT_THAT(ProbeError("save", 8), HasSubstr("40 B do not fit a destination of 8 B"));
#ifdef __x86_64__  // Other CPUs give 0.
  EXPECT_THAT(ProbeError("divide", 0), HasSubstr("divided by zero"));
#endif
  EXPECT_EQ(Probe("divide", 16).blocks, 4);
}

TEST_F(HostCodeTest, ATilingClassReachesItsBufferEitherWay) {
  EXPECT_THAT(WordsOf<uint32_t>(Probe("save", 40)), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 9, 0));
  EXPECT_THAT(WordsOf<uint32_t>(Probe("pointer")), ElementsAre(1, 2, 3, 0, 0, 0, 4, 0, 5, 0));
}

TEST_F(HostCodeTest, NestedStructuresStartAndEndAtMultiplesOfEight) {
  const TilingStruct outer = code.TilingStructOf("Probe", 1).value();
  EXPECT_EQ(outer.bytes, 40);
  EXPECT_THAT(outer.fields, ElementsAre(FieldsAre("mode", "uint8_t", 0, 1, 0, IsEmpty()),
                                        FieldsAre("sizes", "uint16_t", 2, 4, 2, IsEmpty()),
                                        FieldsAre("inner", "Inner", 8, 8, 0,
                                                  ElementsAre(Field(&TilingStruct::name, "Inner"))),
                                        FieldsAre("plain", "Plain", 16, 12, 0, IsEmpty()),
                                        FieldsAre("last", "uint32_t", 32, 4, 0, IsEmpty())));
  EXPECT_EQ(code.TilingStructOf("Probe", 7).value().name, "Inner");
  EXPECT_FALSE(code.TilingStructOf("Uneven", 0));
  EXPECT_THAT(code.TilingStructs(), SizeIs(2));
}

TEST(GraphTypes, HaveTheVendorsSizesAndNames) {
  EXPECT_EQ(ge::GetSizeByDataType(ge::DT_INT4), 1004);
  EXPECT_EQ(ge::GetSizeInBytes(3, ge::DT_INT4), 2);
  EXPECT_EQ(ge::GetSizeInBytes(3, ge::DT_BF16), 6);
  EXPECT_EQ(ge::GetSizeInBytes(INT64_MAX, ge::DT_FLOAT), -1);
  EXPECT_EQ(ge::TypeUtils::DataTypeToSerialString(ge::DT_BF16), "DT_BFLOAT16");
  EXPECT_EQ(ge::TypeUtils::SerialStringToFormat("FRACTAL_NZ"), 29);
}

}  // namespace
}  // namespace aicsim::op
