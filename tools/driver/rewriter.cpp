#include "tools/driver/rewriter.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringSet.h>

#include <optional>
#include <vector>

#include "isa/target.h"
#include "tools/driver/part.h"
#include "tools/driver/thread_code.h"

namespace aicsim::driver {
namespace {

using llvm::StringRef;

struct AddressSpace {
  StringRef qualifier;
  isa::Memory memory;
  StringRef location;  // Its name in the Tensor API.
};

constexpr AddressSpace kAddressSpaces[] = {
    {"__gm__", isa::Memory::kGm, "GM"},       {"__ubuf__", isa::Memory::kUb, "UB"},
    {"__cbuf__", isa::Memory::kL1, "L1"},     {"__ca__", isa::Memory::kL0a, "L0A"},
    {"__cb__", isa::Memory::kL0b, "L0B"},     {"__cc__", isa::Memory::kL0c, "L0C"},
    {"__fbuf__", isa::Memory::kFb, "FIXBUF"}, {"__biasbuf__", isa::Memory::kBt, "BIAS"},
    {"__shared__", isa::Memory::kUb, "UB"}};

const AddressSpace* SpaceOf(StringRef qualifier) {
  const auto* space = std::ranges::find(kAddressSpaces, qualifier, &AddressSpace::qualifier);
  return space == std::end(kAddressSpaces) ? nullptr : space;
}

std::optional<isa::Memory> MemoryOf(StringRef qualifier) {
  const AddressSpace* space = SpaceOf(qualifier);
  return space ? std::optional(space->memory) : std::nullopt;
}

// The chip's assembly that has a meaning here. Code has no address, and `preload` needs none.
constexpr std::pair<StringRef, StringRef> kRegisterReads[] = {
    {"MOV %0, SYS_CNT", " = ::aicsim::intrinsics::SystemCounter()"}, {"MOV %0, PC", " = 0"}};

// Indices are signed and may run off either end, where every token is empty.
class Tokens {
 public:
  explicit Tokens(const std::string& text) {
    clang::LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.CPlusPlus17 = true;
    language.LineComment = language.RawStringLiterals = true;
    language.CUDA = true;  // Makes <<< one token.
    const char* begin = text.c_str();
    clang::Lexer lexer({}, language, begin, begin, begin + text.size());
    clang::Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
      const StringRef spelling(lexer.getBufferLocation() - token.getLength(), token.getLength());
      // A token that directly follows a line splice starts with it.
      const StringRef bare = spelling.ltrim("\\\r\n");
      // Any > may close a template's arguments or a launch, so each stands alone.
      const size_t step = bare.find_first_not_of('>') == StringRef::npos ? 1 : bare.size();
      for (size_t at = 0; at < bare.size(); at += step) {
        tokens_.push_back({bare.substr(at, step), token.is(clang::tok::raw_identifier)});
      }
    }
  }

  int size() const { return static_cast<int>(tokens_.size()); }
  StringRef operator[](int i) const { return i >= 0 && i < size() ? tokens_[i].text : ""; }

  bool Match(int i, std::initializer_list<StringRef> sequence) const {
    return llvm::all_of(sequence, [&](StringRef text) { return (*this)[i++] == text; });
  }
  bool IsAny(int i, std::initializer_list<StringRef> choices) const {
    return llvm::is_contained(choices, (*this)[i]);
  }
  // An identifier, other than a keyword that an expression may follow.
  bool IsName(int i) const {
    return i >= 0 && i < size() && tokens_[i].is_identifier && !IsAny(i, {"return", "else", "do"});
  }

  bool StartsLine(int i) const {
    return i == 0 || StringRef((*this)[i - 1].end(), (*this)[i].begin() - (*this)[i - 1].end())
                         .contains('\n');
  }

