#include <cstdio>

#include "sim/io/atomic_file.h"
#include "tools/cli/command.h"
#include "tools/validate/validate.h"

namespace aicsim::cli {
namespace {

class ValidateCommand : public Command {
 public:
  std::vector<Option> Options() override {
    return {{"files", &options_.files, "Your own measurement files, in place of the shipped ones"},
            {"--only", &options_.only, "Run the cases, families or platforms that match a pattern"},
            {"--platform", &options_.platform, "Run every case on this platform or platform file"},
            {"--set", &options_.overrides, "Override a platform key, as key=value"},
            {"--pipes", &pipes_, "Print every measured figure, not only the first of each case"},
            {"--json", &json_, "Also write the report to this file"}};
  }

  int Run() override {
    const validate::Accuracy accuracy = validate::Validate(options_);
    std::fputs(AsText(accuracy, pipes_).c_str(), stdout);
    if (!json_.empty()) sim::WriteFileAtomically(json_, AsJson(accuracy));
    return sim::kExitFine;
  }

 private:
  validate::ValidateOptions options_;
  bool pipes_ = false;
  std::string json_;
};

const bool kRegistered =
    Register<ValidateCommand>("validate", "Compare the model with measurements from real chips");

}  // namespace
}  // namespace aicsim::cli
