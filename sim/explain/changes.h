// Draws possible changes from what the critical path lost, and keeps those that replay shows to
// gain.
#pragma once

#include "sim/explain/explanation.h"
#include "sim/explain/totals.h"

namespace aicsim::explain {

// Adds the changes, and the losses that only they reveal: needless synchronisation and imbalance.
void AddChanges(const Recording& recording, const Launch& launch, const Totals& totals,
                Explanation& explanation);

}  // namespace aicsim::explain