  // From token `i`, the first token in the direction of `step` at which all brackets are closed
  // and `stop` holds. None if the statement or the enclosing brackets end first.
  template <class Stop>
  std::optional<int> Seek(int i, int step, Stop stop) const {
    for (int depth = 0; i >= 0 && i < size(); i += step) {
      if (IsAny(i, {"(", "[", "{"})) depth += step;
      if (IsAny(i, {")", "]", "}"})) depth -= step;
      if (depth < 0 || (depth == 0 && (*this)[i] == ";")) break;
      if (depth == 0 && stop(i)) return i;
    }
    return std::nullopt;
  }
  std::optional<int> Partner(int bracket) const {
    return Seek(bracket, IsAny(bracket, {"(", "["}) ? 1 : -1, [](int) { return true; });
  }

 private:
  struct Token {
    StringRef text;
    bool is_identifier;
  };
  std::vector<Token> tokens_;
};

// The first token of the expression, such as `ns::kernel<T>` or `table[i]`, that ends at `last`.
std::optional<int> CalleeStart(const Tokens& tokens, int last) {
  for (int i = last;;) {
    std::optional<int> open;
    if (tokens[i] == ">") {
      int angles = 0;
      open = tokens.Seek(i, -1, [&](int at) {
        angles += (tokens[at] == ">") - (tokens[at] == "<");
        return angles == 0;
      });
    } else if (tokens.IsAny(i, {")", "]"})) {
      open = tokens.Partner(i);
      if (open && tokens[i] == ")" && !tokens.IsName(*open - 1) &&
          !tokens.IsAny(*open - 1, {">", "]"})) {
        return open;
      }
    } else if (tokens.IsName(i)) {
      if (tokens[i - 1] == "template") --i;
      if (!tokens.IsAny(i - 1, {"::", ".", "->", "##"})) return i;
      if (tokens[i - 1] == "::" && !tokens.IsName(i - 2) && tokens[i - 2] != ">") return i - 1;
      open = i - 1;
    }
    if (!open) return std::nullopt;
    i = *open - 1;
  }
}

// Reads from the text which address space a pointer has, as its type cannot say.
class PointerSpaces {
 public:
  explicit PointerSpaces(const Tokens& tokens) : tokens_(tokens) {}

  // Of the expression that starts at `i` with a cast or a variable. Null where the text hides it.
  const AddressSpace* OfExpression(int i) const {
    const int use = i;
    while (tokens_.IsAny(i, {"(", "&", "<", "const", "volatile", "reinterpret_cast", "static_cast",
                             "const_cast", "this", "->"}))
      ++i;
    if (const AddressSpace* space = SpaceOf(tokens_[i])) return space;
    if (!tokens_.IsName(i) || tokens_.IsAny(i + 1, {".", "->", "::"})) return nullptr;
    const auto name = Declaration(i);
    if (!name) return nullptr;
    const int type = TypeStart(*name);
    for (int at = type; at < *name; ++at) {
      if (const AddressSpace* space = SpaceOf(tokens_[at])) return space;
      if (tokens_[at] == "auto" && tokens_[*name + 1] == "=" && *name + 2 < use)
        return OfExpression(*name + 2);
    }
    return nullptr;
  }

 private:
  // The nearest in the scopes around the use, or else a member that is declared further down.
  std::optional<int> Declaration(int use) const {
    for (const int step : {-1, 1}) {
      for (int i = use + step, depth = 0; i >= 0 && i < tokens_.size(); i += step) {
        if (tokens_[i] == "{") depth += step;
        if (tokens_[i] == "}") depth -= step;
        depth = std::max(depth, 0);
        if (depth == 0 && tokens_[i] == "(" && step > 0) i = tokens_.Partner(i).value_or(i);
        if (depth == 0 && tokens_[i] == ")" && step < 0 && !HeadsScopeOf(i, use))
          i = tokens_.Partner(i).value_or(i);
        if (depth == 0 && tokens_[i] == tokens_[use] && IsDeclared(i)) return i;
      }
    }
    return std::nullopt;
  }

