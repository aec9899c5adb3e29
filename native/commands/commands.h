#pragma once

#include "api/request.h"

// What each command does with its request: it calls the core, pays where it must, and prints.
namespace pate::commands {

void run(const Request& request);
void plan(const Request& request);
void verify(const Request& request);
void predict(const Request& request);
void teach(const Request& request);
void label(const Request& request);
void analyze(const Request& request);
void randomize(const Request& request);
void estimate(const Request& request);
void query(const Request& request);
void ledger(const Request& request);
void serve(const Request& request);
void audit_mechanisms(const Request& request);
void audit_membership(const Request& request);
void audit_inversion(const Request& request);

}  // namespace pate::commands
