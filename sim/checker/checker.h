// The hazard checker: races by happens-before on every memory, and never-written data.
// Bounds, flags and deadlocks are checked by the models, which cannot go on without knowing.
#pragma once

#include <functional>
#include <memory>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "models/observer.h"
#include "models/platform/platform.h"
#include "sim/checker/access_set.h"
#include "sim/checker/undefined_gm.h"

namespace aicsim::sim {

// What the launches of one device share.
struct CheckerMemory {
  UndefinedGm undefined_gm;
  AccessSet::Limits gm_limits;
  std::function<void()> settle;  // Runs what the cube cores have held back.
};

// Follows one launch at a time.
class Checker : public models::Observer {
 public:
  Checker(const models::Platform& platform, const models::GlobalMemory& gm, CheckerMemory& memory,
          models::Findings& findings);
  ~Checker() override;

  void OnLaunchBegin(const models::Kernel& kernel, uint32_t blocks) override;
  void OnBlockBegin(models::CoreId core, const models::BlockPosition& position,
                    models::Cycles time) override;
  void OnBuffer(models::CoreId core, const models::Buffer& buffer) override;
  void OnPolling(models::SiteId site) override;
  void OnReposting(models::SiteId site) override;
  void OnCacheDrop(models::CoreId core, uint64_t line) override;
  void BeforeGmWrite(const models::Event& event, models::Executor& executor) override;
  void OnSteered(const models::Event& event) override;
  void OnThreads(const models::Event& event, const models::Stretch& stretch) override;
  void OnEvent(const models::Event& event) override;
  void OnClobber(const models::Event& event) override;
  void OnBlockEnd(models::CoreId core, const isa::Registers& registers) override;
  void OnLaunchEnd(models::Cycles duration, bool completed) override;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace aicsim::sim