  // Whether these parentheses hold the parameters of a function or a loop that holds the use.
  bool HeadsScopeOf(int close, int use) const {
    int i = close + 1;
    while (i < use && !tokens_.IsAny(i, {"{", ";"})) ++i;
    int depth = 0;
    for (; i < use; ++i) {
      depth += (tokens_[i] == "{") - (tokens_[i] == "}");
      if (depth == 0) return false;
    }
    return true;
  }

  bool IsDeclared(int name) const {
    const int type = TypeStart(name);
    if (type == name || !tokens_.IsName(type) || tokens_[name - 1] == "::") return false;
    if (SpaceOf(tokens_[type])) return true;
    // A parameter, unlike the product in `f(n * p[0])`.
    if (tokens_.IsAny(type - 1, {"(", ","})) return tokens_.IsAny(name + 1, {",", ")", "=", ":"});
    return tokens_.IsAny(type - 1, {"", ";", "{", "}", ")", ":", "]"}) || InDirective(type - 1);
  }

  // The first of the specifiers and stars before a name.
  int TypeStart(int name) const {
    int i = name;
    while (tokens_[i - 1] == "*") --i;
    if (tokens_[i - 1] == ",") {  // As in `__cbuf__ half ping[256], pong[256];`.
      return tokens_
          .Seek(i - 1, -1, [&](int at) { return SpaceOf(tokens_[at]) && tokens_[at - 1] != "<"; })
          .value_or(name);
    }
    for (int angles = 0; i > 0 && !InDirective(i - 1); --i) {
      angles += (tokens_[i - 1] == ">") - (tokens_[i - 1] == "<");
      const bool in_arguments = angles > 0 && !tokens_.IsAny(i - 1, {";", "{", "}"});
      const bool in_type =
          angles == 0 && (tokens_.IsName(i - 1) || tokens_.IsAny(i - 1, {"*", "&", "::", "<"}));
      if (!in_arguments && !in_type) break;
    }
    return i;
  }

  bool InDirective(int i) const {
    while (!tokens_.StartsLine(i)) --i;
    return tokens_[i] == "#";
  }

  const Tokens& tokens_;
};

class Rewriter {
 public:
  Rewriter(const std::string& text, bool fixed_key, bool has_registers)
      : text_(text), tokens_(text), fixed_key_(fixed_key), has_registers_(has_registers) {
    for (int i = 0; i < tokens_.size(); ++i) {
      if (tokens_.IsName(i) && tokens_[i - 1] != "->") declared_.insert(tokens_[i]);
    }
    is_kernel_code_ = fixed_key && declared_.contains("__aicore__");
  }

