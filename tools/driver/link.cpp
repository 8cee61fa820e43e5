#include "tools/driver/link.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Program.h>

#include "isa/errors.h"
#include "tools/driver/installation.h"

namespace aicsim::driver {
namespace {

void RunLinker(const Strings& command) {
  const std::vector<llvm::StringRef> words(command.begin(), command.end());
  std::string error;
  if (llvm::sys::ExecuteAndWait(words[0], words, std::nullopt, {}, 0, 0, &error) != 0) {
    throw InputError("linking failed" + (error.empty() ? "" : ": " + error));
  }
}

}  // namespace

std::string MergeObjects(const Strings& objects) {
  const ScratchFolder scratch;
  Strings command = {LlvmTool("ld.lld"), "-r", "-o", scratch.File("merged.o")};
  llvm::append_range(command, scratch.AddObjects(objects));
  RunLinker(command);
  return Read(scratch.File("merged.o"));
}

void LinkProgram(const Strings& objects, const Strings& flags, const std::string& output) {
  const ScratchFolder scratch;
  Strings command = {LlvmTool("clang++"), "-fuse-ld=lld", "-Qunused-arguments", "-o", output};
  llvm::append_range(command, scratch.AddObjects(objects));
  llvm::append_range(command, flags);
  command.insert(command.end(),
                 {LibraryFile(), "-Xlinker", "-rpath", "-Xlinker", LibraryFile().parent_path()});
  RunLinker(command);
}

}  // namespace aicsim::driver
