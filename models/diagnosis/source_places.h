// Source lines as messages name them.
#pragma once

#include <string>

#include "models/diagnosis/source_sites.h"

namespace aicsim::models {

// As "add.asc:42", without folders.
std::string ShortPlace(const SourceLine& at);

// Where a site lies in a library or a helper, the user's line that called it. Else null. Only the
// sites of a recording know of helpers; for the others the folders decide.
const SourceLine* LibraryCaller(SiteId site);

// The user's line, and after it the library's, as in "add.asc:42 (in load.h:30)". Empty where the
// site is unknown.
std::string ShortPlace(SiteId site);

}  // namespace aicsim::models
