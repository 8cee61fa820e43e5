// The options that run, sweep and tune hand to the compiler.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/cli/command.h"

namespace aicsim::cli {

class CompilerOptions {
 public:
  std::vector<Option> Options();
  // As the driver takes them.
  std::vector<std::string> Flags() const;

 private:
  std::vector<std::string> operators_;
  std::string standard_;
  std::string auto_sync_;
  bool is_simt_ = false;
  std::map<std::string, std::vector<std::string>> flags_ = {
      {"-D", {}}, {"-I", {}}, {"-L", {}}, {"-O", {}}, {"-l", {}}};
};

// One of the options as a single word, from the driver's spelling to that of the command line and
// back. The first throws InputError for any other word.
std::string AsOption(const std::string& flag);
std::string AsFlag(const std::string& option);

}  // namespace aicsim::cli
