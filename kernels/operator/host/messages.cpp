#include "kernels/operator/host/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <string_view>
#include <utility>

#include "base/alog_pub.h"
#include "base/dlog_pub.h"
#include "base/err_msg.h"
#include "sim/io/log.h"

namespace aicsim::op {
namespace {

// The first ones name the cause, and the others only pass it up.
constexpr size_t kMostErrors = 32;

struct Message {
  std::string text;
  std::string site;  // Empty where it is unknown.

  std::string Line() const { return site.empty() ? text : fmt::format("{} ({})", text, site); }
};

thread_local std::vector<Message> errors;

// An operator's own levels are one lower than aicsim's: it warns about what is routine.
sim::LogLevel LevelOf(int level) {
  if (level == DLOG_DEBUG) return sim::LogLevel::kTrace;
  return level == DLOG_WARN || level == DLOG_ERROR ? sim::LogLevel::kInfo : sim::LogLevel::kDebug;
}

std::string Format(const char* format, va_list values) {
  va_list again;
  va_copy(again, values);
  std::string text(std::max(std::vsnprintf(nullptr, 0, format, values), 0), '\0');
  std::vsnprintf(text.data(), text.size() + 1, format, again);
  va_end(again);
  return text;
}

Message MessageAt(MessageSite site, std::string text) {
  text.erase(text.find_last_not_of(" \n") + 1);
  if (site.file == nullptr) return {std::move(text), {}};
  const std::string_view path = site.file;
  return {std::move(text), fmt::format("{}:{}", path.substr(path.rfind('/') + 1), site.line)};
}

// Macros of an operator's own begin with its place, thread and name, in the toolkit's form.
std::string WithoutHeading(std::string text) {
  const size_t name = text.find("OpName:[");
  const size_t end = text.find("] ", name);
  return end == std::string::npos ? text : text.substr(end + 2);
}

// Code reports an error right after it has logged it, with a little more or less around it.
void Report(MessageSite site, std::string text) {
  Message message = MessageAt(site, text);
  if (!errors.empty() && (errors.back().site.empty() || errors.back().site == message.site)) {
    Message& logged = errors.back();
    if (logged.text.find(message.text) != std::string::npos) {
      logged = std::move(message);
      return;
    }
    if (message.text.find(logged.text) != std::string::npos) return;
  }
  LogText(DLOG_ERROR, site, std::move(text));
}

}  // namespace

std::vector<std::string> TakeErrors() {
  std::vector<std::string> lines;
  for (const Message& error : std::exchange(errors, {})) lines.push_back(error.Line());
  return lines;
}

bool IsLogged(int level) { return level == DLOG_ERROR || sim::Logs(LevelOf(level)); }

void LogText(int level, MessageSite site, std::string text) {
  Message message = MessageAt(site, std::move(text));
  if (sim::Logs(LevelOf(level))) sim::Log(LevelOf(level), message.Line());
  if (level == DLOG_ERROR && errors.size() < kMostErrors) errors.push_back(std::move(message));
}

void LogFormatted(int level, MessageSite site, const char* format, ...) {
  va_list values;
  va_start(values, format);
  LogText(level, site, Format(format, values));
  va_end(values);
}

void LogInvalid(MessageSite site, const char* property, const std::string& subject,
                const std::string& actual, const char* link, const std::string& detail) {
  LogText(DLOG_ERROR, site,
          fmt::format("the {} of {} is {}{}{}", property, subject, actual, link, detail));
}

}  // namespace aicsim::op

using namespace aicsim::op;

int32_t CheckLogLevel(int32_t /*moduleId*/, int32_t logLevel) { return IsLogged(logLevel); }

int32_t AlogCheckDebugLevel(uint32_t /*moduleId*/, int32_t level) { return IsLogged(level); }

void DlogRecord(int32_t /*moduleId*/, int32_t level, const char* fmt, ...) {
  va_list values;
  va_start(values, fmt);
  LogText(level, {}, WithoutHeading(Format(fmt, values)));
  va_end(values);
}

int32_t AlogRecord(uint32_t /*moduleId*/, uint32_t /*logType*/, int32_t level, const char* fmt,
                   ...) {
  va_list values;
  va_start(values, fmt);
  LogText(level, {}, WithoutHeading(Format(fmt, values)));
  va_end(values);
  return 0;
}

int32_t error_message::ReportInnerErrMsg(const char* file_name, const char* /*func*/, uint32_t line,
                                         const char* /*error_code*/, const char* format, ...) {
  va_list values;
  va_start(values, format);
  Report({file_name, static_cast<int>(line)}, Format(format, values));
  va_end(values);
  return 0;
}

int32_t error_message::ReportPredefinedErrMsg(const char* error_code,
                                              const std::vector<const char*>& key,
                                              const std::vector<const char*>& value) {
  std::string text = fmt::format("error {}", error_code);
  for (size_t i = 0; i < std::min(key.size(), value.size()); ++i) {
    text += fmt::format("{} {} = {}", i == 0 ? ':' : ',', key[i], value[i] ? value[i] : "null");
  }
  LogText(DLOG_ERROR, {}, text);
  return 0;
}
