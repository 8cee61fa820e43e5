#include "models/core/ai_core.h"

#include <initializer_list>

namespace aicsim::models {
namespace {

using isa::Memory;

const isa::OptionalPaths& PathsOf(const Environment& environment) {
  return CapabilitiesOf(environment.platform.arch()).paths;
}

// The scalar unit feeds each pipe's queue, and all wait for each other through the interlock.
void Join(Scalar& scalar, Interlock& interlock, std::initializer_list<Pipe*> pipes) {
  scalar.interlock(interlock);
  for (Pipe* pipe : pipes) {
    if (pipe == nullptr) continue;
    scalar.queues(*pipe);
    pipe->interlock(interlock);
  }
}

}  // namespace

CubeCore::CubeCore(const sc_core::sc_module_name& name, Environment& environment, CoreId id, L2& l2)
    : sc_module(name),
      interlock_("interlock", id),
      scalar_("scalar", environment),
      mte2_("mte2", environment),
      l1_("l1", environment.platform),
      mte1_("mte1", environment),
      l0a_("l0a", environment.platform, Memory::kL0a),
      l0b_("l0b", environment.platform, Memory::kL0b),
      bt_("bt", environment.platform, Memory::kBt),
      cube_("cube", environment),
      l0c_("l0c", environment.platform),
      fb_("fb", environment.platform, Memory::kFb),
      fixpipe_("fixpipe", environment) {
  scalar_.l2(l2);

  mte2_.l2(l2);
  mte2_.l1(l1_);

  mte1_.l1(l1_);
  mte1_.l0a(l0a_);
  mte1_.l0b(l0b_);
  mte1_.bt(bt_);

  cube_.l0a(l0a_);
  cube_.l0b(l0b_);
  cube_.bt(bt_);
  cube_.l0c(l0c_);

  fixpipe_.l0c(l0c_);
  fixpipe_.fb(fb_);
  fixpipe_.l1(l1_);
  fixpipe_.l2(l2);

  if (PathsOf(environment).gm_to_l0) {
    mte2_.l0a(l0a_);
    mte2_.l0b(l0b_);
  }
  if (PathsOf(environment).l1_to_gm) {
    mte3_ = std::make_unique<Mte3>("mte3", environment);
    mte3_->l1(l1_);
    mte3_->l2(l2);
  }
  if (CapabilitiesOf(environment.platform.arch()).cube.narrow_floats) {
    l0a_mx_ = std::make_unique<OnChipMemory>("l0a_mx", environment.platform, Memory::kL0aMx);
    l0b_mx_ = std::make_unique<OnChipMemory>("l0b_mx", environment.platform, Memory::kL0bMx);
    mte1_.l0a_mx(*l0a_mx_);
    mte1_.l0b_mx(*l0b_mx_);
    cube_.l0a_mx(*l0a_mx_);
    cube_.l0b_mx(*l0b_mx_);
  }
  Join(scalar_, interlock_, {&mte2_, &mte1_, &cube_, &fixpipe_, mte3_.get()});
}

VectorCore::VectorCore(const sc_core::sc_module_name& name, Environment& environment, CoreId id,
                       L2& l2)
    : sc_module(name),
      interlock_("interlock", id),
      scalar_("scalar", environment),
      mte2_("mte2", environment),
      ub_("ub", environment.platform),
      spr_("spr", environment.platform, Memory::kSpr),
      vector_("vector", environment),
      mte3_("mte3", environment) {
  scalar_.l2(l2);
  scalar_.ub(ub_);
  scalar_.spr(spr_);

  mte2_.l2(l2);
  mte2_.ub(ub_);

  vector_.ub(ub_);
  vector_.spr(spr_);
  vector_.l2(l2);

  mte3_.ub(ub_);
  mte3_.l2(l2);

  Join(scalar_, interlock_, {&mte2_, &vector_, &mte3_});
}

AiCore::AiCore(const sc_core::sc_module_name& name, Environment& environment, int group,
               sc_core::sc_port<Scalar, 0>& dispatcher, L2& l2)
    : sc_module(name),
      cube_core_("cubecore0", environment, group * kCoresPerGroup, l2),
      vector_core0_("veccore0", environment, group * kCoresPerGroup + 1, l2),
      vector_core1_("veccore1", environment, group * kCoresPerGroup + 2, l2) {
  CubeCore& cube = cube_core_;
  const std::initializer_list<OnChipMemory*> of_cube = {&cube.l1_,  &cube.l0a_, &cube.l0b_,
                                                        &cube.l0c_, &cube.bt_,  &cube.fb_};
  dispatcher(cube.scalar_);
  for (OnChipMemory* memory : of_cube) cube.scalar_.debug(*memory);
  for (VectorCore* vector : {&vector_core0_, &vector_core1_}) {
    dispatcher(vector->scalar_);
    for (OnChipMemory* memory : of_cube) vector->scalar_.debug(*memory);
    cube.scalar_.ub(vector->ub_);
    if (!PathsOf(environment).cube_vector) continue;
    cube.mte1_.ub(vector->ub_);
    cube.fixpipe_.ub(vector->ub_);
    vector->mte3_.l1(cube.l1_);
  }
}

}  // namespace aicsim::models
