// How an object is registered, and the calls that only change what it will multiply.
#include <vector>

#include "kernels/api/ascendc/fault.h"
#include "kernels/api/matmul_object/chores.h"
#include "kernels/api/matmul_object/messages.h"
#include "kernels/api/matmul_object/object.h"

void aicsim::ascendc::cube::UseMatmulObject() {}

namespace aicsim::mm {
namespace {

using ascendc::OnCubeCore;
using ascendc::Stop;
using isa::FaultKind;
using isa::Memory;

constexpr uint32_t kMostObjects = 8;

struct ObjectCount {
  uint32_t value = 0;
};

uint32_t NextNumber() { return core::BlockState<ObjectCount>().value++; }

void RequirePlace(const char* call, const isa::Operand& at, Memory declared) {
  if (at.memory == declared) return;
  Stop(FaultKind::kParameter, "", "{}: the tensor lies in {}, and its MatmulType says {}", call,
       ManualName(at.memory), ManualName(declared));
}

TCubeTiling Merged(const Traits& traits, const TCubeTiling* given) {
  TCubeTiling t;
  if (isa::IsDevicePointer(reinterpret_cast<uint64_t>(given))) {
    core::Load({.address = reinterpret_cast<uint64_t>(given)}, &t, sizeof(t),
               core::Route::kPointer);
  } else if (given != nullptr) {
    t = *given;
  }
#define AICSIM_FIELD(name) \
  if (traits.constants.name != kNotConstant) t.name = traits.constants.name;
  AICSIM_CUBE_TILING_FIELDS(AICSIM_FIELD)
#undef AICSIM_FIELD
  if (given == nullptr) {
    t.M = t.singleCoreM;
    t.N = t.singleCoreN;
    t.Ka = t.Kb = t.singleCoreK;
  }
  const MatmulConfig& config = traits.config;
  if (traits.is_basic_block()) {
    t.baseM = static_cast<int32_t>(config.basicM);
    t.baseN = static_cast<int32_t>(config.basicN);
    t.baseK = static_cast<int32_t>(config.basicK);
  }
  return t;
}

}  // namespace

bool GivesL1Size(const TCubeTiling& t) {
  for (const int32_t value :
       {t.baseM, t.baseN, t.baseK, t.stepM, t.stepN, t.stepKa, t.stepKb, t.depthA1, t.depthB1}) {
    if (value <= 0) return false;
  }
  return true;
}

CrossCoreRegistration::CrossCoreRegistration(uint8_t* workspace, const Entry* entries,
                                             uint32_t count) {
  const models::KernelType type = core::Block().type;
  if (type != models::KernelType::kMix1To1 && type != models::KernelType::kMix1To2) {
    Stop(FaultKind::kState,
         "declare it __mix__(1, 2), or define ASCENDC_CUBE_ONLY before lib/matmul_intf.h",
         "REGIST_MATMUL_OBJ: MIX mode needs both kinds of core, and this is a {} kernel",
         Name(type));
  }
  if (count > kMostObjects) {
    Stop(FaultKind::kCapacity, "", "REGIST_MATMUL_OBJ takes {} objects at most", kMostObjects);
  }
  std::vector<const Traits*> objects;
  std::vector<TCubeTiling> tilings;
  for (const auto& [object, tiling] : std::span(entries, count)) {
    const Traits& traits = *objects.emplace_back(object->job_.traits);
    if (traits.shares_both() != objects[0]->shares_both()) {
      Stop(FaultKind::kUnsupported, "",
           "if one Matmul object has IBSHARE on both A and B, all of the kernel's must");
    }
    if (traits.config.enableMixDualMaster != objects[0]->config.enableMixDualMaster) {
      Stop(FaultKind::kUnsupported, "", "all Matmul objects must agree on enableMixDualMaster");
    }
    if (traits.config.enableMixDualMaster && type == models::KernelType::kMix1To2 &&
        !traits.shares_both()) {
      Stop(FaultKind::kUnsupported, "",
           "enableMixDualMaster needs a 1:1 kernel, or IBSHARE on both A and B");
    }
    object->job_.object = objects.size() - 1;
    object->job_.sub_block = core::Block().sub_block;
    object->is_numbered_ = true;
    object->Init(tiling);
    tilings.push_back(object->job_.tiling);
    NextNumber();
  }
  if (!entries[0].object->sends()) return;
  has_served_ = OnCubeCore();
  is_client_ = !has_served_;
  has_served_ ? Serve(objects, tilings) : Client::Get().Open(workspace);
}

CrossCoreRegistration::~CrossCoreRegistration() {
  if (is_client_) Client::Get().Close();
  if (!OnCubeCore()) Client::Get().AwaitAll();
}

void Object::Init(const TCubeTiling* tiling) {
  if (const char* objection = Objection(traits(), core::Target().arch, by_message_)) {
    Stop(FaultKind::kUnsupported, "", "Matmul: {}", objection);
  }
  if (traits().config.bmmOutMode != SINGLE_BATCH && OnCubeCore()) {
    core::Report(isa::Severity::kWarning,
                 {FaultKind::kUnsupported,
                  "Matmul: with this bmmOutMode the results are right, but the time is that of "
                  "BatchOutMode::SINGLE_BATCH",
                  ""});
  }
  if (!is_numbered_) {
    if (by_message_) {
      Stop(FaultKind::kState, "or define ASCENDC_CUBE_ONLY before lib/matmul_intf.h",
           "Init: in MIX mode, REGIST_MATMUL_OBJ must come first");
    }
    job_.object = NextNumber();
    is_numbered_ = true;
  }
  job_.tiling = Merged(traits(), tiling);
  job_.c_pitch = 0;
  walk_ = {};
  has_engine_ = OnCubeCore() && !sends();
  if (has_engine_) DoInit(traits());
  if (!has_engine_ || !GivesL1Size(job_.tiling)) return;
  // Now, so that the kernel's own buffers come after it.
  Command reserve{Command::kReserve, job_};
  reserve.job.inputs[0] = {.transposed = traits().a.transposable};
  reserve.job.inputs[1] = {.transposed = traits().b.transposable};
  reserve.job.bias.is_set = job_.tiling.isBias != 0 && traits().constants.isBias == kNotConstant;
  Engine::Get().Execute(reserve);
}

void Object::RequireAllowed(const char* call, bool allowed, const char* option) const {
  if (allowed) return;
  Stop(FaultKind::kState, "", "{}: the MatmulConfig's {} leaves this call out", call, option);
}

void Object::RequireMessages(const char* call) const {
  if (sends()) return;
  Stop(FaultKind::kUnsupported, "", "{} needs MIX mode, without enableMixDualMaster", call);
}

Input Object::Stage(const isa::Operand& at) {
  Input input{.at = at, .is_set = true, .is_local = at.memory != Memory::kGm};
  if (at.memory != Memory::kUb) return input;
  RequireMessages("an input in UB");
  Client& client = Client::Get();
  client.AwaitAll();  // An earlier product may still be reading this part of the mirror.
  input.at = client.Mirror(at);
  ascendc::OrderPipes(AscendC::HardEvent::V_MTE3);
  CopyRows(input.at, at, 1, at.extent, at.extent);
  return input;
}

void Object::SetInput(Side side, const isa::Operand& at, bool transposed) {
  const char* call = side == Side::kA ? "SetTensorA" : "SetTensorB";
  const MatrixKind& kind = job_.kind(side);
  RequirePlace(call, at, kind.memory);
  // 16-bit fractals are square, so the chip's library gets those right either way.
  if (transposed && !kind.transposable && Bits(kind.type) != 16) {
    Stop(FaultKind::kParameter, "", "{}: a transposed {} matrix needs ISTRANS in its MatmulType",
         call, Name(kind.type));
  }
  Input& input = job_.inputs[isa::Index(side)] = Stage(at);
  input.transposed = transposed;
  walk_ = {};
}

void Object::SetScales(Side side, const isa::Operand& at, bool transposed) {
  const char* call = side == Side::kA ? "SetTensorScaleA" : "SetTensorScaleB";
  const ScaleKind& kind = job_.kind(side).scales;
  if (!kind.exist) Stop(FaultKind::kState, "", "{} needs a MatmulTypeWithScale", call);
  RequirePlace(call, at, kind.memory);
  if (transposed && !kind.transposable && kind.format != CubeFormat::NZ) {
    Stop(FaultKind::kParameter, "",
         "{}: transposed scales need SCALE_ISTRANS in their MatmulTypeWithScale", call);
  }
  Input& input = job_.scales[isa::Index(side)] = Stage(at);
  input.transposed = transposed;
  walk_ = {};
}

void Object::SetBias(const isa::Operand& at) {
  RequireAllowed("SetBias", traits().config.enableSetBias, "enableSetBias");
  if (sends() && is_numbered_) Client::Get().CompleteTiling(job_);
  if (job_.tiling.isBias == 0) {
    Stop(FaultKind::kState, "call EnableBias(true) before GetTiling",
         "SetBias: the tiling's isBias is 0");
  }
  const isa::ElementType type = traits().bias.type;
  if (IsFloat(type) != IsFloat(traits().a.type) || (!IsFloat(type) && type != traits().sum())) {
    Stop(FaultKind::kUnsupported, "", "SetBias: a product of {} takes no bias of {}",
         Name(traits().a.type), Name(type));
  }
  if (at.memory == Memory::kL1 && Bits(type) == 32 && core::Target().has().paths.cube_vector &&
      at.address % 64 != 0) {
    Stop(FaultKind::kMisaligned, "",
         "SetBias: a 32-bit bias in TSCM must start at a multiple of 64 B, not at {:#x}",
         at.address);
  }
  job_.bias = Stage(at);
}

void Object::SetSparseIndex(const isa::Operand& at) {
  if (!traits().sparse) Stop(FaultKind::kState, "", "SetSparseIndex: B is no SparseMatmulType");
  job_.sparse_index = {.at = at, .is_set = true};
}

void Object::SetOrgShape(int m, int n, int ka, int kb, int kc) {
  RequireAllowed("SetOrgShape", traits().config.enableSetOrgShape, "enableSetOrgShape");
  if (kc < 0) Stop(FaultKind::kParameter, "", "SetOrgShape: orgKc is {}", kc);
  TCubeTiling& t = job_.tiling;
  t.M = m;
  t.N = n;
  t.Ka = ka;
  t.Kb = kb;
  job_.c_pitch = kc;
  walk_ = {};
}

void Object::SetSingleShape(const char* call, int m, int n, int k) {
  RequireAllowed(call, traits().config.enableSetTail, "enableSetTail");
  TCubeTiling& t = job_.tiling;
  if (m != -1) t.singleCoreM = m;
  if (n != -1) t.singleCoreN = n;
  if (k != -1) t.singleCoreK = k;
  walk_ = {};
}

void Object::SetQuantScalar(uint64_t word) {
  RequireAllowed("SetQuantScalar", traits().config.enableQuantVector, "enableQuantVector");
  job_.scaling = Scaling::kOneWord;
  job_.quant_word = word;
}

void Object::SetQuantVector(const isa::Operand& at) {
  RequireAllowed("SetQuantVector", traits().config.enableQuantVector, "enableQuantVector");
  if (at.memory != Memory::kGm && at.memory != Memory::kL1) {
    Stop(FaultKind::kParameter, "", "SetQuantVector: the words must lie in GM or L1");
  }
  job_.scaling = Scaling::kPerColumn;
  job_.quant_words = at;
}

void Object::SetHf32(bool enable, int32_t mode) {
  job_.hf32 = enable;
  job_.hf32_ties_away = mode == 1;
}

void Object::SetUserData(uint64_t data) {
  RequireAllowed("SetSelfDefineData", traits().config.enableSetDefineData, "enableSetDefineData");
  job_.user_data = data;
}

}  // namespace aicsim::mm
