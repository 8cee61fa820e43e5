#include "kernels/api/ascendc/print.h"

#include <fmt/printf.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "isa/operand.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/system.h"
#include "sim/threads.h"

namespace aicsim::ascendc {
namespace {

using Kind = PrintArgument::Kind;

std::string TextAt(uint64_t pointer) {
  if (pointer == 0) return "(null)";
  if (!isa::IsDevicePointer(pointer) || !core::InKernel() || core::InThread())
    return reinterpret_cast<const char*>(pointer);
  std::string text;
  for (char letter = 0;; text += letter) {
    core::Load(isa::OperandAt(pointer++), &letter, 1, core::Route::kPointer);
    if (letter == 0) return text;
  }
}

// `flags` runs from the percent sign to the precision.
std::string Convert(const std::string& flags, char conversion, const PrintArgument& argument) {
  const auto as_signed = static_cast<int64_t>(argument.bits);
  const bool wants_float = std::string_view("aAeEfFgG").find(conversion) != std::string_view::npos;
  if (argument.kind == Kind::kFloat)
    return fmt::sprintf(flags + (wants_float ? conversion : 'f'), argument.real);
  if (wants_float) return fmt::sprintf(flags + conversion, static_cast<double>(as_signed));
  switch (conversion) {
    case 's':
      return fmt::sprintf(flags + 's', argument.kind == Kind::kText ? TextAt(argument.bits)
                                                                    : std::to_string(as_signed));
    case 'p':
      return fmt::sprintf(flags + 's', fmt::format("{:#x}", argument.bits));
    case 'c':
      return fmt::sprintf(flags + 'c', static_cast<char>(argument.bits));
    case 'd':
    case 'i':
      return fmt::sprintf(flags + "lld", as_signed);
    default:
      return fmt::sprintf(flags + "ll" + conversion,
                          argument.is_wide ? argument.bits : argument.bits & UINT32_MAX);
  }
}

// A conversion that is malformed or has no argument is printed as it stands.
std::string Format(std::string_view format, PrintArguments arguments) {
  std::string text;
  const PrintArgument* next = arguments.begin();
  for (size_t start = 0; (start = format.find('%')) != std::string_view::npos;) {
    const size_t flags_end = format.find_first_not_of("-+ #0123456789.*", start + 1);
    const size_t end = format.find_first_not_of("hljztL", flags_end);
    if (end == std::string_view::npos) break;
    text += format.substr(0, start);
    std::string flags(format.substr(start, flags_end - start));
    for (size_t star = 0;
         (star = flags.find('*')) != std::string::npos && next != arguments.end();) {
      flags.replace(star, 1, std::to_string(static_cast<int>(next++->bits)));
    }
    try {
      if (format[end] != '%' && next == arguments.end()) throw fmt::format_error("no argument");
      text += format[end] == '%' ? "%" : Convert(flags, format[end], *next++);
    } catch (const fmt::format_error&) {
      text += format.substr(start, end + 1 - start);
    }
    format.remove_prefix(end + 1);
  }
  return text += format;
}

std::string BlockLabel() {
  return fmt::format("[{} Block {}/{}] ",
                     core::Target().core == isa::CoreKind::kCube ? "AIC" : "AIV",
                     AscendC::GetBlockIdx(), AscendC::GetBlockNum() * AscendC::GetTaskRatio());
}

}  // namespace

int Print(const char* format, PrintArguments arguments) {
  const bool has_label = core::InKernel() && !core::InThread();
  const std::string text = (has_label ? BlockLabel() : "") + Format(format, arguments);
  return static_cast<int>(std::fwrite(text.data(), 1, text.size(), stdout));
}

void FailAssertion(const char* condition, const char* file, int line, const char* format,
                   PrintArguments arguments) {
  std::string detail = Format(format, arguments);
  if (detail.ends_with('\n')) detail.pop_back();
  const std::string message =
      fmt::format("assertion `{}` failed{}{}", condition, detail.empty() ? "" : ": ", detail);
  if (core::InKernel()) core::Fail({isa::FaultKind::kCrash, message.c_str()});
  fmt::print(stderr, "{}:{}: {}\n", file, line, message);
  std::abort();
}

}  // namespace aicsim::ascendc

void AscendC::Trap() {
  aicsim::core::Fail({aicsim::isa::FaultKind::kCrash, "the kernel called Trap"});
}
