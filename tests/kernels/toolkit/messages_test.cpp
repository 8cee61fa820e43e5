#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/alog_pub.h"
#include "log/log.h"
#include "securec.h"

namespace {

using aicsim::op::TakeErrors;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

class Messages : public testing::Test {
  void SetUp() override { TakeErrors(); }
};

ge::graphStatus Check(const int* input) {
  OP_CHECK_NULL_WITH_CONTEXT("Add", input);
  OP_CHECK_IF(*input < 0, OP_LOGE("Add", "%s is %d\n", std::string("n"), *input),
              return ge::GRAPH_FAILED);
  return ge::GRAPH_SUCCESS;
}

TEST_F(Messages, KeepsErrorsWithTheirPlace) {
  const int good = 1, bad = -3;
  EXPECT_EQ(Check(&good), ge::GRAPH_SUCCESS);
  EXPECT_EQ(Check(&bad), ge::GRAPH_FAILED);
  EXPECT_EQ(Check(nullptr), ge::GRAPH_FAILED);
  EXPECT_THAT(TakeErrors(), ElementsAre(StartsWith("n is -3 (messages_test.cpp:"),
                                        StartsWith("input is null (")));
  EXPECT_THAT(TakeErrors(), IsEmpty());
}

TEST_F(Messages, DoesNotEvaluateWhatIsNotLogged) {
  int evaluated = 0;
  OP_LOGD("Add", "%d", ++evaluated);
  OP_LOGW("Add", "%d", ++evaluated);
  EXPECT_EQ(evaluated, 0);
  EXPECT_THAT(TakeErrors(), IsEmpty());
}

TEST_F(Messages, SaysWhatIsInvalid) {
  OP_LOGE_FOR_INVALID_SHAPEDIM("Add", "x", std::to_string(3), "2");
  OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON("Add", "x and y", "f16 and f32", "they must agree");
  OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON("Add", "a.ini", "cores", "0", "too few");
  EXPECT_THAT(TakeErrors(),
              ElementsAre(StartsWith("the rank of x is 3, but should be 2"),
                          StartsWith("the type of x and y is f16 and f32: they must agree"),
                          StartsWith("the value of cores in a.ini is 0: too few")));
}

TEST_F(Messages, KeepsOneOfAnErrorThatIsLoggedAndReported) {
  AlogRecord(OP, DLOG_TYPE_DEBUG, DLOG_ERROR, "[a.cpp:1][f] OpName:[Add] \"n is %d\"", 5);
  REPORT_INNER_ERR_MSG("E89999", "n is %d", 5);
  REPORT_INNER_ERR_MSG("E89999", "n");
  EXPECT_THAT(TakeErrors(), ElementsAre(StartsWith("n is 5 (messages_test"), StartsWith("n (")));
}

TEST(Securec, NeverWritesPastTheEnd) {
  char text[6] = "ab";
  EXPECT_EQ(strcat_s(text, sizeof(text), "cde"), EOK);
  EXPECT_EQ(strcat_s(text, sizeof(text), "f"), ERANGE);
  EXPECT_STREQ(text, "abcde");
  EXPECT_EQ(memset_s(text, 2, 'x', 4), ERANGE);
  EXPECT_STREQ(text, "xxcde");
  EXPECT_EQ(sprintf_s(text, sizeof(text), "%d", 12345), 5);
  EXPECT_EQ(snprintf_s(text, sizeof(text), 3, "%d", 9876), -1);
  EXPECT_STREQ(text, "987");
}

}  // namespace
