// The process's log, on standard error. Findings and summaries are results, and do not go here.
#pragma once

#include <string>
#include <string_view>

namespace aicsim::sim {

enum class LogLevel { kTrace, kDebug, kInfo, kWarning, kError };

inline constexpr const char* kLogLevelVariable = "AICSIM_LOG_LEVEL";

// Takes a level's name in any letter case. Throws InputError.
LogLevel ParseLogLevel(std::string_view name);
const char* Name(LogLevel level);

// Until it is set, the level is that of kLogLevelVariable, or else kWarning. So the first call of
// any function below throws InputError if that variable names no level.
LogLevel CurrentLogLevel();
void SetLogLevel(LogLevel level);
// Sets the level by name, also for the programs that this process starts.
void ExportLogLevel(std::string_view name);

inline bool Logs(LogLevel level) { return level >= CurrentLogLevel(); }
void Log(LogLevel level, std::string_view message);
// For what a process may come across many times, such as a line of a file that each run reads.
void LogOnce(LogLevel level, const std::string& message);

}  // namespace aicsim::sim
