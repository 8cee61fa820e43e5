#include "tools/driver/tensor_api.h"

namespace aicsim::driver {
namespace {

namespace fs = std::filesystem;

bool IsCheckout(const fs::path& root) {
  std::error_code absent;
  return exists(root / "impl/tensor_api", absent) &&
         exists(root / "include/tensor_api/tensor.h", absent);
}

}  // namespace

std::vector<std::string> TensorApiFlags(const fs::path& folder) {
  std::error_code absent;
  fs::path root = canonical(folder, absent);
  if (root.filename() == "include") root = root.parent_path();
  if (absent || !IsCheckout(root)) return {};
  return {"-idirafter", root / "include", "-idirafter", root};
}

bool IsBesideTensorApi(std::string_view path) {
  for (const std::string_view part : {"/include/", "/impl/"}) {
    for (size_t at = path.find(part); at != std::string_view::npos; at = path.find(part, at + 1)) {
      if (!path.substr(at + part.size()).starts_with("tensor_api") &&
          IsCheckout(path.substr(0, at + 1)))
        return true;
    }
  }
  return false;
}

}  // namespace aicsim::driver
