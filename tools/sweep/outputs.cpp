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

// Others are compared with this many groups at most, so that the work grows with the points alone.
constexpr size_t kMostGroupsTried = 8;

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

// Largest first, and equals in the grid's order.
void SortBySize(std::vector<Points>& groups) {
  std::ranges::sort(
      groups, {}, [](const Points& group) { return std::pair(-std::ssize(group), group.front()); });
}

class Vote {
 public:
  Vote(const Plan& plan, Results& results, fs::path folder)
      : plan_(plan), results_(results), folder_(std::move(folder)) {}

  void Hold(const Points& points) {
    std::vector<Points> groups = Identical(points);
    if (groups.size() < 2) return;
    const auto other_size = std::ranges::find_if(groups, [&](const Points& group) {
      return !HaveOneForm(OutputsOf(group.front()), OutputsOf(groups.front().front()));
    });
    if (plan_.target() == Target::kProgram && other_size != groups.end()) {
      return Dispute(groups, fmt::format("{} and {} copy back different numbers of bytes; if an "
                                         "axis changes the problem, name it with --each",
                                         Label(groups.front()), Label(*other_size)));
    }
    groups = WithinTolerance(groups);
    if (groups.size() < 2) return;
    const Points& right = groups.front();
    if (groups[1].size() == right.size()) {
      return Dispute(groups,
                     fmt::format("no output is the most common, as between {} and {}: {}",
                                 Label(groups[1]), Label(right), Difference(groups[1], right)));
    }
    for (const Points& group : std::span(groups).subspan(1)) {
      const std::string message =
          fmt::format("its output differs from that of {} points, such as {}: {}", right.size(),
                      Label(right), Difference(group, right));
      for (const size_t index : group) results_.Overrule(index, "wrong", message);
    }
  }

 private:
  const Outputs& OutputsOf(size_t index) const { return results_.At(index).outputs; }
  std::string Label(const Points& group) const { return plan_.Label(group.front()); }

  std::vector<Points> Identical(const Points& points) const {
    std::vector<Points> groups;
    std::map<Outputs, size_t> places;
    for (const size_t index : points) {
      if (results_.At(index).status != "ok") continue;
      const auto [place, is_new] = places.emplace(OutputsOf(index), groups.size());
      if (is_new) groups.emplace_back();
      groups[place->second].push_back(index);
    }
    SortBySize(groups);
    return groups;
  }

  std::vector<Points> WithinTolerance(const std::vector<Points>& identical) const {
    if (plan_.target() == Target::kProgram && plan_.output_type().empty()) return identical;
    std::vector<Points> groups;
    for (const Points& group : identical) {
      const auto tried = std::span(groups).first(std::min(groups.size(), kMostGroupsTried));
      const auto same = std::ranges::find_if(
          tried, [&](const Points& other) { return Difference(group, other).empty(); });
      if (same == tried.end()) {
        groups.push_back(group);
      } else {
        same->insert(same->end(), group.begin(), group.end());
      }
    }
    SortBySize(groups);
    return groups;
  }

  void Dispute(const std::vector<Points>& groups, const std::string& message) {
    for (const Points& group : groups) {
      for (const size_t index : group) results_.Overrule(index, "disputed", message);
    }
  }

  // Between the first points of two groups. Empty where they agree.
  std::string Difference(const Points& group, const Points& reference) const {
    const Outputs& these = OutputsOf(group.front());
    const Outputs& those = OutputsOf(reference.front());
    if (!HaveOneForm(these, those)) return "they have other tensors or shapes";
    for (size_t i = 0; i < these.size(); ++i) {
      if (these[i] == those[i]) continue;
      if (!IsSaved(these[i], folder_) || !IsSaved(those[i], folder_)) {
        return fmt::format("the bytes differ, and {} lacks them; workers must share that folder",
                           folder_.string());
      }
      std::string difference = Difference(these[i], those[i], plan_.PointAt(group.front()));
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
            Compare(output.name, actual, expected, ToleranceOf(point), "the other");
        return check.passed ? "" : check.detail;
      }
    }
    return fmt::format("first at byte {} of the {} copied back",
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
  Vote vote(plan, results, folder);
  for (const Points& points :
       plan.Groups([&](const Axis& axis) { return !plan.KeepsOutputs(axis); }))
    vote.Hold(points);
}

}  // namespace aicsim::sweep
