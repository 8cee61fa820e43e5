// An AI Core: a cube core and its two vector cores. These modules are only wiring.
#pragma once

#include <memory>

#include "models/core/cube.h"
#include "models/core/fixpipe.h"
#include "models/core/mte.h"
#include "models/core/scalar.h"
#include "models/core/vector.h"

namespace aicsim::models {

class VectorCore;

class CubeCore : public sc_core::sc_module {
 public:
  CubeCore(const sc_core::sc_module_name& name, Environment& environment, CoreId id, L2& l2);

 private:
  friend class AiCore;

  Interlock interlock_;
  Scalar scalar_;
  Mte2 mte2_;
  L1 l1_;
  Mte1 mte1_;
  OnChipMemory l0a_, l0b_, bt_;
  Cube cube_;
  L0c l0c_;
  OnChipMemory fb_;
  Fixpipe fixpipe_;
  std::unique_ptr<Mte3> mte3_;                     // Where L1 has a path to GM.
  std::unique_ptr<OnChipMemory> l0a_mx_, l0b_mx_;  // Where the cube multiplies MX matrices.
};

class VectorCore : public sc_core::sc_module {
 public:
  VectorCore(const sc_core::sc_module_name& name, Environment& environment, CoreId id, L2& l2);

 private:
  friend class AiCore;

  Interlock interlock_;
  Scalar scalar_;
  Mte2 mte2_;
  Ub ub_;
  OnChipMemory spr_;
  Vector vector_;
  Mte3 mte3_;
};

class AiCore : public sc_core::sc_module {
 public:
  // Binds `dispatcher` to its three scalar units, in the order of their CoreIds.
  AiCore(const sc_core::sc_module_name& name, Environment& environment, int group,
         sc_core::sc_port<Scalar, 0>& dispatcher, L2& l2);

 private:
  CubeCore cube_core_;
  VectorCore vector_core0_, vector_core1_;
};

}  // namespace aicsim::models
