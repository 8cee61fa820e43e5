// What an operator's host code logs. Errors are kept, to explain a failure; the rest goes to
// aicsim's log. Levels are the DLOG_ numbers.
#pragma once

#include <string>
#include <vector>

namespace aicsim::op {

// The errors that this thread has logged since the last call, oldest first, each as
// "text (file:line)". Code that succeeds may log some too, so take them before a call as well.
std::vector<std::string> TakeErrors();

struct MessageSite {
  const char* file = nullptr;
  int line = 0;
};

bool IsLogged(int level);
void LogText(int level, MessageSite site, std::string text);
void LogFormatted(int level, MessageSite site, const char* format, ...);

// The error "the <property> of <subject> is <actual>", then `link` and `detail`.
void LogInvalid(MessageSite site, const char* property, const std::string& subject,
                const std::string& actual, const char* link, const std::string& detail);

// g++ lets a string through to printf, so some code passes one.
inline const char* Printable(const std::string& text) { return text.c_str(); }
template <class T>
const T& Printable(const T& value) {
  return value;
}

// By value, as a static constant may have no definition to refer to.
template <class... Values>
void LogValues(int level, MessageSite site, const char* format, Values... values) {
  LogFormatted(level, site, format, Printable(values)...);
}

}  // namespace aicsim::op

// The arguments are evaluated only if the level is logged.
#define AICSIM_HOST_LOG(level, ...)                                         \
  do {                                                                      \
    if (::aicsim::op::IsLogged(level)) {                                    \
      ::aicsim::op::LogValues(level, {__FILE__, __LINE__}, "" __VA_ARGS__); \
    }                                                                       \
  } while (0)
