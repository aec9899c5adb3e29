#pragma once

#include "audit/subject.h"
#include "native/commands/flags.h"

// What the three audits share.
namespace pate {

void add_mechanisms_audit(CLI::App& audit);
void add_membership_audit(CLI::App& audit);
void add_inversion_audit(CLI::App& audit);

// A name, then figures to the right of their columns.
std::string audit_row(std::string_view name, std::initializer_list<std::string> figures);

std::string_view title_of(Subject subject);

// The flags of the two attacks on models.
struct AttackFlags {
  std::string dataset = "mnist";
  Options options;
  int threads = 0;
  bool json = false;

  void add_flags(CLI::App& command);
  [[nodiscard]] std::pair<Job, PrivateRecords> read(const Context& context) const;
  [[nodiscard]] std::string guarantee() const {
    return concat("ε = ", options.epsilon, ", δ = ", options.delta);
  }
};

}  // namespace pate
