// Logging and checks for an operator's host code.
#pragma once

// Host code relies on the toolkit's header to bring the system's.
#include <sys/syscall.h>
#include <unistd.h>

#include <cinttypes>
#include <sstream>
#include <string>
#include <vector>

#include "base/dlog_pub.h"
#include "base/err_msg.h"
#include "exe_graph/runtime/shape.h"
#include "graph/ge_error_codes.h"
#include "graph/types.h"
#include "op_common/log/invalid.h"
#include "op_common/op_host/util/opbase_export.h"

inline constexpr int32_t OP_MODULE_ID = OP;

namespace Ops::Base {

inline uint64_t GetTid() { return gettid(); }

inline const char* GetSafeStr(const char* text) { return text; }
inline const char* GetSafeStr(const std::string& text) { return text.c_str(); }

// What a message calls its operator: a name as it is, and a context as "type:name".
inline const std::string& GetOpInfo(const std::string& name) { return name; }
inline const char* GetOpInfo(const char* name) { return name ? name : "nil"; }
template <class Context>
auto GetOpInfo(const Context& context) -> decltype(context->GetNodeType(), std::string()) {
  if (context == nullptr) return "nil:nil";
  return std::string(GetOpInfo(context->GetNodeType())) + ":" + GetOpInfo(context->GetNodeName());
}

std::string ToString(ge::DataType type);
std::string ToString(ge::Format format);
std::string ToString(const gert::Shape& shape);
std::string ToString(const std::vector<const gert::Shape*>& shapes);

}  // namespace Ops::Base

#define likely(x) __builtin_expect(static_cast<bool>(x), 1)
#define unlikely(x) __builtin_expect(static_cast<bool>(x), 0)

// One operator runs at a time, so messages leave its name out.
#define OpLogSub(moduleId, level, opName, ...) \
  do {                                         \
    (void)sizeof(opName);                      \
    AICSIM_HOST_LOG(level, __VA_ARGS__);       \
  } while (0)
#define OpLogErrSub(...) OpLogSub(__VA_ARGS__)

#define D_OP_LOGD(opName, ...) OpLogSub(OP, DLOG_DEBUG, opName, __VA_ARGS__)
#define D_OP_LOGI(opName, ...) OpLogSub(OP, DLOG_INFO, opName, __VA_ARGS__)
#define D_OP_LOGW(opName, ...) OpLogSub(OP, DLOG_WARN, opName, __VA_ARGS__)
#define D_OP_LOGE(opName, ...) OpLogSub(OP, DLOG_ERROR, opName, __VA_ARGS__)

#define OP_LOGD(opName, ...) D_OP_LOGD(opName, __VA_ARGS__)
#define OP_LOGI(opName, ...) D_OP_LOGI(opName, __VA_ARGS__)
#define OP_LOGW(opName, ...) D_OP_LOGW(opName, __VA_ARGS__)
#define OP_LOGE(opName, ...) D_OP_LOGE(opName, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(opName, ...) D_OP_LOGE(opName, __VA_ARGS__)
#define OP_LOGE_LIBOPAPI_REPORT(opName, ...) D_OP_LOGE(opName, __VA_ARGS__)

#define OP_CHECK_IF(condition, log, action) \
  do {                                      \
    if (condition) {                        \
      log;                                  \
      action;                               \
    }                                       \
  } while (0)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)                            \
  OP_CHECK_IF((pointer) == nullptr, D_OP_LOGE(context, "%s is null", #pointer), \
              return ge::GRAPH_FAILED)
