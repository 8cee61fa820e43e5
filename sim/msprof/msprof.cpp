#include "sim/msprof/msprof.h"

#include <fmt/core.h>

#include <cctype>
#include <ctime>
#include <map>
#include <random>

namespace aicsim::msprof {

namespace {

std::string Timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  char text[16];
  return {text, std::strftime(text, sizeof(text), "%Y%m%d%H%M%S", localtime_r(&now, &local))};
}

// A kernel's name may hold anything, slashes too.
std::string FolderName(const std::string& kernel) {
  constexpr size_t kMaxLength = 200;
  std::string name = kernel.empty() ? "kernel" : kernel.substr(0, kMaxLength);
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

}  // namespace

std::filesystem::path Write(const timeline::Recording& recording,
                            const std::vector<sim::LaunchProfile>& profiles,
                            const timeline::Selection& selection,
                            const std::filesystem::path& out) {
  const std::string time = Timestamp();
  std::random_device random;
  std::string id(16, 'A');
  for (char& letter : id) letter = static_cast<char>('A' + random() % 26);
  std::filesystem::path root = out / fmt::format("OPPROF_{}_{}", time, id);

  const bool several = recording.launches().size() > 1;
  std::map<std::string, int> launches_seen;
  for (size_t i = 0; i < recording.launches().size(); ++i) {
    const timeline::Launch& launch = recording.launches()[i];
    const std::string name = FolderName(launch.kernel);
    const Job job{recording, launch, profiles[i],
                  several ? root / name / std::to_string(launches_seen[name]++) : root};
    WriteMetricTables(job, several ? "_" + time : "");
    WriteExecutionTables(job);
    if (selection.Overlaps(launch.begin, launch.begin + launch.duration)) {
      WriteTraces(job, selection);
    }
  }
  return root;
}

}  // namespace aicsim::msprof
