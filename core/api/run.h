#pragma once

#include "api/prepared.h"
#include "methods/lab.h"

// The jobs that train a model.
namespace pate {

struct Run {
  std::shared_ptr<const Job> job;
  Outcome outcome;
};

// jobs::kRun
Prepared<Run> prepare_run(const Request& request, const Context& context);

// The same for data that is already in memory.
Prepared<Run> prepare_run(Job job, PrivateRecords records, const Secret& secret, const Context& context,
                          std::vector<Source> sources = {});
Prepared<Run> prepare_run(Job job, VoteSum votes, const Secret& secret, const Context& context,
                          std::vector<Source> sources = {});

// jobs::kStudy, then jobs::kLab for each new set of teachers.
std::shared_ptr<const StudiedJob> study_for_lab(const Request& request, const Context& context);
Prepared<std::unique_ptr<Lab>> prepare_lab(const Request& request, std::shared_ptr<const StudiedJob> studied,
                                           const Context& context);
Prepared<std::unique_ptr<Lab>> prepare_lab(std::shared_ptr<const StudiedJob> studied, Settings settings,
                                           PrivateRecords records, bool votes_seen, const Secret& secret,
                                           std::vector<Source> sources = {});

struct DryRun {
  Plan plan;
  Cost cost;
};

// jobs::kPlan
DryRun plan_dry_run(const Request& request, const Context& context);

}  // namespace pate
