#include "tools/driver/type_numbers.h"

#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>

#include "kernels/api/include/graph/c_types.h"

namespace aicsim::driver {
namespace {

using namespace clang;

#define AICSIM_ROW(name, number, ...) {#name, number},
constexpr std::pair<const char*, int> kNumbers[] = {AICSIM_GE_DATA_TYPES(AICSIM_ROW)
                                                        AICSIM_GE_FORMATS(AICSIM_ROW)};
#undef AICSIM_ROW

// Each name is a macro of one token. That is the number, but while an expansion outside #if goes
// on. It cannot be the other way round, since clang reports late of an #if among a macro's
// arguments.
class TwoFacedMacros : public PPCallbacks {
 public:
  explicit TwoFacedMacros(Preprocessor& preprocessor) : preprocessor_(preprocessor) {
    preprocessor.setTokenWatcher([this](const Token&) { ShowNumbers(); });
  }

  void Define(StringRef name, int number, SourceLocation at) {
    Faces faces{Spell(name, tok::raw_identifier),
                Spell(std::to_string(number), tok::numeric_constant)};
    IdentifierInfo* identifier = preprocessor_.LookUpIdentifierInfo(faces.name);
    MacroInfo* macro = preprocessor_.AllocateMacroInfo(at);
    macro->setDefinitionEndLoc(at);
    macro->setTokens(faces.number, preprocessor_.getPreprocessorAllocator());
    preprocessor_.appendDefMacroDirective(identifier, macro);
    faces_[macro] = faces;
  }

  void MacroExpands(const Token&, const MacroDefinition& definition, SourceRange,
                    const MacroArgs*) override {
    ShowNumbers();
    const MacroInfo* macro = definition.getMacroInfo();
    if (preprocessor_.isParsingIfOrElifDirective() || !faces_.contains(macro)) return;
    named_ = macro;
    Show(*macro, faces_[macro].name);
  }

 private:
  struct Faces {
    Token name;
    Token number;
  };

  // Clang has no call that changes a macro's tokens.
  static void Show(const MacroInfo& macro, const Token& face) {
    const_cast<Token&>(macro.getReplacementToken(0)) = face;
  }

  void ShowNumbers() {
    if (named_ != nullptr) Show(*named_, faces_[named_].number);
    named_ = nullptr;
  }

  Token Spell(StringRef text, tok::TokenKind kind) {
    Token token;
    token.startToken();
    token.setKind(kind);
    preprocessor_.CreateString(text, token);
    return token;
  }

  Preprocessor& preprocessor_;
  llvm::DenseMap<const MacroInfo*, Faces> faces_;
  const MacroInfo* named_ = nullptr;  // The one that now stands for its name.
};

class NumberingPragma : public PragmaHandler {
 public:
  NumberingPragma() : PragmaHandler("number_types_and_formats") {}

  void HandlePragma(Preprocessor& preprocessor, PragmaIntroducer introducer, Token&) override {
    auto macros = std::make_unique<TwoFacedMacros>(preprocessor);
    for (const auto& [name, number] : kNumbers) macros->Define(name, number, introducer.Loc);
    preprocessor.addPPCallbacks(std::move(macros));
  }
};

}  // namespace

void NumberTypesAndFormats(Preprocessor& preprocessor) {
  preprocessor.AddPragmaHandler("aicsim", new NumberingPragma);  // It takes ownership.
}

}  // namespace aicsim::driver
