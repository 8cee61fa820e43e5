// Logs launches at kInfo, blocks at kDebug and every event at kTrace. Attach it only where kInfo is
// logged, so that other runs pay nothing.
#pragma once

#include "models/observer.h"
#include "sim/io/log.h"
#include "sim/runtime/device.h"
#include "sim/timeline/operation.h"

namespace aicsim::sim {

class LaunchLog : public models::Observer {
 public:
  explicit LaunchLog(const Device& device);

  void OnLaunchBegin(const models::Kernel& kernel, uint32_t blocks) override;
  void OnBlockBegin(models::CoreId core, const models::BlockPosition& position,
                    models::Cycles time) override;
  void OnEvent(const models::Event& event) override;
  void OnLaunchEnd(models::Cycles duration, bool completed) override;

 private:
  const Device& device_;
  const LogLevel level_ = CurrentLogLevel();
  timeline::OperationTable operations_;
};

}  // namespace aicsim::sim
