#include "sim/io/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <cstdlib>
#include <mutex>
#include <set>
#include <vector>

#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

constexpr const char* kLevelNames[] = {"trace", "debug", "info", "warning", "error"};

constexpr spdlog::level::level_enum ToSpdlog(LogLevel level) {
  return static_cast<spdlog::level::level_enum>(level);
}
static_assert(ToSpdlog(LogLevel::kTrace) == spdlog::level::trace &&
              ToSpdlog(LogLevel::kError) == spdlog::level::err);

struct ProcessLog {
  ProcessLog() {
    logger.set_pattern("%n: %l: %v");
    const char* name = std::getenv(kLogLevelVariable);
    logger.set_level(ToSpdlog(name && *name
                                  ? At(kLogLevelVariable, [&] { return ParseLogLevel(name); })
                                  : LogLevel::kWarning));
  }

  spdlog::logger logger{"aicsim", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  std::mutex said_mutex;
  std::set<std::string> said;
};

// Never destroyed, since a program's last launches may run while it exits.
ProcessLog& TheLog() {
  static auto* const log = new ProcessLog;
  return *log;
}

}  // namespace

LogLevel ParseLogLevel(std::string_view name) {
  return static_cast<LogLevel>(
      FindName("log level", name, {std::begin(kLevelNames), std::end(kLevelNames)}));
}

const char* Name(LogLevel level) { return kLevelNames[static_cast<int>(level)]; }

LogLevel CurrentLogLevel() { return static_cast<LogLevel>(TheLog().logger.level()); }

void SetLogLevel(LogLevel level) { TheLog().logger.set_level(ToSpdlog(level)); }

void ExportLogLevel(std::string_view name) {
  const LogLevel level = ParseLogLevel(name);
  setenv(kLogLevelVariable, Name(level), 1);
  SetLogLevel(level);
}

void Log(LogLevel level, std::string_view message) {
  TheLog().logger.log(ToSpdlog(level), spdlog::string_view_t(message.data(), message.size()));
}

void LogOnce(LogLevel level, const std::string& message) {
  if (!Logs(level)) return;
  const std::scoped_lock lock(TheLog().said_mutex);
  if (TheLog().said.insert(message).second) Log(level, message);
}

}  // namespace aicsim::sim
