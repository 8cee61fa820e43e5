// The results of a Session, for programs and for people.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "sim/runtime/session.h"

namespace aicsim::sim {

std::string SummaryJson(const Session& session);
// With only these launches.
std::string SummaryJson(const Session& session, const std::vector<size_t>& launches);

// Time, share of peak, each pipe's utilisation, the bottleneck and the check.
std::string SummaryText(const Session& session);

// As compiler diagnostics, with the source lines. Empty without findings.
std::string FindingsText(const std::vector<models::Finding>& findings, bool color = false);

// To standard error.
void PrintFindings(const std::vector<models::Finding>& findings);
// Unless the session is quiet.
void PrintSummary(const Session& session, std::FILE* stream);
// Both.
void PrintResults(const Session& session, std::FILE* stream);

}  // namespace aicsim::sim
