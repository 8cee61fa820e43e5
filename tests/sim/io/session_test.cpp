#include "sim/runtime/session.h"

#include <gmock/gmock.h>

#include "isa/errors.h"
#include "sim/core_api.h"
#include "sim/io/summary.h"

namespace aicsim::sim {
namespace {

using testing::HasSubstr;

void Launch(const std::function<void()>& body) { LaunchOnCurrentDevice({.vector = {body}}, 2); }

TEST(SessionTest, ExitStatusIsTheWorstOutcome) {
  Session session;
  Launch([] { core::Report(isa::Severity::kWarning, {isa::FaultKind::kState, "odd", "fix it"}); });
  EXPECT_EQ(session.exit_status(), kExitFine);
  EXPECT_THAT(FindingsText(session.device().findings().all()),
              testing::AllOf(HasSubstr("warning: odd [state]"), HasSubstr("2 times"),
                             HasSubstr("hint: fix it")));

  session.record().check = {false, 0.5, "z[3] differs"};
  EXPECT_EQ(session.exit_status(), kExitWrong);
  EXPECT_THAT(SummaryText(session), HasSubstr("FAILED: z[3] differs"));
  EXPECT_THAT(SummaryJson(session), HasSubstr("\"passed\": false"));

  EXPECT_THROW(Launch([] { core::Fail({isa::FaultKind::kCrash, "stop"}); }), KernelFault);
  EXPECT_EQ(session.exit_status(), kExitFault);
}

TEST(SessionTest, IsCurrentWhileItLives) {
  for (const char* platform : {"Ascend910B4", "Ascend950PR_9599"}) {
    const Session session({.platform = platform});
    EXPECT_EQ(CurrentPlatform().name, platform);
  }
  EXPECT_EQ(Session::Current(), nullptr);
}

}  // namespace
}  // namespace aicsim::sim
