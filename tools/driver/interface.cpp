#include "tools/driver/interface.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/SHA1.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <set>

#include "isa/errors.h"
#include "tools/driver/backend.h"
#include "tools/driver/installation.h"

namespace aicsim::driver {
namespace {

namespace fs = std::filesystem;

// As sim/program/header_digests.cmake writes them for the library.
std::string HeaderDigests(const Inputs& inputs) {
  std::map<std::string, std::string> folders;  // By real path: a build folder links to the sources.
  for (const std::string name : kHeaderFolders) {
    folders[fs::weakly_canonical(IncludeRoot() / name).string() + "/"] = name + "/";
  }
  std::set<std::string> lines;
  for (const auto& [path, state] : inputs) {
    if (!IsFile(state) || !path.ends_with(".h")) continue;
    const std::string real = fs::weakly_canonical(path);
    for (const auto& [folder, name] : folders) {
      if (!real.starts_with(folder)) continue;
      const Input header = ReadInput(path);
      if (header.state != state) throw InputError(path + " changed during the compilation");
      const auto digest = llvm::SHA1::hash(llvm::arrayRefFromStringRef(header.bytes));
      lines.insert(llvm::toHex(digest, /*LowerCase=*/true) + " " + name +
                   real.substr(folder.size()) + "\n");
    }
  }
  return llvm::join(lines, "");
}

}  // namespace

Inputs WithDriverContracts(Inputs inputs) {
  for (const char* header : {"sim/program/kernel_table.h", "models/core/instrumentation.h",
                             "models/kernel_type.h", "isa/operand.h"}) {
    const std::string path = IncludeRoot() / header;
    inputs.try_emplace(path, Digest(Read(path)));
  }
  return inputs;
}

std::string InterfaceCheckObject(const Part& host, const std::string& source,
                                 const Inputs& inputs) {
  Part part{host.core, {}};
  part.module = std::make_unique<llvm::Module>("aicsim.check", *part.context);
  llvm::Module& module = *part.module;
  module.setTargetTriple(host.module->getTargetTriple());
  module.setDataLayout(host.module->getDataLayoutStr());
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Function* check =
      llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                             llvm::GlobalValue::InternalLinkage, "aicsim.check", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", check));
  builder.CreateCall(module.getOrInsertFunction("aicsim_check_interface", builder.getVoidTy(),
                                                builder.getPtrTy(), builder.getPtrTy()),
                     {builder.CreateGlobalString(fs::path(source).filename().string()),
                      builder.CreateGlobalString(HeaderDigests(inputs))});
  builder.CreateRetVoid();
  llvm::appendToGlobalCtors(module, check, /*Priority=*/0);
  return EmitObject(part, 0);
}

}  // namespace aicsim::driver
