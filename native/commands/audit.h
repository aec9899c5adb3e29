#pragma once

#include "audit/subject.h"

// What the three audits share.
namespace pate {

// A name, then figures to the right of their columns.
std::string audit_row(std::string_view name, std::initializer_list<std::string> figures);

std::string_view title_of(Subject subject);

// What the two attacks on models are run on: MNIST, unless the request names another data set.
std::pair<Job, PrivateRecords> read_attacked(Request request, const Context& context);

inline std::string budget_of(const Job& job) {
  return concat("ε = ", job.settings.epsilon, ", δ = ", job.settings.delta);
}

}  // namespace pate
