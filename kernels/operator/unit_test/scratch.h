// Unit tests copy data and run scripts by paths that lead from the build folder into the sources.
#pragma once

#include <initializer_list>
#include <string>

namespace aicsim::op {

// While this lives, the process works in a temporary copy of the parts of `root` that are named,
// in its sub-folder `build`. A kernel's fault then ends one test, and not the process.
class TestScratch {
 public:
  TestScratch(const char* tested_folder, const char* root, std::initializer_list<const char*> parts,
              const char* build);
  TestScratch(const TestScratch&) = delete;
  ~TestScratch();

  // The operator's own. Throws InputError in a program that is no unit test.
  static const char* TestedFolder();

 private:
  std::string folder_;
  std::string earlier_folder_;
  int owner_;
};

}  // namespace aicsim::op
