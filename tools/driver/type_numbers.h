// Makes DT_FLOAT, FORMAT_ND and their kin numbers in #if, and leaves them enumerators elsewhere.
#pragma once

namespace clang {
class Preprocessor;
}

namespace aicsim::driver {

// From the pragma in kernel_type.h on.
void NumberTypesAndFormats(clang::Preprocessor& preprocessor);

}  // namespace aicsim::driver
