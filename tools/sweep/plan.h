// The grid of points that a sweep file or a command line describes.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/io/settings_file.h"
#include "tools/sweep/point.h"

namespace aicsim::sweep {

inline constexpr size_t kMaxPoints = 100'000;

struct Axis {
  enum class Kind { kPlatform, kKernelKey, kInputFile, kPlatformKey, kMacro, kArgument };

  Kind kind;
  std::string key;  // As the point gets it.
  Strings values;
  std::string place;       // "file:line".
  std::string name = {};   // Of its column. No other axis has it.
  size_t leader = 0;       // The axis that it steps with, or its own place.
  bool is_chosen = false;  // Its values compete. Those of other axes make separate problems.
  std::optional<size_t> reference = {};  // The place of the value that is known to be right.
};

using AxisFilter = std::function<bool(const Axis&)>;

struct Description {
  std::vector<sim::Setting> settings;
  std::filesystem::path folder;  // Absolute. Paths are relative to it.
  std::string origin;            // For messages.
};

class Plan {
 public:
  // Throws InputError, naming file, line and key. `checks_builtins` is the default of `check`.
  Plan(const Description& description, bool checks_builtins);

  Target target() const { return common_.target; }
  const std::string& kernel() const { return common_.kernel; }
  const UserCode& code() const { return common_.code; }
  // The platform first, then in file order. The last one changes fastest.
  const std::vector<Axis>& axes() const { return axes_; }
  size_t plot_axis() const { return plot_axis_; }
  size_t plot_metric() const { return plot_metric_; }
  // The type of what a program copies back. Empty for bytes, which must be equal.
  const std::string& output_type() const { return output_type_; }

  bool has_choice() const;
  // Whether the outputs must not depend on this axis, and whether there is any that varies.
  bool KeepsOutputs(const Axis& axis) const;
  bool compares() const;
  // Whether the point has every value that is named as right. All do where none is named.
  bool IsReference(size_t index) const;

  size_t size() const { return size_; }
  // For each axis, the place of the point's value.
  std::vector<size_t> Coordinates(size_t index) const;
  Point PointAt(size_t index) const;
  // Such as "m=512 dtype=f16": the point's values on the axes that vary and pass the filter.
  std::string Label(size_t index, const AxisFilter& filter = {}) const;
  // The points that have the same label, in order.
  std::vector<std::vector<size_t>> Groups(const AxisFilter& filter) const;

 private:
  void ReadTarget(const Description& description);
  void Read(const sim::Setting& setting);
  void ReadUserCode(const sim::Setting& setting);
  void AddKernelKey(const std::string& name, const sim::Setting& setting);
  void AddPlatformKey(const std::string& name, const sim::Setting& setting);
  void AddMacro(const std::string& name, const sim::Setting& setting);
  void NameAxes();
  size_t FindAxis(const std::string& what, const std::string& name) const;
  void Relate(const sim::Setting& setting);
  void SetReference(const std::string& name, const std::string& value);
  void StepTogether(const Strings& names);
  void CountPoints();
  void ReadPlatforms();
  std::string Beside(const std::string& name) const;

  std::filesystem::path folder_;
  Point common_;  // What all points share.
  std::string output_type_;
  std::vector<Axis> axes_;
  size_t size_ = 1;
  size_t plot_axis_ = 0;
  size_t plot_metric_ = 0;
  Strings platforms_;                            // As LoadPlatform takes them.
  std::map<std::string, std::string> contents_;  // What a platform or input file stands for now.
};

}  // namespace aicsim::sweep
