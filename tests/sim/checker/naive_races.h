// An oracle for the race checker: full sets of predecessors, and every pair of bursts compared.
#pragma once

#include <set>
#include <utility>

#include "tests/support/probe.h"

namespace aicsim::test {

using SitePair = std::pair<models::SiteId, models::SiteId>;  // The smaller first.

// The pairs of instructions that touch the same bytes, not both to read, in no fixed order.
std::set<SitePair> NaiveRaces(const EventLog& log, bool vector_orders_itself);

}  // namespace aicsim::test
