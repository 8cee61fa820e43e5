// The Matmul object without its template arguments: it keeps the settings, and has the engine run
// its products, directly on a cube core or by message from a vector core.
#pragma once

#include <cstdint>

#include "kernels/api/matmul_object/job.h"

namespace aicsim::mm {

struct Command;

class Object {
 public:
  // `traits` must outlive the object.
  constexpr Object(const Traits& traits, bool by_message) : by_message_(by_message) {
    job_.traits = &traits;
  }
  ~Object() {
    if (has_engine_) End();
  }

  // A null tiling leaves only the constant one.
  void Init(const TCubeTiling* tiling);

  void SetInput(Side side, const isa::Operand& at, bool transposed);
  void SetScales(Side side, const isa::Operand& at, bool transposed);
  void SetBias(const isa::Operand& at);
  void DisableBias() { job_.bias.is_set = false; }
  void SetSparseIndex(const isa::Operand& at);
  void SetOrgShape(int m, int n, int ka, int kb, int kc);
  // -1 keeps a side as it is.
  void SetSingleShape(const char* call, int m, int n, int k);
  void SetQuantScalar(uint64_t word);
  void SetQuantVector(const isa::Operand& at);
  void SetHf32(bool enable, int32_t mode);
  void SetUserInfo(uint64_t info) { job_.user_info = info; }
  void SetUserData(uint64_t data);
  void SetWorkspace(const isa::Operand& at) { workspace_ = at; }
  void SetSubBlock(uint8_t sub_block) { job_.sub_block = sub_block != 0; }
  uint8_t sub_block() const { return job_.sub_block; }

  // `l0c` is the kernel's own place for the sums, or null.
  bool Iterate(bool sync, bool accumulate, const isa::Operand* l0c);
  void GetTensorC(bool sync, const isa::Operand& to, uint8_t atomic, bool sequential);
  void GetTensorC(const isa::Operand& gm, const isa::Operand& ub, uint8_t atomic, bool sequential);
  // Waits for the next tile of an asynchronous Iterate, and says where in the workspace it lies.
  isa::Operand NextTile();

  void IterateAll(bool sync, const isa::Operand& to, uint8_t atomic, bool sequential, bool fake);
  void IterateBatch(bool sync, const isa::Operand& to, const Batch& batch, bool accumulate,
                    uint8_t atomic);
  void IterateNBatch(bool sync, uint32_t rounds, Batch batch);
  // Waits for the next round of IterateNBatch, and copies it to `ub` unless that is null.
  isa::Operand NextBatch(const isa::Operand* ub);

  // For the last asynchronous call.
  void Wait();
  void WaitForTile() {
    if (!is_streaming_) Wait();
  }
  void End();

 private:
  friend class CrossCoreRegistration;

  // Results that the cube core is writing to the workspace, with a reply for each.
  struct Stream {
    Job job;
    TileWalk walk;
    Batch batch;
    isa::Operand next;
    uint64_t receipt = 0;
    uint64_t left = 0;
  };

  const Traits& traits() const { return *job_.traits; }
  bool sends() const { return by_message_ && !traits().config.enableMixDualMaster; }
  void RequireMessages(const char* call) const;
  void RequireAllowed(const char* call, bool allowed, const char* option) const;
  void RequireSingleTiles(const char* call) const;
  Input Stage(const isa::Operand& at);
  void BeginPass(const char* call, IterateMode mode);
  void BeginBatch(const char* call, IterateMode mode, const Batch& batch);
  const isa::Operand& Workspace(const char* call) const;
  Output OutputTo(const char* call, const isa::Operand& to, uint8_t atomic, bool sequential) const;
  void StartStream();
  void Submit(const Command& command, bool sync);
  void Deliver(Command command, bool sync);

  Job job_;
  TileWalk walk_;
  Tile tile_;  // In L0C.
  Stream stream_;
  isa::Operand workspace_;
  uint64_t receipt_ = 0;
  bool by_message_;
  bool is_numbered_ = false;
  bool has_engine_ = false;
  bool is_streaming_ = false;  // The pass that `walk_` follows.
  bool holds_result_ = false;
};

// REGIST_MATMUL_OBJ in MIX mode. On the cube core it serves the vector cores until theirs have
// ended. Its messages make a kernel that declares no type a MIX kernel.
class CrossCoreRegistration {
 public:
  struct Entry {
    Object* object;
    const TCubeTiling* tiling;
  };

  AICSIM_USES(signal)
  CrossCoreRegistration(uint8_t* workspace, const Entry* entries, uint32_t count);
  CrossCoreRegistration(const CrossCoreRegistration&) = delete;
  ~CrossCoreRegistration();

  bool has_served() const { return has_served_; }

 private:
  bool has_served_ = false;
  bool is_client_ = false;
};

}  // namespace aicsim::mm

namespace aicsim::ascendc::cube {

// The driver takes a call into this namespace to mean that a kernel needs cube cores.
void UseMatmulObject();

}  // namespace aicsim::ascendc::cube
