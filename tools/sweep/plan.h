// A sweep file, and the grid of points that it describes.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/io/settings_file.h"
#include "tools/sweep/point.h"

namespace aicsim::sweep {

inline constexpr size_t kMaxPoints = 100'000;

struct Axis {
  enum class Kind { kPlatform, kKernelKey, kInputFile, kPlatformKey };

  Kind kind;
  std::string name;
  std::vector<std::string> values;
  std::string place;  // "file:line".
};

class Plan {
 public:
  // Throws InputError, naming file, line and key.
  explicit Plan(const std::filesystem::path& file);

  const std::string& kernel() const { return kernel_; }
  // The platform first, then in file order. The last one changes fastest.
  const std::vector<Axis>& axes() const { return axes_; }
  size_t plot_axis() const { return plot_axis_; }
  size_t plot_metric() const { return plot_metric_; }

  size_t size() const { return size_; }
  // For each axis, the place of the point's value.
  std::vector<size_t> Coordinates(size_t index) const;
  Point PointAt(size_t index) const;

 private:
  void Read(const sim::Setting& setting);
  void AddKernelKey(const std::string& name, const sim::Setting& setting);
  void AddPlatformKey(const std::string& name, const sim::Setting& setting);
  void ReadPlatforms();
  void ChoosePlotAxis(const std::vector<sim::Setting>& settings);
  std::string Beside(const std::string& name) const;

  std::filesystem::path file_;
  std::string kernel_;
  bool check_ = false;
  models::Start start_ = models::Start::kProfiled;
  std::vector<Axis> axes_;
  size_t size_ = 1;
  size_t plot_axis_ = 0;
  size_t plot_metric_ = 0;
  std::vector<std::string> platforms_;           // As LoadPlatform takes them.
  std::map<std::string, std::string> contents_;  // What a platform or input file stands for now.
};

}  // namespace aicsim::sweep
