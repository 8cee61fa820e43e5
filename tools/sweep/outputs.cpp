#include "tools/sweep/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "sim/io/atomic_file.h"
#include "sim/io/user_text.h"
#include "tools/operators/compare.h"
#include "tools/sweep/inputs.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;
using Outputs = std::vector<Output>;
using Points = std::vector<size_t>;

fs::path FileOf(const Output& output, const fs::path& folder) {
  return folder / (output.digest + ".bin");
}

bool HaveOneForm(const Outputs& these, const Outputs& those) {
  return std::ranges::equal(these, those, [](const Output& a, const Output& b) {
    return a.name == b.name && a.type == b.type && a.shape == b.shape;
  });
}

operators::Tolerance ToleranceOf(const Point& point) {
  operators::Tolerance tolerance;
  for (const std::string& key : point.keys) {
    const auto [name, value] = sim::ParseAssignment(key);
    if (name == "rtol") tolerance.rtol = sim::ToNumber(value);
    if (name == "atol") tolerance.atol = sim::ToNumber(value);
  }
  return tolerance;
}

class Judge {
 public:
  Judge(const Plan& plan, Results& results, fs::path folder)
      : plan_(plan), results_(results), folder_(std::move(folder)) {}

  void Compare(Points points) {
    const auto is_reference = [&](size_t index) { return plan_.IsReference(index); };
    const bool has_reference = std::ranges::any_of(points, is_reference);
    std::erase_if(points, [&](size_t index) { return results_.At(index).status != "ok"; });
    std::ranges::sort(points, {},
                      [&](size_t index) { return std::pair(!is_reference(index), index); });
    if (points.empty()) return;
    const size_t first = points.front();
    if (has_reference && !is_reference(first)) return Dispute(points, "its reference is not ok");
    std::map<Outputs, std::string> differences;
    for (const size_t point : points) {
      const auto [known, is_new] = differences.try_emplace(OutputsOf(point));
      if (is_new) known->second = Difference(point, first);
      if (known->second.empty()) continue;
      const std::string message =
          fmt::format("the output of {} differs from that of {}: {}", plan_.Label(point),
                      plan_.Label(first), known->second);
      if (!has_reference || is_reference(point)) return Dispute(points, message);
      results_.Overrule(point, "wrong", message);
    }
  }

 private:
  void Dispute(const Points& points, const std::string& message) {
    for (const size_t index : points) results_.Overrule(index, "disputed", message);
  }

  const Outputs& OutputsOf(size_t index) const { return results_.At(index).outputs; }

  // Empty where they agree.
  std::string Difference(size_t point, size_t reference) const {
    const Outputs& these = OutputsOf(point);
    const Outputs& those = OutputsOf(reference);
    if (!HaveOneForm(these, those)) {
      return plan_.target() == Target::kProgram ? "they have different numbers of bytes"
                                                : "they have other tensors or shapes";
    }
    for (size_t i = 0; i < these.size(); ++i) {
      if (these[i] == those[i]) continue;
      if (!IsSaved(these[i], folder_) || !IsSaved(those[i], folder_)) {
        return fmt::format("the bytes differ, and {} lacks them; workers must share that folder",
                           folder_.string());
      }
      std::string difference = Difference(these[i], those[i], plan_.PointAt(point));
      if (!difference.empty()) return difference;
    }
    return "";
  }

  std::string Difference(const Output& output, const Output& reference, const Point& point) const {
    const std::string bytes = sim::ReadFile(FileOf(output, folder_), SIZE_MAX);
    const std::string wanted = sim::ReadFile(FileOf(reference, folder_), SIZE_MAX);
    const auto type = operators::TypeNamed(output.type.empty() ? plan_.output_type() : output.type);
    if (type) {
      const int64_t bits = Bits(operators::HostTensor(*type, {}).array().type);
      const builtin::Shape shape =
          output.type.empty() ? builtin::Shape{std::ssize(bytes) * 8 / bits} : output.shape;
      operators::HostTensor actual(*type, shape), expected(*type, shape);
      if (bytes.size() == actual.bytes().size() && wanted.size() == bytes.size()) {
        std::memcpy(actual.bytes().data(), bytes.data(), bytes.size());
        std::memcpy(expected.bytes().data(), wanted.data(), wanted.size());
        const sim::Check check =
            operators::Compare(output.name, actual, expected, ToleranceOf(point), "the other");
        return check.passed ? "" : check.detail;
      }
    }
    return fmt::format("first at byte {} of {}",
                       std::ranges::mismatch(bytes, wanted).in1 - bytes.begin(), bytes.size());
  }

  const Plan& plan_;
  Results& results_;
  fs::path folder_;
};

}  // namespace

Output Save(Output output, std::string_view bytes, const fs::path& folder) {
  output.digest = Digest(bytes);
  if (!folder.empty() && !IsSaved(output, folder))
    sim::WriteFileAtomically(FileOf(output, folder), bytes);
  return output;
}

bool IsSaved(const Output& output, const fs::path& folder) {
  std::error_code absent;
  return fs::exists(FileOf(output, folder), absent);
}

void CompareOutputs(const Plan& plan, Results& results, const fs::path& folder) {
  if (!plan.compares()) return;
  Judge judge(plan, results, folder);
  for (const Points& points :
       plan.Groups([&](const Axis& axis) { return !plan.KeepsOutputs(axis); }))
    judge.Compare(points);
}

}  // namespace aicsim::sweep