  std::string Run() {
    for (int i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i] == "<<<" && tokens_[i - 1] != "operator") {
        RewriteLaunch(i);
      } else if (tokens_.Match(i, {"[", "host", ",", "aicore", "]"})) {
        Replace(i, i + 4, " __aicore__ __host__ ");
      } else if (tokens_.Match(i, {"[", "aicore", "]"}) && IsSpecifier(i)) {
        Replace(i, i + 2, " __attribute__((annotate(\"aicsim.device\"))) ");
      } else if (tokens_.Match(i, {"__attribute__", "(", "(", "aic", ")", ")"})) {
        Replace(i, i + 5, " __cube__ ");
      } else if (tokens_.Match(i, {"__attribute__", "(", "(", "aiv", ")", ")"})) {
        Replace(i, i + 5, " __vector__ ");
      } else if (tokens_.Match(i, {"bisheng", "::", "core_ratio", "("})) {
        Replace(i, i + 3, "clang::annotate(\"aicsim.mix\", ");
      } else if (!has_registers_ && tokens_.IsAny(i, {"__simd_vf__", "__simd_callee__"})) {
        DisableRegisterFunction(i);
      } else if (fixed_key_ && tokens_.Match(i, {"if", "("}) && TestsOnlyTheKey(i + 2)) {
        Replace(i, i, "if constexpr");
      } else if (tokens_.Match(i, {"this", "->"}) && IsUndeclaredMember(i + 2)) {
        Replace(i, i, "(true ? this : nullptr)");
      } else if (tokens_.Match(i, {"__attribute__", "(", "("}) &&
                 tokens_.IsAny(i + 3, {"vf_name", "vf_kind"})) {
        if (const auto close = tokens_.Partner(i + 4)) Replace(i + 3, *close, "");
      } else if (IsTraitThatRemovesAddressSpace(i)) {
        Replace(i, i + 1,
                "::aicsim::ascendc::Qualified<__COUNTER__, " + tokens_[i + 1].str() + "> ");
      } else if (tokens_[i] != "__gm__" && MemoryOf(tokens_[i]) &&
                 (DeclaresArray(i) || DeclaresVariable(i))) {
        MarkOnChipArray(i);
      } else if (tokens_[i] == "__gm__" && DefinesTable(i)) {
        Replace(i, i, " __attribute__((section(\"aicsim_gm_table\"))) ");
      } else if (tokens_.Match(i, {"MakeMemPtr", "("})) {
        NameLocation(i);
      } else if (tokens_.IsAny(i, {"asm", "__asm__"})) {
        RewriteAssembly(i);
      } else if (tokens_[i] == "__bf16" && StringRef(text_).contains("__aicore__")) {
        Replace(i, i, "bfloat16_t");
      }
    }
    return ApplyEdits();
  }

 private:
  struct Edit {
    const char* begin;
    const char* end;
    std::string text;
  };

  // What is selected from a member must stay known, or would need the keyword `template`.
  bool IsUndeclaredMember(int i) const {
    return is_kernel_code_ && tokens_.IsName(i) && !declared_.contains(tokens_[i]) &&
           !tokens_.IsAny(i, {"template", "operator"}) &&
           !tokens_.IsAny(i + 1, {".", "->", "<", "(", "[", "::", "##"});
  }

  bool TestsOnlyTheKey(int i) const {
    if (!tokens_.IsAny(i, {"TILING_KEY_IS", "TILING_KEY_LIST"})) return false;
    const auto close = tokens_.Partner(i + 1);
    return close && (tokens_[*close + 1] == ")" ||
                     (tokens_[*close + 1] == "||" && TestsOnlyTheKey(*close + 2)));
  }

  // As in `asm volatile("MOV %0, SYS_CNT\n" : "+l"(cycles))`.
  void RewriteAssembly(int keyword) {
    const int open = keyword + (tokens_.IsAny(keyword + 1, {"volatile", "__volatile__"}) ? 2 : 1);
    if (tokens_[open] != "(" || tokens_[open + 2] != ":" || tokens_[open + 4] != "(" ||
        !tokens_.IsAny(open + 3, {R"("+l")", R"("=l")"}))
      return;
    const auto close = tokens_.Partner(open + 4);
    StringRef instruction = tokens_[open + 1].trim('"');
    instruction.consume_back("\\n");
    for (const auto& [read, value] : kRegisterReads) {
      if (instruction != read || !close || tokens_[*close + 1] != ")") continue;
      Replace(keyword, open + 3, "");
      Replace(*close + 1, *close + 1, value.str());
    }
  }

  // Whether the bracket stands where no subscript or capture can.
  bool IsSpecifier(int bracket) const {
    return tokens_.IsAny(bracket - 1, {"__aicore__", "__global__", "__forceinline__", "inline",
                                       "static", "constexpr", "extern", "\"C\""}) ||
           tokens_.Match(bracket - 3, {"#", "define"}) ||
           ((tokens_.StartsLine(bracket) ||
             tokens_.IsAny(bracket - 1, {";", "{", "}", ">", ":"})) &&
            tokens_.IsName(bracket + 3) && !tokens_.IsAny(bracket + 3, {"mutable", "noexcept"}));
  }

  // As in `struct Plain<__gm__ T> { using type = T; };`, which would redefine the primary template.
  // With no address spaces there is none to remove. Any other body could tell them apart.
  bool IsTraitThatRemovesAddressSpace(int qualifier) const {
    if (!MemoryOf(tokens_[qualifier]) || !tokens_.IsAny(qualifier - 3, {"struct", "class"}) ||
        tokens_[qualifier - 1] != "<")
      return false;
    const StringRef type = tokens_[qualifier + 1];
    const int body = qualifier + 4;
    return tokens_.Match(qualifier + 2, {">", "{"}) &&
           (tokens_.Match(body, {"using", tokens_[body + 1], "=", type, ";", "}"}) ||
            tokens_.Match(body, {"typedef", type, tokens_[body + 2], ";", "}"}));
  }

  // The first token after the specifiers and the name that follow an address space.
  int SkipTypeAndName(int qualifier) const {
    int i = qualifier + 1;
    for (int angles = 0; i < tokens_.size(); ++i) {
      if (tokens_.IsAny(i, {"alignas", "__align__", "__attribute__", "decltype"})) {
        i = tokens_.Partner(i + 1).value_or(tokens_.size());
      } else if (tokens_[i] == "<" || (angles > 0 && tokens_[i] == ">")) {
        angles += tokens_[i] == "<" ? 1 : -1;
      } else if (angles == 0 ? !tokens_.IsName(i) && tokens_[i] != "::" : tokens_[i] == ";") {
        break;
      }
    }
    return i;
  }

  // The first bracket of an array with no pointer or reference among its specifiers.
  std::optional<int> DeclaresArray(int qualifier) const {
    const int i = SkipTypeAndName(qualifier);
    // A type alone, as in `using Row = __ubuf__ float[8]`, declares none.
    if (tokens_[i] != "[" || !tokens_.IsName(i - 1) ||
        (i == qualifier + 2 && !tokens_.IsName(qualifier - 1)))
      return std::nullopt;
    return i;
  }

  // As in `__ubuf__ uint32_t count;`, which the threads of a block share.
  bool DeclaresVariable(int qualifier) const {
    int start = qualifier;
    while (tokens_.IsAny(start - 1, {"static", "volatile"})) --start;
    const int end = SkipTypeAndName(qualifier);
    return MemoryOf(tokens_[qualifier]) == isa::Memory::kUb && end > qualifier + 2 &&
           tokens_[end - 1] != ">" && tokens_.IsAny(end, {";", ","}) &&
           (tokens_.IsAny(start - 1, {";", "{", "}"}) ||
            (tokens_[end] == ";" && tokens_.StartsLine(start) && tokens_[start - 1] != "="));
  }

  void MarkOnChipArray(int qualifier) {
    const int memory = isa::Index(*MemoryOf(tokens_[qualifier]));
    int before = qualifier - 1;
    while (tokens_.IsAny(before, {"volatile", "const"})) --before;
    if (tokens_[before] == "extern") {
      return Replace(qualifier, qualifier,
                     memory == isa::Index(isa::Memory::kUb)
                         ? std::string(" __attribute__((section(\"") + kDynamicUbSection + "\"))) "
                         : " __attribute__((unavailable(\"only UB has dynamic arrays\"))) ");
    }
    Replace(qualifier, qualifier,
            " __attribute__((annotate(\"" + (kArrayMark + std::to_string(memory)) + "\"))) ");
  }

  // The Tensor API takes the memory from a pointer's type, and finds GM in every type here.
  void NameLocation(int call) {
    if (tokens_.IsName(call - 1)) return;  // A declaration.
    const AddressSpace* space = PointerSpaces(tokens_).OfExpression(call + 2);
    if (space != nullptr && space->memory != isa::Memory::kGm)
      Replace(call, call, "MakeMemPtr<::AscendC::Te::Location::" + space->location.str() + ">");
  }

  // As in `const __gm__ int table[4] = {`.
  bool DefinesTable(int qualifier) const {
    int i = DeclaresArray(qualifier).value_or(-1);
    while (tokens_[i] == "[") i = tokens_.Partner(i).value_or(tokens_.size()) + 1;
    return tokens_.Match(i, {"=", "{"}) || tokens_[i] == "{";
  }

  void RewriteLaunch(int open) {
    const auto callee = CalleeStart(tokens_, open - 1);
    const auto close =
        tokens_.Seek(open + 1, 1, [&](int i) { return tokens_.Match(i, {">", ">", ">", "("}); });
    const auto end = close ? tokens_.Partner(*close + 3) : std::nullopt;
    if (!callee || !end) return;
    std::string configure = " (::aicsim::program::Configure(";
    for (int i = open + 1; i < *close; ++i) {
      if (tokens_[i].begin() != tokens_[i - 1].end()) configure += ' ';
      configure += tokens_[i];
    }
    edits_.push_back({tokens_[*callee].begin(), tokens_[*callee].begin(), configure + "), "});
    Replace(open, *close + 2, "", StringRef(configure).count('\n'));
    edits_.push_back({tokens_[*end].end(), tokens_[*end].end(), ", ::aicsim::program::Submit())"});
  }

  // A library may hold such functions beside those that a program needs, so only a use is refused.
  // Where the signature itself needs that API, the marker stays and refuses the definition.
  void DisableRegisterFunction(int marker) {
    const auto close =
        tokens_.Seek(marker + 1, 1, [&](int i) { return tokens_.IsAny(i, {"}", "#"}); });
    const auto open = close && tokens_[*close] == "}" ? tokens_.Partner(*close) : std::nullopt;
    if (!open) return;
    for (int i = marker; i < *open; ++i) {
      if (tokens_.IsAny(i, {"Reg", "MicroAPI", "RegTensor", "MaskReg"})) return;
    }
    Replace(marker, marker, "__attribute__((annotate(\"aicsim.registers\")))");
    Replace(*open, *close, "{ __builtin_trap(); }");
  }

  // Keeps the line breaks between the tokens, with the backslashes that continue a macro, but
  // for the `moved` ones that raw strings took along to another place.
  void Replace(int first, int last, std::string text, size_t moved = 0) {
    const char* begin = tokens_[first].begin();
    const char* end = tokens_[last].end();
    for (const char* at = begin; at != end; ++at) {
      if (*at != '\n') continue;
      if (moved > 0) {
        --moved;
        continue;
      }
      text += StringRef(begin, at - begin).rtrim(" \t\r").ends_with("\\") ? "\\\n" : "\n";
    }
    edits_.push_back({begin, end, std::move(text)});
  }

  std::string ApplyEdits() {
    std::ranges::sort(edits_, {}, [](const Edit& edit) { return std::pair(edit.begin, edit.end); });
    std::string result;
    const char* copied = text_.data();
    for (const Edit& edit : edits_) {
      if (edit.begin < copied) continue;
      result.append(copied, edit.begin).append(edit.text);
      copied = edit.end;
    }
    return result.append(copied, text_.data() + text_.size());
  }

  const std::string& text_;
  Tokens tokens_;
  bool fixed_key_;
  bool has_registers_;
  bool is_kernel_code_ = false;
  llvm::StringSet<> declared_;  // Or at least named other than after an arrow.
  std::vector<Edit> edits_;
};

}  // namespace

bool HasDeviceCode(std::string_view text) {
  const std::string copy(text);
  const Tokens tokens(copy);
  for (int i = 0; i < tokens.size(); ++i) {
    if (tokens.IsAny(i, {"__global__", "__aicore__", "\"aicsim.device\""})) return true;
  }
  return false;
}

std::string Rewrite(std::string text, bool fixed_key, bool has_registers) {
  // Most of what a program includes is the standard library, which need not be lexed.
  const auto mentions = [&](StringRef word) { return StringRef(text).contains(word); };
  if (!mentions("<<<") && !mentions("aic") && !mentions("aiv") && !mentions("__simd_") &&
      !mentions("bisheng") && !mentions("MOV %0") && !mentions("TILING_KEY_") && !mentions("vf_") &&
      llvm::none_of(kAddressSpaces, [&](const auto& space) { return mentions(space.qualifier); }))
    return text;
  return Rewriter(text, fixed_key, has_registers).Run();
}

}  // namespace aicsim::driver
