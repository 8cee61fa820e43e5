#include "kernels/operator/unit_test/scratch.h"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "isa/errors.h"
#include "sim/runtime/process_endings.h"
#include "sim/runtime/session.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;

const char* tested = nullptr;

// Writable whatever the original is, and without links, through which a test could change it.
void CopyTree(const fs::path& from, const fs::path& to) {
  if (fs::is_regular_file(from)) {
    fs::create_directories(to.parent_path());
    fs::copy_file(from, to, fs::copy_options::skip_existing);
    fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
  } else if (fs::is_directory(from)) {
    fs::create_directories(to);
    for (const fs::path& entry : fs::directory_iterator(from)) {
      // A link to a folder above would never end.
      if (!fs::is_symlink(entry) || !(fs::canonical(from) / "")
                                         .native()
                                         .starts_with((fs::weakly_canonical(entry) / "").native()))
        CopyTree(entry, to / entry.filename());
    }
  }
}

}  // namespace

TestScratch::TestScratch(const char* tested_folder, const char* root,
                         std::initializer_list<const char*> parts, const char* build)
    : owner_(getpid()) {
  tested = tested_folder;
  sim::CurrentPlatform();  // Opens the session, whose relative paths are meant from here.
  sim::ThrowKernelFaults();
  try {
    earlier_folder_ = fs::current_path();
    std::string pattern = fs::temp_directory_path() / "aicsim-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
      throw fs::filesystem_error("mkdtemp", pattern, {errno, std::generic_category()});
    const fs::path folder = folder_ = pattern;
    for (const char* part : parts) CopyTree(fs::path(root) / part, folder / part);
    // Test helpers know the root by these.
    for (const char* mark : {"CMakeLists.txt", "README.md"})
      std::ofstream(folder / mark, std::ios::app).close();
    fs::create_directories(folder / build);
    fs::current_path(folder / build);
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("cannot make a scratch folder for the test: {}", error.what()));
  }
}

const char* TestScratch::TestedFolder() {
  if (tested == nullptr) throw InputError("the program was not built as an operator's unit test");
  return tested;
}

TestScratch::~TestScratch() {
  if (getpid() != owner_) return;
  std::error_code too_late_to_matter;
  fs::current_path(earlier_folder_, too_late_to_matter);
  fs::remove_all(folder_, too_late_to_matter);
}

}  // namespace aicsim::op
