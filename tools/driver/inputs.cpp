#include "tools/driver/inputs.h"

#include <clang/Basic/MakeSupport.h>
#include <llvm/ADT/SmallString.h>

namespace aicsim::driver {
namespace {

constexpr const char* kAbsent = "absent";
constexpr const char* kFolder = "folder";

std::string QuoteForMake(const std::string& path) {
  llvm::SmallString<128> quoted;
  clang::quoteMakeTarget(path, quoted);
  return quoted.str().str();
}

}  // namespace

Input ReadInput(const std::string& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (is_directory(status)) return {kFolder};
  auto bytes = is_regular_file(status) ? TryRead(path) : std::nullopt;
  if (!bytes) return {kAbsent};
  return {Digest(*bytes), *std::move(bytes)};
}

bool IsFile(const std::string& state) { return state != kAbsent && state != kFolder; }

std::string DepfileRule(const DepfileOptions& options, const std::string& output,
                        const std::string& source, const Inputs& inputs) {
  std::string rule = options.targets.empty() ? QuoteForMake(output) : options.targets;
  rule += ": " + QuoteForMake(source);
  std::string phony_rules;
  for (const auto& [path, state] : inputs) {
    if (!IsFile(state) || path == source) continue;
    // Build tools fold ".." without following links, and clang's system paths have both.
    const std::string header = QuoteForMake(std::filesystem::weakly_canonical(path));
    rule += " \\\n  " + header;
    if (options.phony_headers) phony_rules += header + ":\n";
  }
  return rule + "\n" + phony_rules;
}

}  // namespace aicsim::driver
