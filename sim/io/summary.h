// The results of a Session, for programs and for people.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "sim/runtime/session.h"

namespace aicsim::sim {

std::string SummaryJson(const Session& session);

// Time, share of peak, each pipe's utilisation, the bottleneck and the check.
std::string SummaryText(const Session& session);

// As compiler diagnostics, with the source lines. Empty without findings.
std::string FindingsText(const std::vector<models::Finding>& findings, bool color = false);

// To standard error, leaving out those before `first`. Returns how many there are in all.
size_t PrintFindings(const Session& session, size_t first);

// Findings go to standard error, and the summary to `stream` unless the session is quiet.
void PrintResults(const Session& session, std::FILE* stream, size_t first_finding = 0);

}  // namespace aicsim::sim
