#pragma once

#include "api/prepared.h"
#include "data/private_records.h"
#include "data/vote_sum.h"
#include "methods/job.h"

// From a request to the core's own types, with the checks that every job on them shares.
namespace pate {

Settings settings_in(const Request& request);
Reading reading_in(const Request& request);
Classes classes_in(const Request& request);
Secret secret_in(const Request& request);

// The public side: the pool or schema, the classes and the test rows.
Job read_job(const Request& request, const Context& context);

PrivateRecords read_records(const Request& request, const Job& job, const Context& context);
Source source_of_records(const Request& request, Sketch sketch);

VoteSum read_vote_sum(const Request& request, const Classes& classes, const Context& context);
std::vector<Source> sources_of_votes(const Request& request, const VoteSum& votes);

// For votes of format 1, reads the pool again as their release did.
void fit_to_pool(VoteSum& votes, const Request& request, const PublicRecords& pool);

// With the column that the votes' people were known by.
LedgerUnit unit_of(const VoteSum& votes);

}  // namespace pate
