#include "tools/driver/missing_names.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Regex.h>

namespace aicsim::driver {
namespace {

using llvm::StringRef;

struct Family {
  const char* pattern;  // Of a name or an included path.
  const char* part_of;
};

constexpr Family kFamilies[] = {
    {"^([GS]et)?Hccl|^HCCL_|^Mc2(Init|Cc)Tiling|(^|/)hccl.*\\.h$",
     "HCCL, which needs several devices"},
    {"^aclshmemx?_|^ACLSHMEMX?_", "SHMEM, which needs several devices"},
    {"^(MicroAPI|Reg|RegTensor|MaskReg)$", "the register-based vector API, which only 3510 has"},
    {"^(Simt|threadIdx|blockIdx|blockDim)$", "SIMT, which only architecture 3510 has"},
    {"^tensor_api/", "the Tensor API"},
    {"^simt_api/", "the SIMT library"},
    {"^asc_[a-z]|^c_api/", "the C API"},
    {"^(vconv|vcmpv?s?|scatter_vnchwconv|load_(cbuf|gm)_to|img2colv2|copy_(gm|ubuf|cbuf|matrix)|"
     "set_(atomic|va_reg|mov_pad))_[a-z]|"
     "^(mad|"
     "[gs]et_(cmpmask|fpc|fmatrix|deqscale|lpcnt|condition_flag)|h(set|wait)_flag|"
     "get_(arch_ver|pc|(overflow_)?status|(para|stack_phy|sys_va|l2_vaddr)_base|l2_in_main)|"
     "__pto_(set|wait)_flag)$",
     "the compiler's intrinsics"},
    {"^rt(DevBinary|Register|Binary|Function|KernelLaunch|ArgsEx|TaskCfg)",
     "the runtime for device binaries"},
    {"^aclrt(StreamAttr|[GS]etStreamAttribute$)|^ACL_STREAM_ATTR_", "ACL's stream attributes"},
    {"^(Gemm|GetGemmTiling|Conv2D|GetConv2dTiling|MrgSort4|RpSort16|Proposal(Concat|Extract)|"
     "VectorPadding|(Init|Read|Write)SpmBuffer)$",
     "the API of older chips"},
    {"^(KfcWorkspace|CubeResGroupHandle|[GS]etStoreAtomicConfig)$|"
     "^(basic_api/|impl/|kernel_(operator|struct|utils)_).*\\.h$",
     "the basic API"},
    {"^(MATMUL_(USE|IMPORT|ALLOW)_|MATMUL_MODULE$)", "the Matmul object's inner modules"},
    {"^(lib|adv_api)/.*\\.h$", "the high-level API"},
};

// Why the name that this error misses is the vendor's, or null.
const char* PartOf(StringRef name, StringRef message) {
  for (const Family& family : kFamilies) {
    if (llvm::Regex(family.pattern).match(name)) return family.part_of;
  }
  // A guess at the spelling helps more.
  const bool in_ascendc =
      message.contains("in namespace 'AscendC'") && !message.contains("did you mean");
  return in_ascendc ? "the namespace AscendC" : nullptr;
}

}  // namespace

void MissingNames::Note(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) {
  if (level < clang::DiagnosticsEngine::Error || has_other_cause_) return;
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  llvm::SmallVector<StringRef> groups;
  const bool misses =
      diagnostic.getLocation().isValid() &&
      (llvm::Regex("^(use of undeclared identifier|unknown type name|no [a-z]+ named) '([^']+)'")
           .match(message, &groups) ||
       llvm::Regex("^'([^']+)' file not found").match(message, &groups));
  const char* part_of = misses ? PartOf(groups.back(), message) : nullptr;
  if (lines_.empty()) {
    may_not_matter_ = (part_of != nullptr && level != clang::DiagnosticsEngine::Fatal) ||
                      message.starts_with("no member named");
  }
  if (part_of == nullptr) {
    has_other_cause_ = lines_.empty();
  } else if (named_.insert(groups.back().str()).second) {
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    lines_ += sources.getFileLoc(diagnostic.getLocation()).printToString(sources) +
              ": error: aicsim does not support " + groups.back().str() + " of " + part_of + "\n";
  }
}

}  // namespace aicsim::driver
