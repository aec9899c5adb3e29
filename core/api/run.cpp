#include "api/run.h"

#include "api/inputs.h"

namespace pate {
namespace {

int rows_to_ask_about(const Settings& settings, int pool_rows) {
  if (settings.classic) return pool_rows;
  if (settings.queries > PublicSample::kMostRows)
    refuse("queries_over_sample", "{@queries} can be at most {}", PublicSample::kMostRows);
  return std::min(pool_rows, PublicSample::kMostRows);
}

Reservation reserve_for(const Job& job, const Settings& settings, bool needs_count) {
  if (settings.baseline && !job.test)
    refuse("baseline_needs_test", "{@baseline} needs {@test}, to measure both models on");
  if (settings.classic && !job.pool.holds_images())
    refuse("classic_needs_images", "the classic recipe is for images");
  return reserve(settings, job.classes().count(), rows_to_ask_about(settings, job.pool.count()), needs_count);
}

Prepared<Run> prepare_classic(Job given, PrivateRecords records, Reservation reservation,
                              const Secret& secret, std::vector<Source> sources) {
  const auto job = std::make_shared<const Job>(std::move(given));
  const std::string_view unit = records.unit();
  return {"run",
          unit,
          std::move(sources),
          std::move(reservation),
          secret,
          [job, secret, records = std::move(records)](const Reservation& reserved, auto curator,
                                                      const Context& context) {
            Dice dice = public_dice(secret);
            return Run{job, run_classic(*job, records, {reserved, *curator, secret, dice}, context)};
          }};
}

// Studies the public rows now, and leaves `train` for after the charge.
template <typename Data, typename Train>
Prepared<Run> prepare_studied(Job job, Data data, Train train, Reservation reservation, const Secret& secret,
                              std::vector<Source> sources, const Context& context) {
  context.progress("study", 0);
  Dice dice = public_dice(secret);
  const auto studied = std::make_shared<const StudiedJob>(std::move(job), dice, context);
  const std::string_view unit = data.unit();
  return {
      "run",
      unit,
      std::move(sources),
      std::move(reservation),
      secret,
      [=, data = std::move(data)](const Reservation& reserved, auto curator, const Context& later) mutable {
        return Run{{studied, &studied->job},
                   train(studied->job, studied->study, data, {reserved, *curator, secret, dice}, later)};
      }};
}

}  // namespace

Prepared<Run> prepare_run(Job job, PrivateRecords records, const Secret& secret, const Context& context,
                          std::vector<Source> sources) {
  Reservation reservation = reserve_for(job, job.settings, true);
  if (job.settings.classic)
    return prepare_classic(std::move(job), std::move(records), std::move(reservation), secret,
                           std::move(sources));
  return prepare_studied(std::move(job), std::move(records), run_planned, std::move(reservation), secret,
                         std::move(sources), context);
}

Prepared<Run> prepare_run(Job job, VoteSum votes, const Secret& secret, const Context& context,
                          std::vector<Source> sources) {
  if (job.settings.method == Method::kGradient || job.settings.classic || job.settings.baseline)
    refuse("needs_records",
           "{@method=gradient}, {@recipe=classic} and {@baseline} need the private records, not votes");
  votes.require_pool(job.pool);
  job.settings.method = Method::kPate;
  Reservation reservation = reserve_for(job, job.settings, !votes.teachers(job.settings.teachers));
  return prepare_studied(std::move(job), std::move(votes), run_from_votes, std::move(reservation), secret,
                         std::move(sources), context);
}

Prepared<Run> prepare_run(const Request& request, const Context& context) {
  return Prepared<Run>::from(request, context, [&](const Context& listening) {
    if (!request.has("dataset") && !request.has("private") && !request.has("votes")) {
      if (!request.takes("dataset"))
        refuse("data_required", "say what to learn from: {@private} or {@votes}");
      refuse("data_or_dataset_required",
             "say what to learn from: {@dataset=mnist}, {@private=FILE} or {@votes=FILE}");
    }
    const Secret secret = secret_in(request);
    Job job = read_job(request, listening);
    if (request.has("votes")) {
      VoteSum votes = read_vote_sum(request, job.classes());
      std::vector<Source> sources = sources_of_votes(request, votes);
      return prepare_run(std::move(job), std::move(votes), secret, listening, std::move(sources));
    }
    PrivateRecords records = read_records(request, job, listening);
    return prepare_run(std::move(job), std::move(records), secret, listening, {source_of_records(request)});
  });
}

std::shared_ptr<const StudiedJob> study_for_lab(const Request& request, const Context& context) {
  request.require_whole();
  Job job = read_job(request, context);
  if (!job.pool.holds_images()) refuse("lab_needs_images", "the lab takes images");
  job.settings.method = Method::kPate;
  context.progress("study", 0);
  Dice dice = public_dice(Secret());
  return std::make_shared<const StudiedJob>(std::move(job), dice, context);
}

Prepared<std::unique_ptr<Lab>> prepare_lab(std::shared_ptr<const StudiedJob> studied, Settings settings,
                                           PrivateRecords records, bool votes_seen, const Secret& secret,
                                           std::vector<Source> sources) {
  if (settings.method == Method::kGradient || settings.classic)
    refuse("lab_needs_pate", "the lab runs planned PATE only");
  settings.method = Method::kPate;
  Reservation reservation = reserve_for(studied->job, settings, true);
  const std::string_view unit = records.unit();
  return {"lab",
          unit,
          std::move(sources),
          std::move(reservation),
          secret,
          [=, studied = std::move(studied), records = std::move(records)](
              const Reservation& reserved, auto curator, const Context& context) {
            return std::make_unique<Lab>(studied, settings, records, votes_seen, reserved, std::move(curator),
                                         secret, context);
          }};
}

Prepared<std::unique_ptr<Lab>> prepare_lab(const Request& request, std::shared_ptr<const StudiedJob> studied,
                                           const Context& context) {
  return Prepared<std::unique_ptr<Lab>>::from(request, context, [&](const Context& listening) {
    const Settings settings = settings_in(request);
    PrivateRecords records = read_records(request, studied->job, listening);
    return prepare_lab(std::move(studied), settings, std::move(records), request.flag("votes_seen"), Secret(),
                       {source_of_records(request)});
  });
}

DryRun plan_dry_run(const Request& request, const Context& context) {
  request.require_whole();
  const Settings settings = settings_in(request);
  const Facts facts{request.number("records"), classes_in(request).count(),
                    rows_to_ask_about(settings, request.whole("public_rows")),
                    request.text("data") != "table", request.text("data") == "clustered-images"};
  DryRun result{dry_run(settings, facts), reserve(settings, facts.classes, facts.pool_rows).budget.cost()};
  for (const Message& warning : result.plan.warnings) context.warn(warning);
  return result;
}

}  // namespace pate
